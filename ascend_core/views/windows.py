"""Chooses a stretch of a run to look at, and sums up stretches too long to draw bar by bar."""

from typing import NamedTuple

import numpy as np

from ascend_core.isa.vocabulary import Array
from ascend_core.run import Run
from ascend_core.timing.timeline import ISSUE

READABLE_BARS = 100
LEAD_IN = 0.11  # of the rest of the window


class Window(NamedTuple):
    start_us: float
    end_us: float

    @property
    def width(self) -> float:
        return self.end_us - self.start_us

    def moved(self, centre_us: float, total_us: float, zoom: float = 1) -> "Window":
        """This window around a new centre, `zoom` times narrower, and kept within the run."""
        width = min(max(self.width / zoom, 0.01), total_us)
        start = min(max(centre_us - width / 2, 0), total_us - width)
        return Window(start, start + width)


def rows_on(run: Run, core: int) -> Array:
    """The numbers of a core's rows that take any time."""
    columns = run.columns
    return np.flatnonzero((columns["core"] == core) & (columns["end_us"] > columns["start_us"]))


def working_window(runs: list[Run], end_us: float | None = None) -> Window:
    """From a little before the launch is over: all of it would leave no room for a short run."""
    end_us = end_us or max(run.time_us for run in runs)
    launched = min(run.launch_us for run in runs)
    return Window(max(launched - max(end_us - launched, 0.1) * LEAD_IN, 0), end_us)


def opening_window(runs: list[Run], core: int) -> Window:
    """The whole of a short run; of a long one, as much of its start as can be read."""
    total = max(run.time_us for run in runs)
    for run in runs:
        rows = rows_on(run, min(core, run.cores - 1))
        ends = np.sort(run.columns["end_us"][rows][run.columns["name"][rows] != ISSUE])
        if len(ends) > 1.5 * READABLE_BARS:
            total = min(total, float(ends[READABLE_BARS]))
    return working_window(runs, total)


def busy_shares(run: Run, rows: Array, edges: Array) -> Array:
    """The share of each interval between `edges` that is covered by one pipe's rows."""
    if not len(rows):
        return np.zeros(len(edges) - 1)
    starts, ends = run.columns["start_us"][rows], run.columns["end_us"][rows]
    busy_by_end = np.cumsum(ends - starts)
    times = np.column_stack([starts, ends]).ravel()
    busy = np.column_stack([busy_by_end - (ends - starts), busy_by_end]).ravel()
    return np.asarray(np.diff(np.interp(edges, times, busy)) / np.diff(edges))
