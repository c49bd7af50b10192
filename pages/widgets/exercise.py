"""One exercise: the task and its grade on one side, and the editor on the other."""

import difflib
import secrets
from collections.abc import Mapping

import streamlit as st

from ascend_core.exercises.exercise import Case, Exercise
from ascend_core.exercises.grading import Grade, grade_folder
from ascend_core.text.quantities import duration
from ascend_core.workbench.packing import to_zip
from pages.widgets import course, editor, progress, url
from pages.widgets.flaws import show_flaws
from pages.widgets.job_results import outcome_in, show_runs, show_summary
from pages.widgets.language import language, phrases, text
from pages.widgets.running import run_own_code


def show_exercise(exercise: Exercise) -> None:
    words, slot = exercise.words[language()], f"exercise/{exercise.name}"
    work = editor.latest_work(slot)
    left, right = st.columns([5, 8], gap="medium")
    with left.container(key="words"):
        _show_heading(exercise)
        with st.container(gap="xsmall"):
            grade, graded = _latest_grade(exercise, work)
            if grade:  # it goes above the task, so that it is always in sight
                _show_grade(exercise, grade)
        _show_task(words.of("text")[0].text, grade)
        finished = grade and grade.passed and grade.medal in (None, "gold")
        if finished:
            st.markdown(words.of("after")[0].text, anchors=False)
        else:
            _show_hints([block.text for block in words.of("hint")])
        _show_way_on(exercise, work.files if work else {}, bool(grade and grade.passed))
    with right:
        with st.container(key="grade-again"):  # on a phone, the grade is far above Run
            if grade:
                st.markdown(_headline(exercise, grade))
        editor.show_editor(
            slot,
            words.title,
            course.for_reader(exercise.files(exercise.starter)),
            grade.result.findings if grade and work and work.files == graded else [],
            fixed_files=exercise.kind != "exam",
            height=560,
        )
        if grade:
            show_flaws(outcome_in(grade.result))
    if grade and grade.passed:
        progress.record_pass(exercise, grade.medal)
    if grade and finished:
        _show_comparison(exercise, grade, graded)
    if grade:
        show_runs(grade.result)


def _show_task(task: str, grade: Grade | None) -> None:
    if grade:
        # A new key draws it shut. If it slid shut, a click on the buttons below would miss.
        key = f"task-{grade.passed}"
        fold = st.expander(text("exercises.task"), not grade.passed, key=key, type="compact")
        fold.markdown(task, anchors=False)
    else:
        st.markdown(task, anchors=False)
        st.caption(text("exercises.how"))


def _go(exercise: Exercise | None) -> None:
    kept = {"exercise": exercise.name} if exercise else {}
    url.update(kept, drop=set(st.query_params) - {"lang", *kept})


def _show_heading(exercise: Exercise) -> None:
    lesson = next(each for each in course.lessons() if each.name == exercise.lesson)
    link = f"[{lesson.title(language())}]({lesson.name}?lang={language()})"
    kind = text(f"exercises.kind_{exercise.kind}")
    st.caption(f"{kind} · {text('exercises.builds_on', lesson=link)}")
    st.title(exercise.words[language()].title, anchor=False)
    if exercise.kind == "exam":
        st.caption(text("exercises.rehearsal"))


def _latest_grade(
    exercise: Exercise, work: editor.Work | None
) -> tuple[Grade | None, Mapping[str, str]]:
    """The grade, and the files that earned it. Only Run asks for a new one."""
    name, stamp, grade, files = st.session_state.get("grade", (None, None, None, {}))
    if work and work.why == "run" and work.stamp != stamp:
        grade = run_own_code(grade_folder, exercise.folder, work.files, secrets.randbits(31))
        st.session_state["grade"] = exercise.name, work.stamp, grade, work.files
        return grade, work.files
    return (grade, files) if name == exercise.name else (None, {})


def _in_words(case: Case) -> str:
    """A number that the code has goes under its name there. The others are described."""
    described = phrases("exercises")
    return described["comma"].join(
        described.get(f"case_{name}", "`{name} = {value}`").format(name=name, value=value)
        for name, value in case.items()
    )


def _headline(exercise: Exercise, grade: Grade) -> str:
    if grade.passed:
        medal = f" **{text(f'exercises.{grade.medal}')}**" if grade.medal else ""
        return text("exercises.passed", cases=grade.cases) + medal
    if grade.failure == "slow":
        return text("exercises.failed_slow")
    required = ", ".join(f"`{name}`" for name in exercise.require)
    return f"**{text(f'exercises.failed_{grade.failure}', required=required)}**"


def _show_grade(exercise: Exercise, grade: Grade) -> None:
    if grade.passed:
        st.success(_headline(exercise, grade), icon=":material/done:")
    elif grade.failure == "slow":
        st.info(_headline(exercise, grade), icon=":material/timer:")
    else:
        st.markdown(_headline(exercise, grade))
        # What CANN would not compile is refused whatever the case.
        if grade.case and grade.result.runs and grade.failure != "refused":
            st.markdown(text("exercises.smallest", case=_in_words(grade.case)))
    if grade.targets and grade.time_us:
        with st.container(horizontal=True, gap="medium"):
            st.metric(text("lab.time"), duration(grade.time_us), width="content")
            for name, most in grade.targets.items():
                label = ("✓ " if grade.time_us <= most else "") + text(f"exercises.{name}")
                st.metric(label, duration(most), width="content")
    if grade.failure not in (None, "slow", "signature"):
        show_summary(grade.result, brief=True)


def _show_hints(hints: list[str]) -> None:
    shown = min(int(url.number("hints", 0)), len(hints))
    for hint in hints[:shown]:
        st.info(hint, icon=":material/lightbulb:")
    if shown < len(hints):
        label = text("exercises.hint", number=shown + 1, hints=len(hints))
        st.button(
            label, key="hint", type="tertiary", on_click=url.update, args=({"hints": shown + 1},)
        )


def _show_way_on(exercise: Exercise, files: Mapping[str, str], passed: bool) -> None:
    everything = list(course.exercises().values())
    later = everything[everything.index(exercise) + 1 :]
    with st.container(horizontal=True):
        st.button(text("exercises.all"), icon=":material/list:", on_click=_go, args=(None,))
        if later:
            st.button(
                text("exercises.next"),
                type="primary" if passed else "secondary",
                on_click=_go,
                args=(later[0],),
            )
        if files:
            st.download_button(
                text("exercises.download"),
                lambda: to_zip(files),
                f"{exercise.name}.zip",
                icon=":material/download:",
                on_click="ignore",
            )


def _show_comparison(exercise: Exercise, grade: Grade, files: Mapping[str, str]) -> None:
    times = {"yours": duration(grade.time_us or 0), "ours": duration(grade.solution_us)}
    with st.expander(text("exercises.compare", **times)):
        changes = [
            line
            for name, ours in course.for_reader(exercise.files()).items()
            for line in difflib.unified_diff(
                files.get(name, "").splitlines(),
                ours.splitlines(),
                text("exercises.yours", name=name),
                text("exercises.ours", name=name),
                lineterm="",
            )
        ]
        st.code("\n".join(changes) or text("exercises.same"), "diff")
