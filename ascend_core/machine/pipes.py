"""A core's pipes, and the flags that put their work in order.

Nothing here knows the time. It records which instruction waits for which, and holds back the
work of a pipe whose flag has not been set yet, so that values are computed in a possible order.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ascend_core.findings import KernelError, fatal
from ascend_core.isa.vocabulary import PIPES
from ascend_core.machine.trace import Call, Instruction, Place, Region, Wait

# A real pipe's queue is far shorter. When it is full, the scalar unit stops too.
MOST_HELD = 4096

Effect = Callable[..., object]
# Sees each instruction once it has taken effect, and how far a loop has moved it in global memory.
Watcher = Callable[[Instruction, int], None]


@dataclass(slots=True, eq=False)
class Pipe:
    name: str
    latest: Instruction
    waits: dict[str, Wait] = field(default_factory=dict)  # for its next instruction, by pipe
    blocked_at: tuple[Call, Flag] | None = None
    held: deque[Callable[[], None]] = field(default_factory=deque)


@dataclass(slots=True, eq=False)
class Flag:
    source: Pipe
    target: Pipe
    # For each set that no wait has taken yet: the instructions that must end before it fires.
    sets: deque[list[Instruction]] = field(default_factory=deque)

    @property
    def is_held(self) -> bool:
        """Whether a set has been issued, but is stuck behind a wait in its own pipe."""
        return any(isinstance(work, partial) and work.args == (self,) for work in self.source.held)


class Guard:
    """Stands by while values are computed. This one checks nothing; see checks/inspector.py."""

    has_overflowed = False

    def compute(
        self, instruction: Instruction, effect: Effect | None, operands: tuple[object, ...]
    ) -> None:
        if effect:
            effect(*operands)

    def handed_out_again(self, place: Place, buffer: Region) -> None:
        """AllocTensor has returned a buffer that was used before."""

    def overflowed(self, *_: object) -> None:
        """NumPy calls this when a result is too large for its type."""

    def note_overflow(self, instruction: Instruction, original: Instruction) -> None:
        """That was in this instruction, which may be a later round's copy of `original`."""

    def state(self) -> object:
        """It is the same after a round of a loop only if that round gave no cause for doubt."""

    def stays_clean(self, instruction: Instruction, step: int, rounds: int) -> bool:
        """Whether it reads no garbage in the next rounds, moving `step` through global memory."""
        return True

    def wrote_again(self, instruction: Instruction, step: int, rounds: int) -> None:
        """It has run in those rounds."""


class Pipeline:
    guard = Guard()
    watcher: Watcher | None = None
    recording: list[tuple[Effect | None, tuple[object, ...]]] | None = None  # a round of a loop

    def __init__(self, start: Instruction, trace: list[Instruction], compute_values: bool) -> None:
        self.place = start.place
        self.trace = trace
        self.compute_values = compute_values
        self.pipes = {name: Pipe(name, start) for name in PIPES}
        self.stuck: list[Pipe] = []  # the pipes that are blocked, in the order that they became so
        self.scalar = self.pipes["S"]
        self.issue_cycles = 0.0  # scalar work since the scalar unit's latest instruction
        self.issued: list[Instruction] = []  # in program order, held or not
        start.index = len(trace)
        trace.append(start)

    def flag(self, source: str, target: str) -> Flag:
        return Flag(self.pipes[source], self.pipes[target])

    def issue(
        self, instruction: Instruction, effect: Effect | None = None, *operands: object
    ) -> None:
        """Send an instruction to its pipe. `effect(*operands)` computes its values."""
        self.issued.append(instruction)
        pipe = self.pipes[instruction.call.pipe]
        if pipe.blocked_at:
            self._hold(pipe, partial(self._execute, pipe, instruction, effect, operands))
        else:
            self._execute(pipe, instruction, effect, operands)

    def _execute(
        self,
        pipe: Pipe,
        instruction: Instruction,
        effect: Effect | None,
        operands: tuple[object, ...],
    ) -> None:
        instruction.place = self.place
        instruction.index = len(self.trace)
        instruction.anchor = self.scalar.latest
        instruction.issue_cycles = self.issue_cycles
        if pipe.waits:
            instruction.waits += tuple(pipe.waits.values())
            pipe.waits = {}
        if pipe is self.scalar:
            self.issue_cycles = 0
        pipe.latest = instruction
        self.trace.append(instruction)
        if self.compute_values:
            self.guard.compute(instruction, effect, operands)
        if self.watcher:
            self.watcher(instruction, 0)
        if self.recording is not None:
            self.recording.append((effect, operands))

    def set_flag(self, flag: Flag) -> None:
        source, target = flag.source, flag.target
        if source.blocked_at:
            self._hold(source, partial(self.set_flag, flag))
            return
        earlier = [source.latest]
        if source.waits:
            for instruction, _ in source.waits.values():
                earlier.append(instruction)
        flag.sets.append(earlier)

        if target.blocked_at and target.blocked_at[1] is flag:
            call, target.blocked_at = target.blocked_at[0], None
            self.stuck.remove(target)
            self.wait_flag(call, flag)
            while target.held and not target.blocked_at:
                target.held.popleft()()

    def wait_flag(self, call: Call, flag: Flag) -> None:
        target = flag.target
        if target.blocked_at:
            self._hold(target, partial(self.wait_flag, call, flag))
        elif flag.sets:
            # A pipe's instructions end in order, so only its latest needs waiting for.
            for instruction in flag.sets.popleft():
                known = target.waits.get(instruction.call.pipe)
                if known is None or known[0].index < instruction.index:
                    target.waits[instruction.call.pipe] = (instruction, call)
        else:
            target.blocked_at = (call, flag)
            self.stuck.append(target)
            if target is self.scalar:
                raise self._deadlock()

    def after_held(self, pipe: str, work: Callable[[], None]) -> None:
        """Do `work` once the pipe has got through all that it has been given."""
        if self.pipes[pipe].blocked_at:
            self._hold(self.pipes[pipe], work)
        else:
            work()

    def order(self, call: Call, source: str, target: str) -> None:
        """Make `target` wait for everything that `source` has been given so far."""
        flag = self.flag(source, target)
        self.set_flag(flag)
        self.wait_flag(call, flag)

    def drain(self, call: Call) -> None:
        """Make the scalar unit wait until every pipe is idle."""
        if self.stuck:
            raise self._deadlock()
        for name, pipe in self.pipes.items():
            if pipe.latest.call.pipe == name:  # it has had work
                self.scalar.waits[name] = (pipe.latest, call)
        self.issue(Instruction(call))

    def _hold(self, pipe: Pipe, work: Callable[[], None]) -> None:
        pipe.held.append(work)
        if len(pipe.held) > MOST_HELD:
            raise self._deadlock()

    def _deadlock(self) -> KernelError:
        blocked = [pipe.blocked_at for pipe in self.stuck if pipe.blocked_at]
        # Blame a wait that nothing will ever answer; failing that, the first of a circle.
        call, flag = min(blocked, key=lambda wait: (wait[1].is_held, wait[0].name != "WaitFlag"))
        pipes = {"source": flag.source.name, "target": flag.target.name}
        if call.pipe != "S":  # an instruction waits by itself only for a unit flag
            return fatal("deadlock", call.site, f"unit_flag_stuck_{call.name}")
        if flag.is_held and (other := flag.source.blocked_at):
            return fatal("deadlock", call.site, "wait_circle", other=other[0].site.line, **pipes)
        return fatal("deadlock", call.site, "wait_never_set", **pipes)
