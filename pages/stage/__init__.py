"""The widgets that a lesson can declare. The widget `name` is `show` in the file `name.py` here."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

import streamlit as st

from ascend_core.course.experiment import Experiment
from ascend_core.course.facts import Facts, Result
from ascend_core.course.lesson import Lesson, Step
from pages.widgets import controls, explain, results, timeline
from pages.widgets.language import text
from pages.widgets.tuning import experiment_tuner, show_verdict


@dataclass(frozen=True)
class Scene:
    """What a widget may draw on."""

    lesson: Lesson
    step: Step
    facts: Facts
    cards: dict[str, str]

    @property
    def now(self) -> Result:
        """The step's experiment, run at the reader's settings."""
        result: Result = self.facts["now"]
        return result

    @property
    def baseline(self) -> Result | None:
        return None if self.step.baseline is None else self.facts["baseline"]

    def card(self, name: str) -> str:
        return self.facts.fill(self.cards[name])


def show_stage(scene: Scene) -> None:
    with st.container():
        if scene.step.experiment and scene.step.controls:
            experiment = scene.step.offered(scene.step.experiment)
            _show_controls(scene, experiment)
            for name in scene.step.controls:
                if refusal := controls.refusal(name, experiment.controls[name]):
                    st.error(refusal, icon=":material/error:")
                    return
    with st.container():
        if scene.step.experiment and scene.step.findings:
            results.show_findings(scene.now.outcome)
    for entry in scene.step.show:
        if isinstance(entry, list):
            for column, each in zip(st.columns(len(entry)), entry, strict=True):
                with column, st.container(gap="xsmall"):
                    _show_widget(scene, each)
        else:
            _show_widget(scene, entry)


def offer_explanation(scene: Scene) -> None:
    """Under a Gantt chart, folded: the lab's verdict and tabs."""
    charts = [entry for entry in scene.step.show if "gantt" in _widgets_in(entry)]
    if not (charts and (run := scene.now.run) and scene.now.right):
        return
    fold = st.expander(text("explain.open"), key="explain", type="compact", on_change="rerun")
    if fold.open:
        experiment = scene.step.offered(scene.now.experiment)
        tuner = experiment_tuner(experiment, scene.now.settings, scene.step.controls, {})
        with fold, st.container(gap="xsmall"):
            show_verdict(run, tuner)
            timeline.show_path_switch()
            baseline = scene.baseline.run if scene.baseline else None
            explain.show_tabs(explain.tabs_for(run, baseline, tuner))


def _widgets_in(entry: Any) -> list[str]:
    row = entry if isinstance(entry, list) else [entry]
    return [each if isinstance(each, str) else each["widget"] for each in row]


def _show_widget(scene: Scene, entry: str | dict[str, Any]) -> None:
    options = {"widget": entry} if isinstance(entry, str) else dict(entry)
    import_module(f"{__name__}.{options.pop('widget')}").show(scene, **options)


def _show_controls(scene: Scene, experiment: Experiment) -> None:
    names = scene.step.controls
    choices = experiment.choose(scene.facts.settings)
    with st.container(horizontal=True, gap="medium", key="controls"):
        for name in names:
            controls.show_control(experiment, choices, name, buttons_up_to=3)
    controls.show_reasons(experiment, choices, *names)
