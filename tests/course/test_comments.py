"""A Chinese reader gets the same code, with Chinese comments."""

import re

import pytest

from ascend_core.compiler.sources import SOURCE_SUFFIXES
from ascend_core.course.comments import COMMENT, load_comments, translated
from ascend_core.exercises.grading import as_bytes, grade
from ascend_core.workers import APP_LIMITS
from pages.widgets import LESSONS, ROOT
from tests.course.test_exercises import EXERCISES, each_exercise

CHINESE = load_comments(LESSONS, "zh")


def comments_in(code):
    return {words for _, words in COMMENT.findall(code)}


@each_exercise
def test_every_comment_of_an_exercise_is_translated_and_the_code_is_not(exercise):
    for code in [*exercise.files(exercise.starter).values(), *exercise.files().values()]:
        worded = {each for each in comments_in(code) if re.search(r"\b[a-z]{2}", each)}
        assert {each for each in worded if not each.startswith("namespace")} <= CHINESE.keys()
        assert COMMENT.sub("", translated(code, CHINESE)) == COMMENT.sub("", code)


@pytest.mark.parametrize("name", ["CMakeLists.txt", "main.asc"])
def test_the_first_project_has_chinese_comments(name):
    code = (LESSONS / "environment" / "hello" / name).read_text(encoding="utf-8")
    assert comments_in(code)
    assert comments_in(translated(code, CHINESE)).isdisjoint(comments_in(code))


def test_every_comment_in_the_lab_and_the_templates_is_translated():
    paths = [*(LESSONS / "lab").iterdir(), *(ROOT / "examples").rglob("*")]
    sources = [path for path in paths if path.suffix in SOURCE_SUFFIXES]
    comments = comments_in("\n".join(path.read_text(encoding="utf-8") for path in sources))
    worded = {each for each in comments if re.search(r"\b[a-z]{2}", each) and each[0] != "["}
    worded = {each for each in worded if not each.startswith("namespace ")}
    assert worded and worded <= CHINESE.keys()


def test_no_translation_outlives_its_comment():
    sources = [path for path in LESSONS.rglob("*") if path.suffix in SOURCE_SUFFIXES]
    sources += [path for path in (ROOT / "examples").rglob("*") if path.suffix in SOURCE_SUFFIXES]
    sources += LESSONS.rglob("CMakeLists.txt")
    codes = [path.read_text(encoding="utf-8-sig") for path in sources]
    codes += [code for each in EXERCISES.values() for code in each.files(each.starter).values()]
    assert CHINESE.keys() <= comments_in("\n".join(codes))


@pytest.mark.parametrize("name", ["linear", "exam_sigmoid"])
def test_a_solution_with_chinese_comments_passes(name):
    files = {file: translated(code, CHINESE) for file, code in EXERCISES[name].files().items()}
    assert files != EXERCISES[name].files()
    assert grade(EXERCISES[name], as_bytes(files), 1, APP_LIMITS).passed
