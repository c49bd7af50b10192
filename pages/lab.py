"""The lab: choose a kernel, set its tiling, and see its pipeline."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import streamlit as st

from ascend_core.course.experiment import Experiment, Settings, load_experiment
from ascend_core.course.trial import Outcome
from ascend_core.run import Run
from ascend_core.text.quantities import duration
from ascend_core.views.gantt import Panel
from pages.widgets import LESSONS, controls, explain, results, running, timeline, url
from pages.widgets.course import run_for_reader
from pages.widgets.flaws import show_flaws
from pages.widgets.language import text
from pages.widgets.projects import show_playground_link
from pages.widgets.source import show_source
from pages.widgets.tuning import experiment_tuner, show_verdict

# Each operator's kernels, with the unit that does the arithmetic.
OPERATORS = {
    "Add": {"add": "Vector", "add_scalar": "Scalar"},
    "Swish": {"swish": "Vector"},
    "GEMM": {"gemm": "Cube", "gemm_vector": "Vector", "gemm_scalar": "Scalar"},
}
OPERATOR_OF = {kernel: operator for operator, kernels in OPERATORS.items() for kernel in kernels}
ROWS = [("m", "n", "k"), ("tile_m", "tile_n", "tile_k"), ("dtype", "chip")]  # side by side
PIN = "pin_"  # in the URL, the pinned run's settings start with this


@dataclass(frozen=True)
class Setup:
    kernel: str
    experiment: Experiment
    settings: Settings

    @staticmethod
    def read(query: Mapping[str, str]) -> "Setup":
        kernel = query["kernel"] if query.get("kernel") in OPERATOR_OF else "add"
        experiment = load_experiment(LESSONS / "lab" / f"{kernel}.toml")
        return Setup(kernel, experiment, experiment.settings(query))

    @property
    def query(self) -> Settings:
        return {"kernel": self.kernel} | self.settings

    @property
    def operator(self) -> str:
        return OPERATOR_OF[self.kernel]

    @property
    def job(self) -> object:
        """What is computed, as opposed to how."""
        tensors = [self.experiment.layout(name, self.settings) for name in self.experiment.tensors]
        return self.operator, tensors

    def differences(self, other: "Setup") -> str:
        changed = [
            f"{text(f'controls.{name}')} {value}"
            for name, value in self.settings.items()
            if other.settings.get(name, value) != value
        ]
        if self.kernel != other.kernel:
            changed.insert(0, f"{self.operator} ({OPERATORS[self.operator][self.kernel]})")
        return ", ".join(changed)


def show_kernel_picker(setup: Setup) -> None:
    first_kernels = {next(iter(kernels)): operator for operator, kernels in OPERATORS.items()}
    units = OPERATORS[setup.operator]
    pickers = [("kernel", first_kernels, next(iter(units))), ("unit", units, setup.kernel)]
    for label, names, chosen in pickers if len(units) > 1 else pickers[:1]:
        st.segmented_control(
            text(f"controls.{label}"),
            list(names),
            format_func=names.__getitem__,
            required=True,
            width="stretch",
            label_visibility="collapsed" if label == "kernel" else "visible",
            **url.bound("kernel", chosen, label, also=setup.settings, drop=controls.VIEW),
        )


def show_controls(setup: Setup) -> None:
    choices = setup.experiment.choose(setup.settings)
    rows = dict.fromkeys(
        next((row for row in ROWS if name in row), (name,))
        for name in sorted(choices, key=lambda name: name in ROWS[-1])
    )
    for row in rows:
        names = [name for name in row if name in choices]
        for column, name in zip(st.columns(len(names), gap="xxsmall"), names, strict=True):
            with column:
                controls.show_control(
                    setup.experiment, choices, name, setup.query, narrow=len(names) > 1
                )
        controls.show_reasons(setup.experiment, choices, *names)


def show_pin_buttons(setup: Setup, pinned: Setup | None) -> None:
    new = {PIN + name: value for name, value in setup.query.items()}
    stale = set(pin_names()) - set(new)
    timeline.show_pin_button(lambda: url.update(setup.query | new, stale), pinned == setup)
    show_unpin_button(pinned)


def show_unpin_button(pinned: Setup | None) -> None:
    if pinned:
        st.button(text("lab.unpin"), on_click=url.update, args=({}, pin_names()))


def pin_names() -> list[str]:
    return [name for name in st.query_params if name.startswith(PIN)]


def panels(setup: Setup, run: Run, pinned: Setup | None, baseline: Run | None) -> list[Panel]:
    if not (pinned and baseline):
        return [Panel(run)]
    changed = setup.differences(pinned) or text("lab.same_as_pinned")
    before = text("lab.pinned", time=duration(baseline.time_us), settings=pinned.differences(setup))
    after = text("lab.current", time=duration(run.time_us), settings=changed)
    return [Panel(baseline, before.removesuffix(" · ")), Panel(run, after)]


def show_run(setup: Setup, outcome: Outcome, pinned: Setup | None, baseline: Run | None) -> None:
    if not (outcome.run and outcome.check):
        show_unpin_button(pinned)
        if outcome.run and outcome.run.finished:
            timeline.show_timeline([Panel(outcome.run)])
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        results.show_time(outcome.run)
        results.show_check(outcome.check)
        if baseline:
            results.show_speed_up(outcome.run, baseline)
        with st.container(
            horizontal=True, horizontal_alignment="right", vertical_alignment="bottom"
        ):
            timeline.show_path_switch()
            timeline.show_core_picker(outcome.run)
            show_pin_buttons(setup, pinned)
    timeline.show_timeline(panels(setup, outcome.run, pinned, baseline))
    if pinned and pinned.job != setup.job:
        st.caption(text("lab.other_job"))


def show_source_tab(setup: Setup, run: Run) -> None:
    explain.show_details(run_for_reader(run))
    show_playground_link(setup.experiment, setup.settings)


query = st.query_params.to_dict()
pin_query = {name.removeprefix(PIN): value for name, value in query.items() if name.startswith(PIN)}
setup = Setup.read(query)
pinned = Setup.read(pin_query) if pin_query else None

control_column, run_column = st.container(key="lab").columns([1, 4.2], gap="medium")
with control_column, st.container(gap="xsmall", key="lab-controls"):
    st.title(text("lab.title"), anchor=False)
    show_kernel_picker(setup)
    show_controls(setup)
    if not pinned and setup.settings.get("buffers") == 1:
        st.caption(text("lab.first_try"))
with run_column, st.container(gap="xsmall", key="lab-run"):
    with st.container():
        outcome = running.outcome_of(setup.experiment, setup.settings)
        pinned_outcome = running.outcome_of(pinned.experiment, pinned.settings) if pinned else None
        results.show_findings(outcome)
        show_flaws(outcome)
    baseline = pinned_outcome.run if pinned_outcome and pinned_outcome.check else None
    with st.container(gap="xsmall"):
        show_run(setup, outcome, pinned, baseline)
    verdict_place = st.container()
    if outcome.run and outcome.check:
        tuner = experiment_tuner(setup.experiment, setup.settings, setup.settings, setup.query)
        source = {"source": partial(show_source_tab, setup, outcome.run)}
        explain.show_tabs(source | explain.tabs_for(outcome.run, baseline, tuner))
        with verdict_place:
            show_verdict(outcome.run, tuner)
            results.show_hints(outcome)
    elif outcome.run:  # an overflow deserves the whole width
        results.show_memories(outcome.run)
        show_source(run_for_reader(outcome.run))
