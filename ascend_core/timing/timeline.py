"""A scheduled trace as columns, one row per instruction: what `Run.instructions` shows."""

from typing import NamedTuple

import numpy as np

from ascend_core.chips import Chip
from ascend_core.isa.vocabulary import Array
from ascend_core.machine.table import NONE, Table
from ascend_core.timing.schedule import schedule
from ascend_core.timing.tiles import number_tiles

ISSUE = "(issue)"  # the scalar unit, preparing and sending the instruction in the next row


class Timeline(NamedTuple):
    columns: dict[str, Array]
    rows: Array  # for each instruction of the trace, its row in the columns
    shared_busy_us: dict[str, float]  # how long each shared memory was busy


def timeline(table: Table, chip: Chip) -> Timeline:
    times, issuing = schedule(table, chip), _issuing(table) / chip.clock_mhz
    has_issue = issuing > 0
    rows = np.cumsum(1 + has_issue) - 1
    instruction, issues = np.repeat(np.arange(table.length), 1 + has_issue), rows[has_issue] - 1
    call, place = table.call[instruction], table.place[instruction]

    def spread(column: Array, for_issues: object = 0) -> Array:
        values = column[instruction]
        values[issues] = for_issues
        return values

    def of_calls(name: str, for_issues: str, which: Array = table.call) -> Array:
        return np.asarray(np.append(table.of_calls(name), for_issues)[spread(which, NONE)])

    has_data = np.bincount(table.touches.instruction, minlength=table.length) > 0
    lines = table.of_calls("site.line", int)
    columns: dict[str, Array] = {
        "core": np.array([each.core for each in table.places], np.int32)[place],
        "pipe": of_calls("pipe", "S"),
        "name": of_calls("name", ISSUE),
        "line": lines[call],
        "start_us": spread(times.start, (times.issued - issuing)[has_issue]),
        "end_us": spread(times.end, times.issued[has_issue]),
        "file": table.of_calls("site.file")[call],
        "block": np.array([each.block for each in table.places], np.int32)[place],
        "unit": np.array([each.unit for each in table.places], object)[place],
        "tile": np.array(number_tiles(table), np.int32)[instruction],
        "bytes": spread(table.transferred),
        "operations": spread(table.operations),
        "type": of_calls("data_type", "", np.where(has_data, table.call, NONE)),
        "latency_us": spread(times.works_from - times.start),
        "shared_us": spread(times.shared),
        "wait_us": spread(times.start - times.idle_from),
        "waited_for": spread(np.append(rows[table.waits.other], NONE)[times.cause], NONE),
        "wait_line": spread(np.append(lines[table.waits.call], 0)[times.cause]),
    }
    return Timeline(columns, rows, times.shared_busy_us)


def _issuing(table: Table) -> Array:
    """The cycles that the scalar unit spends on getting each instruction ready."""
    order = table.by_place
    cycles = table.issue_cycles[order]
    # The count of issue cycles starts again after each of the scalar unit's own instructions.
    restarts = np.roll(table.pipe[order] == table.pipes.index("S"), 1) | (cycles == 0)
    issuing = np.empty(table.length)
    issuing[order] = np.where(restarts, cycles, np.diff(cycles, prepend=0))
    return issuing
