"""Tries other settings for the reader: those nearby for the verdict, and a whole heat map."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from ascend_core.analysis.tuning import Trial, Untried, fastest, grid, neighbours
from ascend_core.analysis.verdict import Verdict, verdict
from ascend_core.course.experiment import Experiment, Settings
from ascend_core.run import Run
from ascend_core.views.sweep import sweep_chart
from ascend_core.workers import estimate, in_parallel
from pages.widgets import controls, url
from pages.widgets.charts import show_chart
from pages.widgets.language import language, plain, text
from pages.widgets.running import stop_if_moved_on

# The heat map goes down to an eighth of the reader's setting. Tiny tiles are slow to simulate.
SMALLEST_SHARE = 8


@dataclass(frozen=True)
class Tuner:
    settings: Mapping[str, Any]
    options: Mapping[str, Sequence[Any]]  # the first two span the heat map
    estimate: Callable[[Settings], Trial]  # of a change to the settings
    load: Callable[[Settings], None]


def experiment_tuner(
    experiment: Experiment, settings: Settings, names: Collection[str], query: Mapping[str, object]
) -> Tuner:
    """`names` are the controls on the page. `query` is written to the URL with any change."""
    choices = experiment.choose(settings)
    return Tuner(
        settings,
        {name: choices[name].options for name in experiment.tune if name in names},
        partial(estimate, experiment, settings),
        lambda changes: url.update({**query, **changes}, drop=controls.VIEW),
    )


def show_verdict(run: Run, tuner: Tuner | None) -> None:
    """Other settings take time to try, so call this when the rest of the page is drawn."""
    found = verdict(run)
    if tuner:
        with st.spinner(text("explain.trying")):
            found = _after_trying(found, tuner)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="verdict"):
        st.markdown(plain(found.text(language())), width="stretch")
        if tuner and found.better:
            st.button(text("explain.apply"), on_click=tuner.load, args=(found.better.settings,))


def _after_trying(found: Verdict, tuner: Tuner) -> Verdict:
    """While the cores in use are often idle, adding cores is the last thing to suggest."""
    nearby = neighbours(tuner.settings, tuner.options)
    last = [change for change in nearby if found.cause and change.keys() & {"cores", "block_dim"}]
    trials: list[Trial] = []
    for changes in ([change for change in nearby if change not in last], last):
        if not found.after(trials).better:
            trials += _trials(tuner, changes)
    return found.after(trials)


def _trials(tuner: Tuner, changes: Sequence[Settings]) -> Iterator[Trial]:
    with closing(in_parallel(tuner.estimate, changes)) as trials:
        for trial in trials:
            stop_if_moved_on()
            yield trial


def show_sweep(tuner: Tuner) -> None:
    axes = {
        name: [each for each in options if each * SMALLEST_SHARE >= tuner.settings[name]]
        for name, options in list(tuner.options.items())[:2]
    }
    cells = grid(axes)
    place = st.progress(0, text("explain.sweeping", done=1, all=len(cells)))
    trials = []
    for done, trial in enumerate(_trials(tuner, cells), 1):
        trials.append(trial)
        if done % 4 == 0:
            place.progress(done / len(cells), text("explain.sweeping", done=done, all=len(cells)))
    place.empty()

    figure = sweep_chart(trials, tuner.settings, language())
    show_chart(
        figure,
        "sweep",
        text("explain.tab_sweep"),
        lambda cell: tuner.load(trials[cell[0]].settings),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(text("explain.sweep_legend"))
        if best := fastest(trials):
            st.button(text("explain.find_best"), on_click=tuner.load, args=(best.settings,))
    if any(isinstance(trial, Untried) for trial in trials):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(text("explain.sweep_untried"))
            st.button(text("explain.sweep_again"))
