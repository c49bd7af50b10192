"""What each transfer to or from global memory asks for, whenever it comes.

A transfer is cut into requests, one for each line of each row. Most are alike but for where they
start, so each kind is worked out once.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ascend_core.chips import Chip
from ascend_core.isa.vocabulary import BLOCK, Array, round_up
from ascend_core.machine.table import Table
from ascend_core.machine.trace import Call, Instruction, numbered
from ascend_core.timing.cache import Span, lines_of

Rows = tuple[int, int, int, int]  # as an Access has them, but from the transfer's first byte


@dataclass(slots=True, frozen=True)
class Transfer:
    size: int
    is_store: bool
    latency: float
    rate: float  # of its pipe, in bytes for each microsecond
    rate_from_hbm: float
    requests: int
    bypassing: int  # bytes that go past the L2
    # The lines that it looks up, from its first; and how many requests miss with each that does.
    lookups: tuple[tuple[tuple[Span, ...], float], ...]


class Transfers(NamedTuple):
    kind: Array  # for each instruction: its Transfer, or None
    at: list[int]  # where it starts, with all arrays end to end, each from the start of a line
    lines: int  # in all arrays


def list_transfers(table: Table, chip: Chip) -> Transfers:
    line_bytes, touches, regions = chip.line_bytes, table.touches, table.regions
    # An array may be overrun within its last block.
    sizes = np.array([round_up(r.end - r.start + BLOCK + 1, line_bytes) for r in regions], int)
    sizes *= table.is_global
    moved_by = np.cumsum(sizes) - sizes - np.array([each.start for each in regions], int)
    entries = np.flatnonzero(table.is_global[touches.region])[::-1]  # so that the first stays
    at = np.zeros(table.length, np.int64)
    at[touches.instruction[entries]] = touches.start[entries] + moved_by[touches.region[entries]]

    shape_of, shapes = numbered([_shape(each) for each in table.originals])
    codes, code_of = np.unique(shape_of[table.original] * line_bytes + at % line_bytes, False, True)
    kinds = np.full(len(codes), None, object)
    for number, code in enumerate(codes.tolist()):
        if shape := shapes[code // line_bytes]:
            kinds[number] = _transfer(chip, code % line_bytes, *shape)
    return Transfers(kinds[code_of], at.tolist(), int(sizes.sum()) // line_bytes)


def _shape(instruction: Instruction) -> tuple[Call, int, tuple[Rows, ...]] | None:
    if not instruction.transferred:
        return None
    accesses = instruction.reads if instruction.call.pipe == "MTE2" else instruction.writes
    first = accesses[0][1]
    rows = [(at - first, size, count, pitch) for _, at, size, count, pitch in accesses]
    return instruction.call, instruction.transferred, tuple(rows)


def _transfer(chip: Chip, offset: int, call: Call, size: int, parts: tuple[Rows, ...]) -> Transfer:
    requests, bypassing, lookups = 0, 0, []
    for start, row_bytes, rows, pitch in parts:
        line, within = divmod(offset + start, chip.line_bytes)
        asked, touched, owned, spans = lines_of(within, row_bytes, rows, pitch, chip.line_bytes)
        requests += asked
        if call.bypasses_l2:
            bypassing += rows * round_up(row_bytes, chip.smallest_piece_bytes)
        else:
            spans = tuple((line + first, count, step) for first, count, step in spans)
            lookups.append((spans, touched / owned))
    is_store = call.pipe != "MTE2"
    return Transfer(size, is_store, *chip.link(call.link), requests, bypassing, tuple(lookups))
