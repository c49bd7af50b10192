"""Shows what came of a run: time, correctness, findings and memory."""

import streamlit as st

from ascend_core.course.trial import Outcome
from ascend_core.findings import Finding
from ascend_core.limits import KIB
from ascend_core.run import Run
from ascend_core.text.quantities import duration, size
from ascend_core.views.memory import memory_bar, memory_legend
from ascend_core.workbench.comparison import Check
from pages.widgets.charts import show_chart
from pages.widgets.language import language, plain, text

MOST_OPEN = 3  # findings; the rest are folded


def show_findings(outcome: Outcome) -> None:
    """Errors and warnings. Hints are left to `show_hints`, which a lesson does not call."""
    findings = [each for each in outcome.findings if each.severity != "hint"]
    for finding in findings[:MOST_OPEN]:
        _show_finding(finding, outcome)
    if rest := findings[MOST_OPEN:]:
        with st.expander(text("flaws.more", count=len(rest)), type="compact"):
            for finding in rest:
                _show_finding(finding, outcome)


def _show_finding(finding: Finding, outcome: Outcome) -> None:
    lines = [f"**{_place(finding)}** · {plain(finding.cause(language()))}"]
    if finding.count > 1:
        lines[0] += " " + text("lab.repeated", count=finding.count)
    if fix := plain(finding.fix(language())):
        lines.append(f"**{text('flaws.fix')}** {fix}")
    if finding.kind == "capacity" and outcome.largest_tile:
        lines[-1] += " " + text("lab.largest_tile", tile=outcome.largest_tile)
    if hardware := plain(finding.hardware(language())):
        lines.append(f":small[{text('flaws.hardware')} {hardware}]")
    (st.error if finding.severity == "error" else st.warning)("  \n".join(lines))


def show_hints(outcome: Outcome) -> None:
    for finding in outcome.findings:
        if finding.severity == "hint":
            words = plain(finding.text(language()))
            st.caption(
                f":material/lightbulb: **{text('flaws.hint')}** · {_place(finding)} · {words}"
            )


def _place(finding: Finding) -> str:
    return plain(text("lab.finding", file=finding.file, line=finding.line))


def show_time(run: Run) -> None:
    st.metric(text("lab.time"), duration(run.time_us), help=text("lab.time_help"), width="content")


def show_check(check: Check) -> None:
    verdict = text("lab.check_wrong", wrong=check.wrong) if check.wrong else text("lab.check_right")
    tooltip = text("lab.check_help", elements=check.elements, error=check.largest_error)
    st.metric(text("lab.check"), verdict, help=tooltip, width="content")


def show_speed_up(run: Run, baseline: Run) -> None:
    ratio = baseline.time_us / run.time_us
    st.metric(
        text("lab.speed_up"), f"{ratio:.2f}×", help=text("lab.speed_up_help"), width="content"
    )


def show_traffic(run: Run) -> None:
    moved = size(int(run.columns["bytes"].sum()))
    st.metric(text("lab.moved"), moved, help=text("lab.moved_help"), width="content")


def show_memories(run: Run) -> None:
    for memory in dict.fromkeys(allocation.memory for allocation in run.allocations):
        used, capacity = run.used(memory) / KIB, run.chip.capacity(memory) / KIB
        phrase = "lab.memory_over" if used > capacity else "lab.memory"
        name = text(f"lab.memory_{memory}")
        st.markdown(text(phrase, name=name, used=used, capacity=capacity))
        show_chart(memory_bar(run, memory), f"memory-{memory}", name)
        st.html(memory_legend(run, memory))
