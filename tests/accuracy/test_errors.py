"""The simulator against published runs on silicon."""

import re
from dataclasses import replace

import pytest

from ascend_core.accuracy.fit import fit, with_values
from ascend_core.accuracy.predict import predict
from ascend_core.accuracy.results import LIBRARY_RUNS, MEASUREMENTS, changes, errors, stored
from ascend_core.chips import CHIPS, CHIPS_FILE, FITTED
from pages.widgets import ROOT

RESULTS, LIBRARY = stored(), stored(LIBRARY_RUNS)
QUICKEST = [each for each in LIBRARY if each.run.name.endswith(("case1", "case2"))]


@pytest.mark.parametrize("result", RESULTS + QUICKEST, ids=lambda result: result.run.name)
def test_the_stored_prediction_is_what_the_engine_says(result):
    advice = "the timing has changed: run `python -m ascend_core.accuracy update`"
    assert predict(result.run).time_us == pytest.approx(result.predicted_us, rel=1e-3), advice


@pytest.mark.parametrize(("held_out", "mean", "worst"), [(True, 0.035, 0.16), (False, 0.033, 0.11)])
def test_the_error_has_not_grown(held_out, mean, worst):
    found = errors(RESULTS, held_out)
    assert found.mean <= mean
    assert found.worst <= worst


def test_every_improvement_is_one_in_the_simulator_too():
    found = changes(RESULTS)
    assert found
    assert [each for each in found if not min(each.measured, each.predicted) > 1] == []


@pytest.mark.parametrize("row", ["Held out", "Fitted", "Library"])
def test_the_docs_state_these_errors(row):
    runs, mean, worst = errors(LIBRARY if row == "Library" else RESULTS, row != "Fitted")
    assert f"| {row} | {runs} | {mean:.1%} | {worst:.1%} |" in (ROOT / "docs/timing.md").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("name", ["add-case1", "tque-inter-core-balance-before"])
def test_extending_two_small_runs_gives_a_larger_one(name):
    run = MEASUREMENTS[name]
    run = replace(run, scale=8, settings=run.settings | {"length": 2**21})
    assert predict(run).time_us == pytest.approx(predict(run, whole=True).time_us, rel=1e-6)


def test_the_fit_finds_constants_that_are_known():
    truth = {"start_cycles": 1500, "queue_call_cycles": 20}
    run = MEASUREMENTS["tque-overhead-after"]
    made_up = replace(run, **predict(run, replace(CHIPS[run.chip], **truth))._asdict())
    found = fit([made_up], [("910B1", name) for name in truth], say=lambda _: None)
    assert list(found.values()) == pytest.approx(list(truth.values()), rel=0.01)


def test_the_fit_rewrites_only_the_constant_of_the_chip_that_states_it():
    before = CHIPS_FILE.read_text("utf-8")
    after = with_values(before, {("910B4", "memory_gb_per_s"): 1234.5})
    (line,) = set(after.splitlines()) - set(before.splitlines())
    assert re.match(r'memory_gb_per_s = \[1230, "fitted"\]  #', line)
    assert with_values(before, {(c, name): getattr(CHIPS[c], name) for c, name in FITTED}) == before
