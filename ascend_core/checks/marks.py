"""A mark for every byte of memory: clean, or the reason why it holds nothing of use."""

import numpy as np

from ascend_core.chips import Chip
from ascend_core.isa.vocabulary import DTYPES, Array, round_up
from ascend_core.machine.memory import POISON, GlobalArray, rows
from ascend_core.machine.trace import Access, Place, Region

CLEAN = 0
UNWRITTEN = 1
LEFTOVER = 2  # in a queue's buffer, from before AllocTensor
RANDOM_PADDING = 3  # what DataCopyPad adds to a row when it is given no value
REPEATED_PADDING = 4  # what it adds when it is given no length: copies of the row's first element
FIRST_ORIGIN = 5  # from here on, a mark says which read the garbage came from

BYTE = DTYPES["uint8_t"]


class Marks(dict[Region, bytearray | None]):
    """For each region, the marks of its whole memory; None for an array that is all clean."""

    def __init__(self, chip: Chip) -> None:
        self.chip = chip
        self.place: Place | None = None
        self.of_arrays: dict[GlobalArray, bytearray] = {}
        self._of_cores: dict[Place | None, dict[str, bytearray]] = {}

    def switch_to(self, place: Place) -> None:
        """Cores take turns, and each has on-chip memories of its own."""
        self.place = place
        self.clear()

    def forget_core(self) -> None:
        self._of_cores.pop(self.place, None)

    def on_chip(self) -> list[bytes]:
        """A copy of the present core's marks."""
        return list(map(bytes, self._of_cores.get(self.place, {}).values()))

    def in_global(self, accesses: tuple[Access, ...]) -> list[Array]:
        """The marks of the accesses to those arrays that have any."""
        return [self.view(each) for each in accesses if each[0].memory == "GM" and self[each[0]]]

    def __missing__(self, region: Region) -> bytearray | None:
        if isinstance(region, GlobalArray):
            has_marks = region.is_output or region.is_fresh
            self[region] = self._of_array(region) if has_marks else self.of_arrays.get(region)
        else:
            memories = self._of_cores.setdefault(self.place, {})
            if region.memory not in memories:
                size = self.chip.capacity(region.memory)
                memories[region.memory] = bytearray([UNWRITTEN]) * size
            self[region] = memories[region.memory]
        return self[region]

    def _of_array(self, region: GlobalArray) -> bytearray:
        if region not in self.of_arrays:
            mark = UNWRITTEN if region.is_output else CLEAN
            self.of_arrays[region] = bytearray([mark]) * round_up(region.array.nbytes)
            if region.is_fresh:
                words = np.frombuffer(region.array, "<u4", region.array.nbytes // 4)
                marks = np.frombuffer(self.of_arrays[region], np.uint32)[: len(words)]
                marks[words == POISON] = UNWRITTEN * 0x01010101
        return self.of_arrays[region]

    def view(self, access: Access) -> Array:
        """The marks of an access, row by row, to read or to change."""
        region, address, *shape = access
        if self[region] is None and isinstance(region, GlobalArray):
            self[region] = self._of_array(region)
        marks = np.frombuffer(self[region] or b"", BYTE)
        return rows(marks, (region, address - region.base, shape[0], shape[1], shape[2]), BYTE)

    def are_clean(self, accesses: tuple[Access, ...]) -> bool:
        # Every instruction comes through here. A bytearray is far quicker to slice than an array.
        for access in accesses:
            region, address, size, count, pitch = access
            if (marks := self[region]) is None:
                continue
            if pitch == size:
                if not marks.startswith(bytes(size * count), address - region.base):
                    return False
            elif self.view(access).any():
                return False
        return True

    def fill(self, accesses: tuple[Access, ...], mark: bytes) -> None:
        for access in accesses:
            region, address, size, count, pitch = access
            if (marks := self[region]) is None:
                continue
            if pitch == size:
                start = address - region.base
                marks[start : start + size * count] = mark * (size * count)
            else:
                self.view(access).fill(mark[0])
