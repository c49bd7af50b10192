from functools import cache

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from streamlit.components.v2 import manifest_scanner

# AppTest reads every installed package's metadata on each run, which takes longer than a page.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# Hypothesis also draws the literals of whichever of our modules are imported, so its examples
# would depend on the tests that ran before. It has no setting for this.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture
def random():
    """A generator for each test: with a shared one, its data would depend on the order of tests."""
    return np.random.default_rng(0)
