"""Runs race each other in slow motion. A square lights up as its piece of the output is written."""

from collections.abc import Mapping

import numpy as np

from ascend_core.run import Run
from ascend_core.text.quantities import duration
from pages.stage import Scene
from pages.widgets import component, results, url
from pages.widgets.language import text
from pages.widgets.picking import read_card

_race = component("race", "dom", "picking")

PACE_SECONDS = 4


def finishing_times(run: Run) -> list[float]:
    """When each write to global memory ended, in the order of their addresses."""
    accesses = run.accesses
    writes = run.stores
    rows = accesses["row"][writes][np.argsort(accesses["offset"][writes])]
    return [float(time) for time in run.columns["end_us"][rows]]


def show(scene: Scene, runners: Mapping[str, str], pace: str) -> None:
    """`runners` has a formula for each run, under the card that names it.

    The runner `pace` takes a few seconds to watch. When it is home, `raced` goes into the URL.
    """
    runs: dict[str, Run] = {}
    for name, formula in runners.items():
        result = scene.facts.value(formula)
        if result.run is None:
            results.show_findings(result.outcome)
            return
        runs[name] = result.run

    seconds_per_us = PACE_SECONDS / runs[pace].time_us
    slowest = max(run.time_us for run in runs.values())
    data = {
        "runners": [
            read_card(scene.card(name))
            | {
                "pieces": [round(time * seconds_per_us, 3) for time in finishing_times(run)],
                "seconds": run.time_us * seconds_per_us,
                "result": _result(run, slowest),
                "waiting": text("pictures.waiting", minutes=run.time_us * seconds_per_us / 60)
                + f" · {duration(run.time_us)}",
            }
            for name, run in runs.items()
        ],
        "pace": PACE_SECONDS,
        "start": text("pictures.start"),
        "again": text("pictures.again"),
        "note": text("pictures.slowed", times=round(seconds_per_us * 1e6, -3)),
    }
    _race(data=data, key="race", on_raced_change=lambda: url.update({"raced": 1}))


def _result(run: Run, slowest_us: float) -> str:
    if run.time_us == slowest_us:
        return duration(run.time_us)
    return f"{text('pictures.faster', times=slowest_us / run.time_us)} · {duration(run.time_us)}"
