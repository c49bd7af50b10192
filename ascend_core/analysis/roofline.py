"""A run's place on a roofline: arithmetic per byte moved, against arithmetic per second."""

from typing import NamedTuple

import numpy as np

from ascend_core.isa.fractals import SIDE
from ascend_core.isa.table import MMAD_TYPES
from ascend_core.isa.vocabulary import DTYPES, REPEAT
from ascend_core.run import Run


class Roofline(NamedTuple):
    """Rates are per microsecond, and the two peaks are those of the cores that the run used."""

    operations_per_byte: float
    rate: float
    peak_rate: float
    peak_bytes: float

    @property
    def ceiling(self) -> float:
        return min(self.peak_rate, self.peak_bytes * self.operations_per_byte)


def roofline(run: Run) -> Roofline | None:
    """None if the Vector unit and the Cube computed nothing, or nothing was copied.

    Where the Cube works, only its operations count.
    """
    columns, chip = run.columns, run.chip
    pipe = "M" if "M" in run.busy else "V"
    rows = np.flatnonzero((columns["pipe"] == pipe) & (columns["operations"] > 0))
    moved = int(columns["bytes"].sum())
    if not (len(rows) and moved):
        return None

    operations, types = columns["operations"][rows], columns["type"][rows]
    cycles = sum(operations[types == name].sum() / _per_cycle(pipe, name) for name in set(types))
    total, cores = float(operations.sum()), len(np.unique(columns["core"][rows]))
    links = ("l1_load", "fixpipe") if pipe == "M" else ("load", "store")
    own_bytes = run.cores * sum(chip.link(name).bytes_per_us for name in links)
    return Roofline(
        total / moved,
        total / run.time_us,
        total / cycles * chip.clock_mhz * cores,
        min(own_bytes, moved / max(run.shared_busy_us.values())),
    )


def _per_cycle(pipe: str, type_name: str) -> int:
    if pipe == "M":
        return 2 * SIDE * SIDE * MMAD_TYPES[type_name][1]
    return REPEAT // max(DTYPES[type_name].itemsize, 2)
