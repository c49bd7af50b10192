"""Hints for a kernel that is right but slow. Each needs its cause to take much of the run."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ascend_core.findings import Finding, Site, hint
from ascend_core.isa.vocabulary import Array
from ascend_core.machine.buffers import QueueBuffer
from ascend_core.machine.core import Machine
from ascend_core.machine.trace import Region
from ascend_core.run import Run

MOST, MUCH = 0.5, 0.25  # of the run's time
OFTEN = 8  # times on each core: a loop, not a one-off
TINY_COPY_BYTES = 1024
LARGE_COPY_BYTES = 16 * 1024  # what the vendor's guide asks for


def find_hints(run: Run, machine: Machine, regions: list[Region]) -> Iterator[Finding]:
    """When the scalar unit is the bottleneck, nothing else is worth a word."""
    if scalar := [*_printing(run), *_scalar_loop(run, machine)]:
        yield from scalar
        return
    yield from _tiny_copies(run)
    yield from _uneven_cores(run, machine)
    yield from _idle_buffers(run, [each for each in regions if isinstance(each, QueueBuffer)])


def _durations(run: Run, chosen: Array) -> Array:
    return np.asarray(run.columns["end_us"][chosen] - run.columns["start_us"][chosen])


def _share(run: Run, chosen: Array) -> float:
    """Of the run's time, on the core where these rows take longest."""
    totals = np.bincount(run.columns["core"][chosen], _durations(run, chosen), minlength=1)
    return float(totals.max()) / run.time_us


def _costliest(run: Run, chosen: Array) -> Site:
    files, lines = run.columns["file"][chosen], run.columns["line"][chosen]
    line = int(np.bincount(lines, _durations(run, chosen)).argmax())
    return Site(files[np.argmax(lines == line)], line)


def _printing(run: Run) -> Iterator[Finding]:
    prints = run.columns["name"] == "printf"
    if (share := _share(run, prints)) > MOST:
        site = _costliest(run, prints)
        here = prints & (run.columns["line"] == site.line)
        if np.bincount(run.columns["block"][here]).max() >= OFTEN:
            yield hint("slow", site, "slow_printf", share=share, times=int(here.sum()))


def _scalar_loop(run: Run, machine: Machine) -> Iterator[Finding]:
    names = run.columns["name"]
    single = (names == "GetValue") | (names == "SetValue")
    if (share := _share(run, single)) > MOST:
        # One value for each vector instruction, such as a row's factor, is no loop over elements.
        walks = [each for each in machine.trace if each.call.pipe == "S"]
        elements = sum(access[3] for each in walks for access in each.reads + each.writes)
        if elements >= OFTEN * max(int(np.sum(run.columns["pipe"] == "V")), OFTEN * run.cores):
            yield hint("slow", _costliest(run, single), "slow_scalar_loop", share=share)


def _tiny_copies(run: Run) -> Iterator[Finding]:
    sizes = run.columns["bytes"]
    tiny = (sizes > 0) & (sizes <= TINY_COPY_BYTES)
    if tiny.sum() < OFTEN * run.cores:
        return
    pipe = Counter(run.columns["pipe"][tiny].tolist()).most_common(1)[0][0]
    tiny &= run.columns["pipe"] == pipe
    site = _costliest(run, tiny)
    here = tiny & (run.columns["line"] == site.line)
    if (share := _share(run, tiny)) > MOST and here.sum() >= OFTEN * run.cores:
        numbers = {"times": int(tiny.sum()), "size": round(sizes[tiny].mean()), "share": share}
        yield hint("slow", site, "slow_tiny_copies", pipe=pipe, **numbers)


def _uneven_cores(run: Run, machine: Machine) -> Iterator[Finding]:
    columns, unit = run.columns, machine.unit
    if run.cores == 1 or run.unit == "Mixed":  # two kinds of core have different jobs
        return
    ends = np.zeros(run.cores)
    np.maximum.at(ends, columns["core"], columns["end_us"])
    moved = np.bincount(columns["core"], columns["bytes"])
    idle = 1 - float(ends.mean()) / run.time_us
    # Cores with equal work also end apart, because they start apart and queue for memory.
    if idle > MUCH and moved.mean() < (1 - MUCH) * moved.max():
        site, last_round = machine.sandbox.entry.site, unit.blocks % run.cores
        if last_round:
            counts = {"blocks": unit.blocks, "cores": run.cores, "last": last_round}
            yield hint("slow", site, "slow_last_round", idle=idle, **counts)
        else:
            busiest = {"core": int(moved.argmax()), "ratio": float(moved.max() / moved.mean())}
            yield hint("slow", site, "slow_uneven_cores", idle=idle, **busiest)


def _idle_buffers(run: Run, used: list[QueueBuffer]) -> Iterator[Finding]:
    """Double buffering that was asked for, and cannot happen."""
    columns, queues = run.columns, [buffer.queue for buffer in used]
    busy = [share for pipe, share in run.busy.items() if pipe != "S"]
    if sum(busy) > 1 or sum(busy) - max(busy, default=0) < MUCH:
        return  # the pipes do overlap, or there is little for overlap to hide
    site_of = {allocation.name: allocation.site for allocation in run.allocations}
    tiles = int(columns["tile"].max()) + 1  # of the core that has most
    doubled = [queue for queue in queues if queue.count > 1 and queue.name in site_of]
    deep = [queue for queue in queues if queue.depth > 1 and queue.name in site_of]
    if deep and not doubled and tiles > 1:
        values = {"queue": deep[0].name, "depth": deep[0].depth}
        yield hint("slow", site_of[deep[0].name], "slow_depth_only", **values)
    elif doubled and not any(buffer.number for buffer in used):
        if columns["bytes"].max() >= 2 * LARGE_COPY_BYTES:  # else halves would be too small
            values = {"queue": doubled[0].name, "count": doubled[0].count}
            yield hint("slow", site_of[doubled[0].name], "slow_one_tile", **values)
    elif doubled and tiles >= OFTEN // 2:
        barriers = (columns["name"] == "PipeBarrier") & (columns["pipe"] == "S")
        if np.bincount(columns["core"], barriers).max() >= tiles:
            row = int(barriers.argmax())
            site = Site(columns["file"][row], int(columns["line"][row]))
            yield hint("slow", site, "slow_barrier", times=int(barriers.sum()))
