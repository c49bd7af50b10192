"""How close the simulator's times come to published runs on silicon."""

import streamlit as st

from ascend_core.accuracy.results import LIBRARY_RUNS, Result, changes, errors, stored
from ascend_core.chips import CHIPS, FITTED
from ascend_core.text.quantities import duration
from ascend_core.views.accuracy import against_measured, error_chart
from pages.widgets.charts import show_chart
from pages.widgets.language import language, text
from pages.widgets.lookup import show_table


def titles(*names: str) -> list[str]:
    return [text(f"accuracy.{name}") for name in names]


def run_name(name: str) -> str:
    return text(f"accuracy.run_{name}")


def show_summary(results: list[Result]) -> None:
    cells = iter(st.columns(4))
    for group, held_out in (("held_out", True), ("fitted", False)):
        runs, mean, worst = errors(results, held_out)
        next(cells).metric(text(f"accuracy.{group}_mean", runs=runs), f"{mean:.1%}")
        next(cells).metric(text(f"accuracy.{group}_worst"), f"{worst:.1%}")
    left, right = st.columns(2, gap="large")
    with left:
        show_chart(against_measured(results, language()), "times", text("accuracy.times_chart"))
    with right:
        show_chart(error_chart(results, language()), "errors", text("accuracy.errors_chart"))


def show_runs(results: list[Result]) -> None:
    rows = [
        [
            run_name(result.run.name) + " †" * (result.run.scale > 1),
            result.run.chip,
            text("accuracy.held_out" if result.run.held_out else "accuracy.fitted"),
            duration(result.run.time_us),
            duration(result.predicted_us),
            f"{result.error:+z.1%}",
            f"[{result.run.name}]({result.run.source})",
        ]
        for result in results
    ]
    head = titles("run", "chip", "use", "measured", "predicted", "error", "source")
    show_table(head, rows, numbers=(3, 4, 5))
    st.caption(text("accuracy.runs_note"))


def show_changes(results: list[Result]) -> None:
    st.write(text("accuracy.changes_note"))
    rows = [
        [run_name(before), run_name(after), f"{measured:.3f}×", f"{predicted:.3f}×"]
        for before, after, measured, predicted in changes(results)
    ]
    show_table(titles("before", "after", "measured", "predicted"), rows, numbers=(2, 3))


def show_constants() -> None:
    st.write(text("accuracy.constants_note", count=len(FITTED)))
    rows = [
        [text(f"accuracy.constant_{name}"), chip, f"{getattr(CHIPS[chip], name):,g}"]
        for chip, name in FITTED
    ]
    show_table(titles("constant", "chip", "value"), rows, numbers=(2,))


published = stored()
st.title(text("accuracy.title"), anchor=False)
st.write(text("accuracy.introduction", runs=len(published)))
show_summary(published)
uncalibrated = [name for name, chip in CHIPS.items() if not chip.calibrated]
st.warning(text("accuracy.uncalibrated", chips=text("accuracy.comma").join(uncalibrated)))

tabs = st.tabs(titles("tab_runs", "tab_changes", "tab_library", "tab_fit", "tab_limits"))
with tabs[0]:
    show_runs(published)
with tabs[1]:
    show_changes(published)
with tabs[2]:
    library = stored(LIBRARY_RUNS)
    st.write(text("accuracy.library_note", **errors(library, held_out=True)._asdict()))
    show_runs(library)
with tabs[3]:
    show_constants()
tabs[4].markdown(text("accuracy.not_modelled"))
