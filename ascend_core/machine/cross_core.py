"""CrossCoreSetFlag, CrossCoreWaitFlag and SyncAll."""

from functools import lru_cache, partial

from ascend_core.chips import ASCEND_310B, ATLAS_A2
from ascend_core.findings import KernelError, error, fatal, warning
from ascend_core.isa.vocabulary import BLOCK, CUBE, MIXED, PIPES, VECTOR
from ascend_core.machine.core import Core, Machine
from ascend_core.machine.ranges import check_range
from ascend_core.machine.sandbox import BlockedError
from ascend_core.machine.signals import FlagId, Handshake, Member, Members
from ascend_core.machine.trace import Call, Instruction, on_pipe

FLAG_IDS = 16  # a larger id loses its upper bits
ALL_OF_A_KIND, VECTORS_OF_A_BLOCK, CUBE_AND_ITS_VECTORS = range(3)  # the modes
SYNC_ALL = "SyncAll"


@lru_cache(maxsize=256)
def _members(unit: str, first: int, count: int) -> Members:
    return tuple((unit, block) for block in range(first, first + count))


def all_of_kind(core: Core, unit: str) -> Members:
    launch = core.machine.unit
    return _members(unit, 0, launch.blocks * launch.count(unit))


def _in_its_block(core: Core, unit: str) -> Members:
    count = core.machine.unit.count(unit)
    return _members(unit, core.place.group * count, count)


def _partners(core: Core) -> Members:
    return _in_its_block(core, VECTOR if core.place.unit == CUBE else CUBE)


def _check_can_signal(core: Core, call: Call) -> None:
    if core.chip.architecture != ATLAS_A2:
        raise fatal("compile", call.site, "not_on_chip", name=call.name, chip=core.chip.name)
    kernel_type = core.machine.unit.kernel_type
    if call.name == SYNC_ALL and core.machine.sandbox.entry.kernel_type == "AIV_ONLY":
        core.machine.report.add(warning("deadlock", call.site, "sync_all_on_vector"))
    elif kernel_type and not kernel_type.startswith("MIX"):
        raise fatal("deadlock", call.site, "cannot_signal", name=call.name, type=kernel_type)


def set_flag(core: Core, call: Call, mode: int, pipe: int, flag: int) -> None:
    _check_can_signal(core, call)
    unit = core.place.unit
    if mode == ALL_OF_A_KIND:
        senders = receivers = all_of_kind(core, unit)
    elif core.machine.unit.name != MIXED or (mode, unit) == (VECTORS_OF_A_BLOCK, CUBE):
        raise fatal("bad-argument", call.site, "signal_mode", mode=mode)
    else:
        senders = _in_its_block(core, unit)
        receivers = senders if mode == VECTORS_OF_A_BLOCK else _partners(core)
    core.issue_cycles += core.chip.call_cycles
    sent = Instruction(on_pipe(call, PIPES[pipe]))
    core.issue(sent)
    send = core.machine.signals.send
    core.after_held(
        PIPES[pipe], partial(send, flag % FLAG_IDS, senders, receivers, core.member, sent)
    )


def wait_flag(core: Core, call: Call, flag: int) -> None:
    _check_can_signal(core, call)
    wait_for(core, call, flag % FLAG_IDS)


def wait_for(core: Core, call: Call, flag: FlagId) -> None:
    """If this raises BlockedError, the same call is replayed again once the flag has come."""
    counter = core.machine.signals.counter(flag, core.member)
    if not counter:
        core.awaits = (call, flag)
        raise BlockedError
    core.awaits = None
    core.issue_cycles += core.chip.call_cycles
    core.issue(Instruction(call, waits=tuple((sent, call) for sent in counter.popleft())))


def sync_all(core: Core, call: Call, vectors_only: int, *workspaces: int) -> None:
    if core.awaits is None:  # else it has arrived already, and was stopped
        members = all_of_kind(core, core.place.unit)
        if workspaces:
            members = members[: _check_workspaces(core, call, len(members), *workspaces)]
        else:
            _check_can_signal(core, call)
        if not vectors_only:
            if core.machine.unit.name != MIXED:
                raise fatal("deadlock", call.site, "no_other_unit")
            members = all_of_kind(core, CUBE) + all_of_kind(core, VECTOR)
        if core.member not in members:
            raise fatal(
                "bad-argument",
                call.site,
                "not_a_used_core",
                block=core.place.block,
                used=len(members),
            )
        core.drain(call)
        core.machine.signals.send(SYNC_ALL, members, members, core.member, core.scalar.latest)
    wait_for(core, call, SYNC_ALL)


def _check_workspaces(core: Core, call: Call, cores: int, *words: int) -> int:
    """The form that polls memory. Returns how many cores take part."""
    shared, shared_key, own, own_key, used = words
    if core.chip.architecture == ASCEND_310B:
        raise fatal("compile", call.site, "not_on_chip", name=call.name, chip=core.chip.name)
    check_range(call, "usedCores", used, cores)
    size = (used or cores) * BLOCK
    core.span(call, shared, shared_key, size, 1)
    core.span(call, own, own_key, size)
    return used or cores


def can_go_on(core: Core) -> bool:
    return bool(core.awaits and core.machine.signals.counter(core.awaits[1], core.member))


def deadlock(machine: Machine, stopped: list[Core], started: set[Member]) -> KernelError:
    """Blame a wait for a core that has ended; failing that, for one that has yet to start."""
    stuck = {core.member: (core, *core.awaits) for core in stopped if core.awaits}
    waits = []
    for core, call, flag in stuck.values():
        usual = _partners(core) if core.place.unit else all_of_kind(core, "")
        usual = (flag.sender,) if isinstance(flag, Handshake) else usual
        for other in machine.signals.awaited(flag, core.member) or usual:
            state = "stuck" if other in stuck else "ended" if other in started else "not_started"
            waits.append((state, other == core.member, core, call, other))
    state, _, core, call, other = min(waits, key=lambda wait: wait[:2])
    one_kind = machine.unit.name or VECTOR
    return fatal(
        "deadlock",
        call.site,
        f"other_core_{state}",
        name=call.name,
        unit=core.place.unit or one_kind,
        block=core.place.block,
        other_unit=other[0] or one_kind,
        other_block=other[1],
        line=stuck[other][1].site.line if other in stuck else 0,
        most=machine.unit.blocks_at_once,
    )


def report_flags_left_set(machine: Machine) -> None:
    for flag, sent in machine.signals.left_set():
        if isinstance(flag, int):  # the others are the library's own
            machine.report.add(error("unpaired-flag", sent.call.site, "signal_left_set", id=flag))


HANDLERS = {"CrossCoreSetFlag": set_flag, "CrossCoreWaitFlag": wait_flag, "SyncAll": sync_all}
