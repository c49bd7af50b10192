"""Reads and writes as columns, so that NumPy can go through them all at once."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ascend_core.isa.vocabulary import BLOCK, Array
from ascend_core.machine.trace import Region


class Touches(NamedTuple):
    """One entry for each access, in the trace's order, an instruction's reads before its writes."""

    instruction: Array  # its index in the trace
    writes: Array
    region: Array  # an index into the list of regions
    start: Array
    row_bytes: Array
    rows: Array
    pitch: Array

    @property
    def end(self) -> Array:
        return np.asarray(self.start + (self.rows - 1) * self.pitch + self.row_bytes)

    def only(self, chosen: Array) -> Touches:
        return Touches(*(column[chosen] for column in self))

    def joined(self) -> Touches:
        """Rows with no gap between them, as one long row."""
        is_solid = (self.pitch <= self.row_bytes) | (self.rows == 1)
        row_bytes = np.where(is_solid, self.end - self.start, self.row_bytes)
        rows, pitch = np.where(is_solid, 1, self.rows), np.where(is_solid, row_bytes, self.pitch)
        return self._replace(row_bytes=row_bytes, rows=rows, pitch=pitch)

    def surely_cover(self, region: Region) -> bool:
        """Whether those with a single row reach all of a region. It is far quicker to tell."""
        solid = self.only(np.flatnonzero(self.rows == 1))
        solid = solid.only(np.argsort(solid.start))
        reached = np.maximum.accumulate(np.append(region.start, solid.end))
        return bool((np.append(solid.start, region.end) <= reached).all())

    def covered(self, region: Region) -> Array:
        """For each byte of a region, whether any of these, which are all in it, reaches it."""
        size = region.end - region.start
        covered = np.zeros(size + BLOCK, bool)  # a copy may run on to the end of the last block
        shapes = (self.start - region.start, self.row_bytes, self.rows, self.pitch)
        for start, row_bytes, rows, pitch in zip(*(each.tolist() for each in shapes), strict=True):
            if rows == 1:
                covered[start : start + row_bytes] = True
            else:
                np.ndarray((rows, row_bytes), bool, covered, start, (pitch, 1)).fill(True)
        return covered[:size]
