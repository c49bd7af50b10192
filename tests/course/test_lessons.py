"""Every step of every lesson: it runs, its claims hold, and its languages agree."""

import itertools
import re

import pytest

from ascend_core.course.facts import PLACEHOLDER, Facts
from ascend_core.course.lesson import load_course
from ascend_core.course.script import read_question
from ascend_core.text import LANGUAGES
from ascend_core.workers import simulate
from pages.widgets import LESSONS
from tests.course.app import open_step

COURSE = load_course(LESSONS)
STEPS = [(lesson, step) for lesson in COURSE for step in lesson.steps.values()]
MOST_WORDS_AT_ONCE = 110


def steps(condition=lambda step: True):
    chosen = [pytest.param(*pair, id=f"{pair[0].name}/{pair[1].name}") for pair in STEPS]
    return pytest.mark.parametrize(
        ("lesson", "step"), [p for p in chosen if condition(p.values[1])]
    )


def questions(lesson, step, language="en"):
    blocks = lesson.scripts[language].screens[step.name].of("predict", "question")
    return [read_question(block.text) for block in blocks]


def right_answers(lesson, step):
    return {
        f"answer{number}": [option.right for option in question.options].index(True) + 1
        for number, question in enumerate(questions(lesson, step), 1)
    }


@steps(lambda step: step.claims)
def test_claims_hold(lesson, step):
    facts = Facts(lesson, step, {}, simulate)
    assert [claim for claim in step.claims if not facts.value(claim)] == []


@steps(lambda step: step.goal)
def test_challenge_starts_unmet_and_can_be_met(lesson, step):
    assert not Facts(lesson, step, {}, simulate).goal_met
    assert Facts(lesson, step, step.solution, simulate).goal_met


@steps(lambda step: step.experiment)
def test_starting_settings_are_on_offer(lesson, step):
    assert step.settings.items() <= step.chosen({}).items()


@steps()
@pytest.mark.parametrize("language", LANGUAGES)
def test_step_runs_before_and_after_its_task(lesson, step, language):
    screen = lesson.scripts[language].screens[step.name]
    app = open_step(lesson, step, lang=language)
    assert app.title[0].value == screen.title

    if solved := right_answers(lesson, step) | step.solution:
        app = open_step(lesson, step, lang=language, **solved)
        assert len(app.success) >= len(screen.of("predict", "question", "challenge"))
        facts = Facts(lesson, step, solved, simulate)
        shown = [each.value for each in app.markdown]
        assert all(facts.fill(block.text) in shown for block in screen.of("after"))


@steps(lambda step: step.controls)
def test_every_corner_gives_a_result_or_an_explanation(lesson, step):
    controls = step.offered(step.experiment).controls
    ends = [
        {control.options[0], control.options[-1]}
        if control.options
        # The largest shape is drawn without a run: see test_tails_map.py.
        else {control.least, control.default if control.shaped else control.most}
        for control in map(controls.get, step.controls)
    ]
    for corner in itertools.product(*ends):
        query = dict(zip(step.controls, corner, strict=True))
        outcome = Facts(lesson, step, query, simulate)["now"].outcome
        app = open_step(lesson, step, **query, **right_answers(lesson, step))
        assert outcome.check or (outcome.findings and (app.error or not step.findings)), query


@steps()
def test_step_has_the_same_parts_in_each_language(lesson, step):
    def outline(screen):
        return [
            (
                block.kind,
                block.argument if block.kind in ("card", "code") else "",
                {formula for formula, _ in PLACEHOLDER.findall(block.text)},
                [option.right for option in read_question(block.text).options],
            )
            for block in screen.blocks
        ]

    english, chinese = lesson.scripts["en"], lesson.scripts["zh"]
    assert outline(chinese.cover) == outline(english.cover)
    assert outline(chinese.screens[step.name]) == outline(english.screens[step.name])


@steps()
def test_chinese_is_not_left_in_english(lesson, step):
    screen = lesson.scripts["zh"].screens[step.name]
    for block in screen.blocks:
        prose = re.sub(r"```.*?```|`.*?`|\{\{.*?\}\}", "", block.text, flags=re.DOTALL)
        assert not re.search(r"(?:\b[a-z]+ ){5}", prose), block.text


@steps()
@pytest.mark.parametrize("language", LANGUAGES)
def test_tasks_are_complete(lesson, step, language):
    screen = lesson.scripts[language].screens[step.name]
    assert bool(step.goal) == bool(screen.of("challenge")) == bool(step.solution)
    if step.experiment and screen.of("predict"):
        assert step.claims, "a prediction's answer needs a claim"
    for question in questions(lesson, step, language):
        assert sum(option.right for option in question.options) == 1
        assert len(question.options) >= 2
        assert all(option.why for option in question.options)


@steps()
def test_no_wall_of_text(lesson, step):
    blocks = lesson.scripts["en"].screens[step.name].of("text")
    prose = PLACEHOLDER.sub("0", " ".join(block.text for block in blocks))
    assert len(re.findall(r"\S*\w\S*", prose)) <= MOST_WORDS_AT_ONCE


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.name)
def test_lesson_ends_with_questions(lesson):
    assert len(questions(lesson, list(lesson.steps.values())[-1])) >= 2
