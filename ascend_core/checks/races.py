"""Races: two accesses to the same bytes, one of them a write, with nothing to keep them in order.

Values are computed in one possible order, so such a kernel can come out right here by luck.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ascend_core.checks.atomics import ATOMICS, conflicts_with_atomics
from ascend_core.checks.conflicts import Pairs
from ascend_core.checks.order import Order
from ascend_core.checks.shortcuts import repeats_in_order, written_once
from ascend_core.findings import Finding, error
from ascend_core.isa.fractals import RESULT_FRACTAL
from ascend_core.isa.vocabulary import Array
from ascend_core.machine.memory import GlobalArray
from ascend_core.machine.table import Table
from ascend_core.machine.touches import Touches
from ascend_core.machine.trace import Instruction, Region

CACHE_LINE = 64  # bytes: a scalar store to global memory is written back with all of its line
LARGE_SUM = 10 * RESULT_FRACTAL  # the hardware keeps the next Mmad behind one with such a result
CORE_STEP = 1 << 32  # added to on-chip addresses, to tell one core's memories from the next's


class Race(NamedTuple):
    """The first race between two calls."""

    first: Instruction
    second: Instruction
    first_writes: bool
    second_writes: bool
    region: Region
    shared: range  # offsets in the region, from the first byte that both reach to the last
    times: int  # how many instructions of the second call race with the first call


def find_races(table: Table, touches: Touches) -> Iterator[Finding]:
    named: set[tuple[object, ...]] = set()
    on_bytes, on_lines = racing_pairs(table, touches)
    for pairs, describe in ((on_bytes, _describe), (on_lines, _describe_shared_line)):
        for race in _one_for_each_two_calls(table, touches, pairs):
            # One missing flag can leave several lines unordered. Name only the first two.
            first, second = race.first.call, race.second.call
            on_one_core = race.first.place is race.second.place
            gap = (first.pipe, second.pipe, race.first_writes) if on_one_core else race.region
            sides = {(gap, first.site), (gap, second.site)}
            if not sides & named:
                finding = describe(race)
                finding.count, finding.rows = race.times, (race.first.index, race.second.index)
                yield finding
            named |= sides


def racing_pairs(table: Table, touches: Touches) -> tuple[Pairs, Pairs]:
    """Races for the same bytes, and scalar stores that race for one cache line."""
    order, instruction = Order(table), touches.instruction
    is_global = table.is_global[touches.region]
    is_written = (np.bincount(touches.region, touches.writes) > 0)[touches.region]
    by_scalar, by_cube = order.is_on("S")[instruction], order.is_on("M")[instruction]
    is_large_sum = by_cube & touches.writes & (touches.row_bytes >= LARGE_SUM)
    apart = np.where(is_global, 0, (order.core[instruction] + 1) * CORE_STEP)
    placed = touches._replace(start=touches.start + apart)

    call = table.call[instruction]
    atomic = np.array([ATOMICS.index(each.atomic) for each in table.calls])[call] * is_global
    is_cached = (table.of_calls("name") != "WriteGmByPassDCache")[call]

    def unordered(chosen: Array, unit: int) -> Pairs:
        found = [np.empty((3, 0), np.int64)]
        for earlier, later, address in conflicts_with_atomics(placed, chosen, atomic, unit):
            first, second = instruction[earlier], instruction[later]
            is_safe = (first == second) | order.ends_before(first, second)
            is_safe |= is_large_sum[earlier] & by_cube[later]
            pairs = np.array([earlier[~is_safe], later[~is_safe], address[~is_safe] % CORE_STEP])
            found.append(pairs[:, np.unique(pairs[1] * len(chosen) + pairs[0], True)[1]])
        pairs = np.concatenate(found, axis=1)
        earlier, later, address = pairs[:, np.argsort(pairs[1], kind="stable")]
        return earlier, later, address

    implied = repeats_in_order(touches, order.is_on("V")[instruction])
    implied |= written_once(touches, table.regions)
    # On the chip, the vendor's compiler orders the scalar unit against every other pipe.
    return (
        unordered(np.where(is_global, is_written, ~by_scalar) & ~implied, 1),
        unordered(is_global & by_scalar & is_cached & touches.writes, CACHE_LINE),
    )


def _one_for_each_two_calls(table: Table, touches: Touches, pairs: Pairs) -> Iterator[Race]:
    earlier, later, address = pairs
    if not len(later):
        return
    side = 2 * table.call[touches.instruction] + touches.writes
    _, firsts, sort = np.unique(side[earlier] * (side.max() + 1) + side[later], True, True)
    times = np.bincount(np.unique(sort * table.length + touches.instruction[later]) // table.length)
    for entry, count in sorted(zip(firsts.tolist(), times.tolist(), strict=True)):
        both = touches.only(np.array([earlier[entry], later[entry]]))
        first, second = (replace(table.trace[n], index=n) for n in both.instruction.tolist())
        first_writes, second_writes = both.writes.tolist()
        region = table.regions[both.region[1]]
        shared = range(address[entry] - region.start, both.end.min() - region.start)
        yield Race(first, second, first_writes, second_writes, region, shared, count)


def _describe(race: Race) -> Finding:
    first, second, region = race.first, race.second, race.region
    size = region.array.itemsize if isinstance(region, GlobalArray) else 1
    where = {"first": race.shared.start // size, "last": (race.shared.stop - 1) // size}
    if first.place is not second.place:
        if race.first_writes and race.second_writes:
            return _race(second, first, "race_two_writers", region, **where)
        reader, writer = (first, second) if race.second_writes else (second, first)
        if reader.call.written_name == "ReadGmByPassDCache":  # the way to wait for a flag in memory
            return error("unsupported", reader.call.site, "polling", tensor=region.name)
        return _race(reader, writer, "race_between_cores", region, **where)

    if first.call.pipe == second.call.pipe:
        phrase = "race_small_sum" if second.call.pipe == "M" else "race_in_one_pipe"
    elif region.memory == "GM":
        phrase = "race_through_global"
    elif race.second_writes:
        phrase = "race_rewrite" if race.first_writes else "race_overwrite"
    else:
        phrase = "race_read"
    return _race(second, first, phrase, region, **where)


def _describe_shared_line(race: Race) -> Finding:
    line = {"first": race.shared.start, "last": race.shared.start + CACHE_LINE - 1}
    return _race(race.second, race.first, "race_cache_line", race.region, **line)


def _race(
    here: Instruction, there: Instruction, phrase: str, region: Region, **where: int
) -> Finding:
    is_mixed = here.place.unit != there.place.unit
    return error(
        "race",
        here.call.site,
        phrase,
        name=here.call.written_name,
        pipe=here.call.pipe,
        block=f"{here.place.block} ({here.place.unit})" if is_mixed else here.place.block,
        other=there.call.site,
        other_name=there.call.written_name,
        other_pipe=there.call.pipe,
        other_block=f"{there.place.block} ({there.place.unit})" if is_mixed else there.place.block,
        tensor=region.name,
        **where,
    )
