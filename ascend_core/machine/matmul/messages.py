"""In a mixed kernel, a Vector core's Matmul calls are messages to its Cube core, which serves them.

The two share only global memory, so a matrix in the UB passes through an area there.
"""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from ascend_core.findings import fatal
from ascend_core.isa.forms import Form
from ascend_core.isa.vocabulary import BLOCK, CUBE, VECTOR
from ascend_core.limits import KIB
from ascend_core.machine import copies
from ascend_core.machine.core import Core
from ascend_core.machine.cross_core import wait_for
from ascend_core.machine.library.steps import step_call
from ascend_core.machine.matmul.engine import Engine
from ascend_core.machine.matmul.job import NO_REPLY, NZ, ONE_REPLY, REPLY_TO_EACH, Job
from ascend_core.machine.memory import LIBRARY_BASE, LIBRARY_BYTES, GlobalArray
from ascend_core.machine.sandbox import BlockedError
from ascend_core.machine.signals import Member
from ascend_core.machine.strides import region_in
from ascend_core.machine.trace import Call, Instruction, Region, on_pipe

AREAS_BYTES = 4 * 192 * KIB  # of one Vector core: as in include/asc/matmul_job.h
DOORBELL = "Matmul"


@dataclass(eq=False)
class Message:
    sender: Member
    sent: Instruction
    call: Call
    job: Job | None  # None: the sender has ended
    regions: dict[int, Region] = field(default_factory=dict)


@dataclass(eq=False)
class Server:
    """A Cube core's side of it."""

    inbox: deque[Message] = field(default_factory=deque)
    ended: int = 0  # of its Vector cores
    held_for: Member | None = None  # whose result waits in L0C for GetTensorC


def _server(core: Core) -> Server:
    server = core.machine.services.setdefault(core.place.group, Server())
    assert isinstance(server, Server)
    return server


def open_areas(core: Core, call: Call) -> int:
    start = LIBRARY_BASE + core.place.block * AREAS_BYTES
    if start + AREAS_BYTES > LIBRARY_BASE + LIBRARY_BYTES:
        most = LIBRARY_BYTES // AREAS_BYTES
        raise fatal("limit", call.site, "matmul_blocks", most=most)
    array = np.broadcast_to(np.uint8(0), AREAS_BYTES)  # only its size is used
    region = GlobalArray("Matmul workspace", "GM", start, start + AREAS_BYTES, start, array=array)
    core.regions[start] = region
    return start


def post(core: Core, call: Call, job: Job | None) -> None:
    """As on a device, the message leaves by MTE3, behind whatever the core has stored."""
    matrices = (job.a, job.b, job.c, job.bias, job.scales) if job else ()
    regions = {each.key: core.region(call, each.key) for each in matrices if each.key}
    core.issue_cycles += core.chip.call_cycles
    sent = Instruction(on_pipe(call, "MTE3"))
    core.issue(sent)

    def arrive() -> None:
        _server(core).inbox.append(Message(core.member, sent, call, job, regions))
        cube = (CUBE, core.place.group)
        core.machine.signals.send(DOORBELL, (core.member,), (cube,), core.member, sent)

    core.after_held("MTE3", arrive)


def serve(core: Core, call: Call, engine: Engine) -> None:
    """Until its Vector cores have ended. When it has to wait, this call is replayed later."""
    server = _server(core)
    while server.ended < core.machine.unit.count(VECTOR):
        core.machine.signals.counter(DOORBELL, core.member).clear()
        message = next(
            (each for each in server.inbox if server.held_for in (None, each.sender)), None
        )
        if message is None:
            core.awaits = (call, DOORBELL)
            raise BlockedError
        core.awaits = None
        server.inbox.remove(message)
        core.issue(Instruction(message.call, waits=((message.sent, message.call),)))
        job = message.job
        server.held_for = message.sender if job and not job.outputs else None
        server.ended += job is None
        if job:
            _answer(core, engine, message, job)


def _answer(core: Core, engine: Engine, message: Message, job: Job) -> None:
    def reply(when: int) -> None:
        if job.replies == when != NO_REPLY:
            done = Instruction(on_pipe(message.call, "FIX" if job.outputs else "M"))
            core.issue(done)
            flag = f"{DOORBELL} {job.owner}"
            core.machine.signals.send(flag, (core.member,), (message.sender,), core.member, done)

    core.regions |= message.regions
    engine.run(message.call, job, message.sender, lambda: reply(REPLY_TO_EACH))
    reply(ONE_REPLY)


def wait(core: Core, call: Call, owner: int) -> None:
    if core.unit != CUBE:
        wait_for(core, call, f"{DOORBELL} {owner}")


def copy(core: Core, call: Call, src: int, src_key: int, *words: int) -> None:
    """A matrix out of the UB, given where to and its size; or a part of C into it, given a job."""
    size, types = call.dtype.itemsize, (call.type_name, call.type_name)
    if len(words) == 3:
        region_in(core, call, src_key, "matrix", "UB")
        step = step_call("DataCopyPad", Form.STORE_PADDED, types, call.site, "Matmul")
        for pipe in ("V", "MTE2", "MTE3"):
            core.order(call, pipe, "MTE3")
        copies.store_padded(core, step, words[0], words[1], src, src_key, 1, words[2] * size, 0, 0)
        for pipe in ("V", "MTE2"):
            core.order(call, "MTE3", pipe)
        return

    job = Job.of(words)
    region_in(core, call, job.c.key, "C", "UB")
    step = step_call("DataCopyPad", Form.LOAD_PADDED, types, call.site, "Matmul")
    offset, rows, length, gap = _rows_of_result(call, job)
    for pipe in ("V", "MTE2", "MTE3"):
        core.order(call, pipe, "MTE2")
    tensors = job.c.address + offset * size, job.c.key, src, src_key
    copies.load_padded(core, step, *tensors, rows, length * size, 0, gap, 0, 0, 0, 0)
    for pipe in ("V", "MTE3"):
        core.order(call, "MTE2", pipe)


def _rows_of_result(call: Call, job: Job) -> tuple[int, int, int, int]:
    """Where it starts in the UB's tensor, its rows, their length, and the blocks between them."""
    size, is_nz = call.dtype.itemsize, job.c.format == NZ
    if not job.tiles:  # all of C
        columns = job.written_columns(job.n, size)
        return 0, 1, job.m * columns if is_nz else (job.m - 1) * job.c.pitch + columns, 0
    tile = job.tile(job.first)
    columns = job.written_columns(tile.columns, size)
    if job.is_sequential or (tile.rows, columns) == (job.m, job.c.pitch):
        return 0, 1, (-(-tile.rows // 16) * 16 if is_nz else tile.rows) * columns, 0
    if is_nz or job.c.pitch * size % BLOCK:
        raise fatal("unsupported", call.site, "unsupported_name", name="GetTensorC(unaligned rows)")
    gap = (job.c.pitch - columns) * size // BLOCK
    return tile.row * job.c.pitch + tile.column, tile.rows, columns, gap
