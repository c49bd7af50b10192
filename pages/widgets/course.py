"""The lessons, as pages, and the exercises."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import streamlit as st

from ascend_core.course.comments import load_comments, translated
from ascend_core.course.lesson import Lesson, load_course
from ascend_core.exercises.exercise import Exercise, load_exercises
from ascend_core.run import Run
from pages.widgets import LESSONS
from pages.widgets.language import language


def lessons() -> list[Lesson]:
    return load_course(LESSONS)


def exercises() -> dict[str, Exercise]:
    return load_exercises(LESSONS / "exercises")


def for_reader(files: Mapping[str, str]) -> dict[str, str]:
    """Our source files, with their comments in the reader's language."""
    comments = load_comments(LESSONS, language())
    return {name: translated(code, comments) for name, code in files.items()}


def run_for_reader(run: Run) -> Run:
    return replace(run, sources=for_reader(run.sources))


def source_of(path: Path) -> str:
    return translated(path.read_text(encoding="utf-8-sig"), load_comments(LESSONS, language()))


def page(lesson: Lesson) -> st.Page:
    def show() -> None:
        from pages.lesson import show_lesson  # a lesson links to the next, so it imports this file

        show_lesson(lesson)

    return st.Page(show, title=lesson.title(language()), url_path=lesson.name)


def link_to_step(place: str) -> str:
    """A Markdown link to LESSON/STEP, under the step's title."""
    name, step = place.split("/")
    script = next(each for each in lessons() if each.name == name).scripts[language()]
    return f"[{script.screens[step].title}]({name}?step={step}&lang={language()})"
