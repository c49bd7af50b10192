"""The life of each on-chip buffer: who wrote and read it when, and what was written."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ascend_core.isa.vocabulary import DTYPES
from ascend_core.run import Run


class Use(NamedTuple):
    start_us: float
    end_us: float
    pipe: str
    name: str
    line: int
    tile: int
    first: int  # the first element that it touches
    values: list[str] | None  # the first few that it writes; None if it only reads


def buffer_uses(run: Run, core: int, start_us: float, end_us: float) -> dict[str, list[Use]]:
    """The uses of each buffer between two times, with its last write before them and its next use.

    The run must have been launched with `accesses=True`.
    """
    columns, accesses = run.columns, run.accesses
    on_core = columns["core"][accesses["row"]] == core
    is_shown = ~accesses["writes"] | accesses["values"].astype(bool)  # one write of an instruction
    chosen = np.flatnonzero(on_core & (accesses["memory"] != "GM") & is_shown)
    chosen = chosen[np.argsort(columns["start_us"][accesses["row"][chosen]], kind="stable")]
    counts = {each.name: each.count for each in run.allocations}

    by_buffer: dict[tuple[str, int], list[int]] = defaultdict(list)
    for access in chosen.tolist():
        by_buffer[accesses["tensor"][access], accesses["buffer"][access]].append(access)

    uses = {}
    order = {name: place for place, name in enumerate(counts)}
    for name, number in sorted(by_buffer, key=lambda key: (order.get(key[0], 0), key[1])):
        own = np.array(by_buffer[name, number])
        rows = accesses["row"][own]
        earlier = np.flatnonzero(accesses["writes"][own] & (columns["end_us"][rows] <= start_us))
        stop = np.searchsorted(columns["start_us"][rows], end_us) + 1
        label = f"{name}[{number}]" if counts.get(name, 1) > 1 else name
        shown = own[max(earlier, default=0) : stop]
        uses[label] = [_use(run, access) for access in shown.tolist()]
    return uses


def _use(run: Run, access: int) -> Use:
    accesses, row = run.accesses, run.accesses["row"][access]
    dtype = DTYPES[accesses["type"][access]]
    values = None
    if accesses["writes"][access]:
        values = [f"{value:.4g}" for value in np.frombuffer(accesses["values"][access], dtype)]
    start, end, pipe, name, line, tile = (
        run.columns[column][row : row + 1].tolist()[0]
        for column in ("start_us", "end_us", "pipe", "name", "line", "tile")
    )
    first = int(accesses["offset"][access]) // dtype.itemsize
    return Use(start, end, pipe, name, line, tile, first, values)
