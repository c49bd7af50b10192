"""Runs pages without a browser."""

from streamlit.testing.v1 import AppTest


def _lesson_script(name):
    from pages.lesson import show_lesson
    from pages.widgets import course, language

    language.choose_language()
    show_lesson(next(lesson for lesson in course.lessons() if lesson.name == name))


def run_with(app, query):
    app.query_params.update({name: str(value) for name, value in query.items()})
    app.default_timeout = 120  # for later reruns too: a busy machine can miss the usual 3 s
    app.run()
    assert not app.exception, app.exception[0].message + "\n".join(app.exception[0].stack_trace)
    return app


def open_step(lesson, step, **query):
    return run_with(
        AppTest.from_function(_lesson_script, args=(lesson.name,)), query | {"step": step.name}
    )
