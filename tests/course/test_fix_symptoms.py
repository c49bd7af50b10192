"""A "fix it" task says when its faulty kernel works, and when it doesn't."""

import pytest

from ascend_core.exercises.cases import setup_for
from ascend_core.exercises.grading import as_bytes, grade
from ascend_core.workbench.job import run_files
from ascend_core.workbench.setup import SETUP_FILE, write_setup
from ascend_core.workers import APP_LIMITS
from pages.widgets import course


@pytest.mark.parametrize(
    ("name", "works", "fails"),
    [
        ("fix_leaky", {"length": 2048}, {"length": 3072}),
        ("fix_loss", {"cores": 1}, {"cores": 8}),
        ("fix_radius", {"chip": "910A"}, {"chip": "910B1"}),
        ("fix_clamp", {"length": 1024}, {"length": 1000}),
        ("fix_pixels", {"length": 32 * 32}, {"length": 28 * 28}),
        ("fix_softplus", {"largest": 5}, {"largest": 12}),
        ("fix_peaks", {"rows": 1}, {"rows": 2}),
        ("fix_layer", {"m": 32}, {"m": 30}),
        ("fix_gauss", {"length": 2 * 2048}, {"length": 3 * 2048}),
    ],
)
def test_the_starter_has_the_symptom_that_the_task_describes(name, works, fails):
    exercise = course.exercises()[name]

    def passes(case):
        setup = write_setup(setup_for(exercise, exercise.example | case))
        files = as_bytes(exercise.files(exercise.starter) | {SETUP_FILE: setup})
        return run_files(files, APP_LIMITS).passed

    assert (passes(works), passes(fails)) == (True, False)


def test_a_circle_of_waits_is_blamed_on_the_one_that_came_first():
    exercise = course.exercises()["fix_gauss"]
    files = exercise.files(exercise.wrong["nothing_answers_the_first_wait"])
    (finding,) = grade(exercise, as_bytes(files), 1, APP_LIMITS).result.findings
    assert finding.kind == "deadlock"
    assert "WaitFlag<HardEvent::MTE3_MTE2>" in files[finding.file].split("\n")[finding.line - 1]
