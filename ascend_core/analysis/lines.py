"""Time by source line: what each line kept busy, and what it waited for."""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from ascend_core.findings import Site
from ascend_core.isa.vocabulary import Array
from ascend_core.run import Run
from ascend_core.timing.timeline import ISSUE


class LineTime(NamedTuple):
    site: Site
    pipe: str
    calls: int
    time_us: float


class Waiting(NamedTuple):
    """All the waits of the instruction `name` at `site` for the `cause` at `cause_site`."""

    name: str
    site: Site
    cause: str
    cause_site: Site
    times: int
    time_us: float


def line_times(run: Run, core: int = 0) -> list[LineTime]:
    """Longest first. Issuing, which every line costs the scalar unit, is left out."""
    columns = run.columns
    rows = np.flatnonzero(columns["core"] == core)
    rows = rows[~np.isin(columns["name"][rows], ("(start)", ISSUE, "(end)"))]
    keys = zip(_sites(run, rows), columns["pipe"][rows], strict=True)
    totals = _totals(keys, columns["end_us"][rows] - columns["start_us"][rows])
    return [LineTime(*total) for total in totals if total[-1]]


def waits(run: Run, core: int = 0) -> list[Waiting]:
    """Longest first. The scalar unit's last wait, for the others to finish, is left out."""
    columns = run.columns
    rows = np.flatnonzero((columns["core"] == core) & (columns["waited_for"] >= 0))
    rows = rows[columns["name"][rows] != "(end)"]
    causes, names = columns["waited_for"][rows], columns["name"]
    keys = zip(names[rows], _sites(run, rows), names[causes], _sites(run, causes), strict=True)
    return [Waiting(*total) for total in _totals(keys, columns["wait_us"][rows])]


def _sites(run: Run, rows: Array) -> list[Site]:
    return list(map(Site, run.columns["file"][rows], run.columns["line"][rows].tolist()))


def _totals(keys: "zip[tuple[Any, ...]]", times: Array) -> list[tuple[Any, ...]]:
    """Each key, followed by how often it comes and its total time."""
    groups: dict[tuple[Any, ...], list[float]] = defaultdict(list)
    for key, time in zip(keys, times.tolist(), strict=True):
        groups[key].append(time)
    totals = [(*key, len(group), sum(group)) for key, group in groups.items()]
    return sorted(totals, key=lambda total: -total[-1])
