"""Finds the elements of an output that nothing wrote."""

from collections.abc import Iterator

from ascend_core.findings import Finding, error
from ascend_core.machine.core import Machine
from ascend_core.machine.memory import holds_poison
from ascend_core.machine.touches import Touches
from ascend_core.machine.trace import Region


def unwritten_outputs(
    machine: Machine, touches: Touches, regions: list[Region]
) -> Iterator[Finding]:
    for region in machine.arrays:
        if not (region.is_output and region.array.size):
            continue
        number, size = regions.index(region) if region in regions else -1, region.array.nbytes
        writes = touches.only(touches.writes & (touches.region == number))
        if writes.surely_cover(region) or (written := writes.covered(region)).all():
            continue

        # A write through a plain pointer is in no instruction, but it does replace the poison.
        is_fresh = holds_poison(machine.sandbox.memory, (region, region.start, size, 1, size))
        missing = (is_fresh[0] & ~written).reshape(region.array.size, -1).all(axis=1)
        if missing.any():
            site = machine.sandbox.entry.site
            if len(writes.instruction):
                site = machine.trace[writes.instruction[-1]].call.site
            counts = {"missing": int(missing.sum()), "length": region.array.size}
            first = int(missing.argmax())
            is_raced = region.name in machine.report.tensors_with("race")
            phrase = "unwritten_by_offset" if is_raced else "unwritten"
            yield error("unwritten-output", site, phrase, tensor=region.name, first=first, **counts)
