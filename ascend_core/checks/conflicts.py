"""Finds the accesses that follow each other on the same bytes, where at least one is a write.

Order is transitive. So it is enough to pair each read with the write before it and the write after
it, and two writes with no read between them: at most two pairs for each piece of an access.
"""

from collections.abc import Iterator
from math import inf

import numpy as np

from ascend_core.isa.vocabulary import Array, round_up
from ascend_core.machine.table import ranges
from ascend_core.machine.touches import Touches

MOST_AT_ONCE = 1 << 17  # rows or pieces; beyond this the addresses are taken half at a time

Pairs = tuple[Array, Array, Array]  # the earlier touch, the later, and an address that they share


def conflicts(touches: Touches, unit: int = 1) -> Iterator[Pairs]:
    """In batches, so that little memory is needed. A pair may come more than once.

    To touch one byte of an aligned `unit` of bytes is to touch them all.
    """
    return _between(touches, np.arange(len(touches.start)), unit, 0, 1 << 62)


def _between(touches: Touches, entries: Array, unit: int, low: int, high: int) -> Iterator[Pairs]:
    start, end = touches.start, touches.end
    inside = (start < high) & (end > low)
    if not touches.writes[inside].any():
        return
    touches, entries = touches.only(inside), entries[inside]
    low = max(low, int(touches.start.min()) // unit * unit)
    high = min(high, round_up(int(end[inside].max()), unit))

    # Halving stops paying once there are few pieces for each access.
    most = max(MOST_AT_ONCE, 2 * len(entries)) if high - low > unit else inf
    if pieces := _pieces(touches, unit, low, high, most):
        touch, address = pieces
        earlier, later = _neighbours(address, touches.writes[touch])
        yield entries[touch[earlier]], entries[touch[later]], address[later]
    else:
        middle = (low + high) // 2 // unit * unit
        yield from _between(touches, entries, unit, low, middle)
        yield from _between(touches, entries, unit, middle, high)


def _pieces(
    touches: Touches, unit: int, low: int, high: int, most: float
) -> tuple[Array, Array] | None:
    """Cut the addresses wherever a row starts or ends, so that each row covers whole pieces.

    Returns each piece of each row, by address and then by time: its touch and its address.
    """
    start, pitch = touches.start, touches.pitch
    first_row = np.maximum((low - start - touches.row_bytes) // pitch + 1, 0)
    rows = np.minimum(-((start - high) // pitch), touches.rows) - first_row
    if rows.sum() > most:
        return None
    touch, row = ranges(first_row, rows)
    starts = start[touch] + row * pitch[touch]
    ends = starts + touches.row_bytes[touch]
    bounds = np.clip([starts // unit * unit, -(-ends // unit) * unit], low, high)
    cuts, places = np.unique(bounds, return_inverse=True)
    first_piece, last_piece = places.reshape(2, -1)
    if (last_piece - first_piece).sum() > most:
        return None
    row, piece = ranges(first_piece, last_piece - first_piece)
    by_piece = np.argsort(piece, kind="stable")
    return touch[row[by_piece]], cuts[piece[by_piece]]


def _neighbours(piece: Array, writes: Array) -> tuple[Array, Array]:
    """The pairs of places to compare, in a list that is sorted by piece and then by time."""
    every_write, reads = np.flatnonzero(writes), np.flatnonzero(~writes)
    writes_before = np.cumsum(writes)[reads]
    has_earlier, has_later = writes_before > 0, writes_before < len(every_write)
    rewrites = np.flatnonzero(writes[:-1] & writes[1:])
    earlier = [every_write[writes_before[has_earlier] - 1], reads[has_later], rewrites]
    later = [reads[has_earlier], every_write[writes_before[has_later]], rewrites + 1]
    first, second = np.concatenate(earlier), np.concatenate(later)
    same_piece = piece[first] == piece[second]
    return first[same_piece], second[same_piece]
