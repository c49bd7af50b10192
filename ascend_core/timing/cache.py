"""The L2 cache: which lines of global memory it holds, and which it has yet to write back.

It starts empty, and drops the line that was used longest ago.
"""

from collections import deque
from functools import lru_cache

import numpy as np

from ascend_core.machine.lanes import as_rows

Span = tuple[int, int, int]  # evenly spaced lines: the first, how many, and the step


@lru_cache(maxsize=4096)
def lines_of(
    offset: int, row_bytes: int, rows: int, pitch: int, line_bytes: int
) -> tuple[int, int, int, tuple[Span, ...]]:
    """For rows that start `offset` bytes into line 0: how many requests they make, how many lines
    they touch, how many of those they own, and which.

    Neighbouring tiles share the line between them, and each pays for it. But only its owner, the
    tile in which it starts, looks it up. A row in which no line starts owns the one that it is in.
    """
    touched: list[int] = []
    owned: set[int] = set()
    for start in (offset + row * pitch for row in range(rows)):
        last = (start + row_bytes - 1) // line_bytes
        touched += range(start // line_bytes, last + 1)
        owned.update(range(min(-(-start // line_bytes), last), last + 1))
    spans: list[Span] = []
    for first, length, count, step in as_rows(np.array(list(owned)), 1, pitch // line_bytes):
        if count > length:
            spans += [(first + n, count, step) for n in range(length)]
        else:
            spans += [(first + n * step, length, 1) for n in range(count)]
    return len(touched), len(set(touched)), len(owned), tuple(spans)


class Cache:
    def __init__(self, capacity: int, lines: int) -> None:
        """It can hold `capacity` of global memory's `lines`."""
        self.room = capacity
        self._can_fill = lines > capacity
        self._latest = [0] * lines  # the number of each line's latest use, or 0 if it is not held
        self._dirty = bytearray(lines)  # whether it is newer here than in HBM
        self._uses: deque[tuple[int, slice]] = deque()  # oldest first
        self._use = 0

    def use(self, line: int, spans: tuple[Span, ...], writes: bool) -> int:
        """Hold some lines, counted from `line`. Returns how many of them were not held before."""
        latest, missing = self._latest, 0
        self._use = use = self._use + 1
        for first, count, step in spans:
            lines = slice(line + first, line + first + count * step, step)
            missing += latest[lines].count(0)
            latest[lines] = [use] * count
            if self._can_fill:
                self._uses.append((use, lines))
                if writes:
                    self._dirty[lines] = b"\1" * count
        self.room -= missing
        return missing

    def make_room(self) -> int:
        """Drop the oldest lines until the rest fit. Returns how many must be written back."""
        latest, dirty, written_back = self._latest, self._dirty, 0
        while self.room < 0:
            use, lines = self._uses.popleft()
            uses = latest[lines]
            unused = uses.count(use)  # the others have been used again since
            self.room += unused
            if unused == len(uses):
                written_back += dirty[lines].count(1)
                latest[lines], dirty[lines] = [0] * unused, bytes(unused)
            elif unused:
                for line in range(lines.start, lines.stop, lines.step):
                    if latest[line] == use:
                        written_back += dirty[line]
                        latest[line] = dirty[line] = 0
        return written_back
