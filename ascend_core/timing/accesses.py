"""A trace's reads and writes as columns, one row for each: what `Run.accesses` shows."""

import numpy as np

from ascend_core.isa.vocabulary import DTYPES, Array
from ascend_core.machine.table import Table
from ascend_core.machine.trace import Call, Instruction

FIRST_VALUES = 4


class FirstValues:
    """The start of what each instruction wrote, kept before a later one overwrites it."""

    def __init__(self, memory: Array) -> None:
        self.memory = memory.data
        self.written: list[bytes] = []  # by each instruction that writes, in the trace's order

    def note(self, instruction: Instruction, moved: int) -> None:
        if instruction.writes:
            region, address, row_bytes, _, _ = instruction.writes[0]
            if region.memory == "GM":
                address += moved
            size = FIRST_VALUES * DTYPES[_written_type(instruction.call)].itemsize
            self.written.append(self.memory[address : address + min(row_bytes, size)].tobytes())


def _written_type(call: Call) -> str:
    return call.other_type_name if call.name.startswith("Compare") else call.type_name


def list_accesses(table: Table, rows: Array, written: list[bytes]) -> dict[str, Array]:
    """In the timeline's order, with an instruction's reads before its writes."""
    touches, regions = table.touches, table.regions
    values = np.full(len(touches.start), b"", object)
    writes = np.flatnonzero(touches.writes)
    firsts = writes[np.diff(touches.instruction[writes], prepend=-1) > 0]
    values[firsts[: len(written)]] = np.array(written, object)  # a stopped run may lack its last
    types = np.array([_written_type(call) for call in table.calls], object)
    return {
        "row": rows[touches.instruction],
        "writes": touches.writes,
        "memory": np.array([each.memory for each in regions], object)[touches.region],
        "tensor": np.array([each.name for each in regions], object)[touches.region],
        "buffer": np.array([each.number for each in regions], np.int32)[touches.region],
        "offset": touches.start - np.array([each.start for each in regions], int)[touches.region],
        "row_bytes": touches.row_bytes,
        "rows": touches.rows,
        "pitch": touches.pitch,
        "type": types[table.call[touches.instruction]],
        "values": values,
    }
