"""The result of a launch."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ascend_core.chips import Chip
from ascend_core.findings import Finding
from ascend_core.isa.vocabulary import PIPES, Array
from ascend_core.machine.trace import Allocation, bytes_used

if TYPE_CHECKING:
    import pandas as pd


@dataclass(eq=False)
class Run:
    """What a kernel did on a simulated chip. Every time in it is an estimate."""

    chip: Chip = field(repr=False)
    entry: str  # the kernel's name
    unit: str  # the kind of core that it ran on: "Vector", "Cube" or "Mixed"
    time_us: float
    shared_busy_us: dict[str, float]  # how long each memory that the cores share was at work
    findings: list[Finding]
    stdout: str = field(repr=False)
    sources: dict[str, str] = field(repr=False)  # the kernel's files, by name
    allocations: list[Allocation] = field(repr=False)  # on-chip memory, in the fullest block
    columns: dict[str, Array] = field(repr=False)  # of `instructions`
    # Columns with a row for each read or write, if the launch asked for them. `row` is the row
    # of `instructions`. It touched `rows` runs of `row_bytes`, `pitch` apart, from `offset` on.
    # `values` has the bytes of the first few elements that it wrote, which are of `type`.
    accesses: dict[str, Array] = field(repr=False)
    parameters: tuple[str, ...] = field(default=(), repr=False)  # the entry's, by name
    finished: bool = True  # a race or unwritten data does not stop a run; an overrun does

    @cached_property
    def instructions(self) -> pd.DataFrame:
        """One row per instruction, each after all that it waited for."""
        import pandas as pd  # slow to import, and a worker process never needs it

        return pd.DataFrame(self.columns)

    @cached_property
    def cores(self) -> int:
        return int(self.columns["core"].max()) + 1

    @cached_property
    def busy(self) -> dict[str, float]:
        """The share of `time_us` for which each pipe that was used worked, averaged over cores.

        In a mixed run, only the cores of the kinds that used the pipe are counted.
        """
        columns = self.columns
        durations = columns["end_us"] - columns["start_us"]
        unit_of_core = columns["unit"][np.unique(columns["core"], return_index=True)[1]]
        shares = {}
        for pipe in PIPES:
            rows = columns["pipe"] == pipe
            if total := durations[rows].sum():
                cores = np.isin(unit_of_core, list(set(columns["unit"][rows]))).sum()
                shares[pipe] = float(total / cores / self.time_us)
        return shares

    @cached_property
    def launch_us(self) -> float:
        """When the first core reaches the kernel's first line."""
        return float(self.columns["end_us"][self.columns["start_us"].argmin()])

    @cached_property
    def busy_once_launched(self) -> dict[str, float]:
        """As `busy`, but without the launch, which would swamp the pipes in a short run."""
        starting = self.launch_us - float(self.columns["start_us"].min())
        return {
            pipe: (share * self.time_us - starting * (pipe == "S")) / span
            for pipe, share in self.busy.items()
            if (span := self.time_us - self.launch_us)
        }

    @cached_property
    def stores(self) -> Array:
        """For each row of `accesses`, whether it is a write to global memory."""
        return np.asarray(self.accesses["writes"] & (self.accesses["memory"] == "GM"))

    def used(self, memory: str) -> int:
        """How many bytes of an on-chip memory the kernel asked for."""
        return bytes_used(self.allocations, memory)
