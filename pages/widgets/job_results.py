"""What came of running a reader's own files."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ascend_core.course.trial import Outcome
from ascend_core.run import Run
from ascend_core.text.quantities import duration
from ascend_core.views.gantt import Panel
from ascend_core.workbench.job import Result
from ascend_core.workbench.packing import to_zip
from pages.widgets import explain, results, timeline, url
from pages.widgets.language import language, plain, text
from pages.widgets.tuning import Tuner, show_verdict


def outcome_in(result: Result) -> Outcome:
    return Outcome(result.findings, next(iter(result.runs), None), flawed=result.flawed)


def show_summary(result: Result, brief: bool = False) -> None:
    """`brief` leaves out the time, and the outputs' values."""
    if result.problem:
        st.error(plain(result.problem.text(language())))
    if result.guessed:  # first, because a wrong guess makes a right kernel fail
        st.caption(text("playground.guessed", names=plain(", ".join(result.guessed))))
    outcome = outcome_in(result)
    results.show_findings(outcome)
    with st.container(horizontal=True, gap="medium"):
        if len(result.runs) == 1 and not (result.has_error or brief):
            results.show_time(result.runs[0])
        if result.check:
            results.show_check(result.check)
        if result.exit_code is not None:
            st.metric(text("playground.exit_code"), result.exit_code, width="content")
    if result.written:
        label, files = text("playground.written"), result.written
        st.download_button(label, lambda: to_zip(files), "output.zip", on_click="ignore")
    results.show_hints(outcome)
    for title, words in (
        ("printed", result.stdout),
        ("tiling", "\n".join(f"{name} = {value}" for name, value in result.tiling.items())),
        ("outputs", "\n".join(f"{name} = {value}" for name, value in result.outputs.items())),
    ):
        if words and not (brief and title == "outputs"):
            is_main = title == "printed" or (title == "outputs" and not result.check)
            with st.expander(text(f"playground.{title}"), is_main, type="compact"):
                st.code(words, None, height=200 if words.count("\n") > 7 else "content")


def show_runs(
    result: Result, tuner: Tuner | None = None, beside: DeltaGenerator | None = None
) -> None:
    """The chart and the verdict go `beside` the code, if there is such a place."""
    if not (runs := result.runs):
        return
    number = min(int(url.number("launch", 0)), len(runs) - 1)
    run, baseline = runs[number], st.session_state.get("pinned_run")
    stopped = any(finding.severity == "error" for finding in run.findings)
    panels = [Panel(run)]
    if baseline:
        panels = [
            Panel(each, f"{text(f'explain.{name}')} · {each.entry} · {duration(each.time_us)}")
            for name, each in (("pinned", baseline), ("now", run))
        ]

    with (beside or st).container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            if len(runs) > 1:
                _show_launch_picker(runs, number)
            if baseline and not stopped:
                results.show_speed_up(run, baseline)
            with st.container(
                horizontal=True, horizontal_alignment="right", vertical_alignment="bottom"
            ):
                timeline.show_path_switch()
                timeline.show_core_picker(run)
                _show_pin_buttons(None if stopped else run, baseline)
        timeline.show_timeline(panels, lane_height=34 if beside else 0)
        verdict_place = st.container()
    if stopped:
        results.show_memories(run)
        return
    source = {"source": partial(explain.show_details, run)}
    explain.show_tabs(source | explain.tabs_for(run, baseline, tuner))
    if result.passed:  # speed is no concern while the values are wrong
        with verdict_place:
            show_verdict(run, tuner)


def _show_launch_picker(runs: list[Run], number: int) -> None:
    st.selectbox(
        text("playground.launch"),
        range(len(runs)),
        format_func=lambda n: f"{n + 1}. {runs[n].entry} · {duration(runs[n].time_us)}",
        width=320,
        **url.bound("launch", number, drop=("core", "from", "to"), among=range(len(runs))),
    )


def _show_pin_buttons(run: Run | None, baseline: Run | None) -> None:
    def pin(chosen: Run | None) -> None:
        st.session_state["pinned_run"] = chosen

    timeline.show_pin_button(lambda: pin(run), run is None or run is baseline)
    if baseline:
        st.button(text("lab.unpin"), on_click=pin, args=(None,))
