"""Every exercise: its starter fails, its solution passes, and its wrong answers are caught."""

import re

import pytest

from ascend_core.exercises.cases import cases_for
from ascend_core.exercises.grading import as_bytes, grade
from ascend_core.text import LANGUAGES
from ascend_core.workers import APP_LIMITS
from pages.widgets import course
from tests.engine.kernels import mistakes

EXERCISES = course.exercises()
each_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def graded(exercise, edits=None, seed=1):
    return grade(exercise, as_bytes(exercise.files(edits)), seed, APP_LIMITS)


def kinds(found):
    return [each.kind for each in mistakes(found.result)]


@each_exercise
def test_the_solution_passes_and_the_starter_and_wrong_answers_do_not(exercise):
    ours = graded(exercise)
    assert (ours.failure, kinds(ours)) == (None, []), ours.result.findings or ours.result.problem

    starter = graded(exercise, exercise.starter)
    assert starter.failure not in (None, "signature")
    if exercise.kind == "fast":
        assert (ours.medal, starter.failure) == ("gold", "slow")
        assert starter.time_us > 1.3 * ours.time_us

    assert exercise.wrong
    for name, edits in exercise.wrong.items():
        wrong = graded(exercise, edits)
        assert wrong.failure not in (None, "signature", "slow"), name
        assert not {"compile", "unsupported"} & {*kinds(wrong)}, f"{name} is not plausible"


@each_exercise
def test_it_has_its_words_in_each_language_and_cases_that_are_not_shown(exercise):
    outlines = [[block.kind for block in exercise.words[each].blocks] for each in LANGUAGES]
    assert outlines[0] == outlines[1]
    assert re.fullmatch("text( hint){2,4} after", " ".join(outlines[0]))
    assert all(
        re.search("[一-鿿]", block.text) for block in exercise.words["zh"].of("text", "after")
    )
    assert len(exercise.words["en"].blocks[0].text.split()) <= 150
    assert {exercise.lesson, *exercise.also} <= {lesson.name for lesson in course.lessons()}
    assert cases_for(exercise, 1) != cases_for(exercise, 2)


@pytest.mark.parametrize(
    ("edits", "failure"),
    [
        ({"[compute]": "yLocal.SetValue(0, xLocal.GetValue(0));"}, "error"),
        ({"[compute]": "Muls(yLocal, xLocal, factor, length); // not GetValue"}, None),
        ({"[compute]": "Muls(yLocal, xLocal, 2.5f, length);"}, "wrong"),
        ({"float factor) {": "float f) { float factor = f;"}, "signature"),
        (
            {
                "DataCopy(yGm, leaving, length);": "for (uint32_t i = 0; i < length; i++) "
                "((__gm__ float*)y)[i] = factor * ((__gm__ float*)x)[i];"
            },
            "pointer",
        ),
    ],
)
def test_the_rules_of_grading(edits, failure):
    assert graded(EXERCISES["scale"], edits).failure == failure


def test_the_failing_case_is_the_smallest():
    found = graded(EXERCISES["scale"], {"factor, length);": "factor, length < 64 ? length : 64);"})
    lengths = [case["length"] for case in cases_for(EXERCISES["scale"], 1)]
    assert found.case["length"] == min(length for length in lengths if length > 64)


def test_a_medal_cannot_be_won_through_a_pointer_that_is_not_timed():
    exercise = EXERCISES["fast_scalar"]
    files = exercise.files()
    name, code = next(iter(files.items()))
    peek = r"\g<0> if (*\1 == 7) return;"
    files[name] = re.sub(r"__global__[^(]*\(\s*GM_ADDR (\w+)[^{]*\{", peek, code)
    assert grade(exercise, as_bytes(files), 1, APP_LIMITS).failure == "pointer"


def test_a_wrong_infer_shape_is_blamed_on_the_host():
    assert graded(EXERCISES["exam_swiglu"], {"[shape]": ""}).failure == "shape"
