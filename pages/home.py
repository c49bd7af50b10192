"""The front door: what this is, a pipeline to play with, and the course with the reader's place."""

import streamlit as st

from ascend_core.course.experiment import load_experiment
from ascend_core.course.lesson import Lesson
from ascend_core.views.gantt import Panel, gantt
from ascend_core.views.windows import working_window
from pages.widgets import LESSONS, controls, course, progress, results, running, static
from pages.widgets.charts import show_chart
from pages.widgets.language import language, text

DEMONSTRATION = {"cores": 1, "tile": 8192, "length": 57344}


def open_lesson(lesson: Lesson, so_far: progress.Progress) -> None:
    step = so_far.last_step(lesson)
    st.switch_page(course.page(lesson), query_params={"step": step} if step else None)


def show_welcome(so_far: progress.Progress) -> None:
    st.title(text("app.title"), anchor=False)
    st.write(text("app.tagline"))
    lessons = course.lessons()
    unfinished = [each for each in lessons if so_far.done(each) < len(each.steps)]
    lesson = next((each for each in reversed(unfinished) if so_far.last_step(each)), None)
    lesson = lesson or (unfinished or lessons)[0]
    is_new = not any(map(so_far.last_step, lessons))
    label = text("app.start") if is_new else text("app.continue", title=lesson.title(language()))
    with st.container(horizontal=True):
        if st.button(label, key="start", type="primary"):
            open_lesson(lesson, so_far)
        if st.button(text("app.open_lab"), icon=":material/science:"):
            st.switch_page("pages/lab.py")


def show_pipeline() -> None:
    experiment = load_experiment(LESSONS / "lab" / "swish.toml")
    choices = experiment.choose(DEMONSTRATION | {"buffers": st.query_params.get("buffers", "")})
    settings = {name: choice.value for name, choice in choices.items()}
    run = running.outcome_of(experiment, settings).run
    slowest = running.outcome_of(experiment, settings | {"buffers": 1}).run
    if not (run and slowest):
        return
    words, control, time = st.columns([5, 3, 2], vertical_alignment="center")
    words.markdown(text("app.demonstration"))
    with control:
        controls.show_control(experiment, choices, "buffers", buttons_up_to=4)
    with time:
        results.show_time(run)
    window = working_window([slowest])  # one axis for every setting, so that a gain shows
    figure = gantt([Panel(run)], 0, window, language(), 38, ("MTE2", "V", "MTE3"))
    show_chart(figure, "gantt", text("lab.chart"))


def show_card(number: int, lesson: Lesson, so_far: progress.Progress) -> None:
    done, steps = so_far.done(lesson), len(lesson.steps)
    with st.container(border=True, height="stretch", gap="xsmall", key=f"card-{lesson.name}"):
        title = f"**{number}. {lesson.title(language())}**"
        if st.button(title, key=f"open-{lesson.name}", type="tertiary", icon=lesson.icon):
            open_lesson(lesson, so_far)
        st.container(height="stretch").markdown(lesson.scripts[language()].summary)
        phrase = "app.lesson_finished" if done == steps else "app.lesson_progress"
        st.progress(done / steps, text(phrase, done=done, steps=steps, minutes=lesson.minutes))


st.html(f"<style>{static('home.css')}</style>")
reader = progress.read()
welcome, pipeline = st.columns([4, 7], gap="large")
with welcome, st.container(key="welcome"):
    show_welcome(reader)
with pipeline, st.container(gap="xsmall"):
    show_pipeline()

numbered = list(enumerate(course.lessons(), 1))
for first in range(0, len(numbered), 3):
    for column, (number, lesson) in zip(st.columns(3), numbered[first : first + 3], strict=False):
        with column:
            show_card(number, lesson, reader)
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption(f"{text('app.progress_is_local')} {text('app.disclaimer')}")
    progress.show_transfer()
