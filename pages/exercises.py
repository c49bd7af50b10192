"""The exercises: a list of them all, or the one that the URL names."""

import streamlit as st

from ascend_core.exercises.exercise import KINDS, Exercise
from pages.widgets import course, progress, static, url
from pages.widgets.exercise import show_exercise
from pages.widgets.language import language, text


def show_group(kind: str, group: list[Exercise], so_far: progress.Progress) -> None:
    marks = {each.name: so_far.mark(each) for each in group}
    done = sum(map(bool, marks.values()))
    st.markdown(f"**{text(f'exercises.kind_{kind}')}** · {done} / {len(group)}")
    st.caption(text(f"exercises.about_{kind}"))
    for number, exercise in enumerate(group, 1):
        mark = marks[exercise.name]
        medal = f" · {text(f'exercises.{mark}')}" if mark and kind == "fast" else ""
        label = f"{number}\\. {exercise.words[language()].title}{medal}"
        st.button(
            f":green[{label}]" if mark else label,
            key=f"exercise-{exercise.name}",
            type="tertiary",
            icon=":material/check_circle:" if mark else ":material/circle:",
            on_click=url.update,
            args=({"exercise": exercise.name},),
        )


def show_list() -> None:
    st.html(f"<style>{static('exercises.css')}</style>")
    so_far = progress.read()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(text("exercises.title"), anchor=False)
        progress.show_transfer()
    for column, kind in zip(st.columns(len(KINDS)), KINDS, strict=True):
        with column, st.container(border=True, gap=None, key=f"group-{kind}"):
            group = [each for each in course.exercises().values() if each.kind == kind]
            show_group(kind, group, so_far)


if chosen := course.exercises().get(st.query_params.get("exercise", "")):
    show_exercise(chosen)
else:
    show_list()
