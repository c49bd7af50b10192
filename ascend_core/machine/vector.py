"""Vector instructions in the forms that take a count: one function for each.

A tensor argument arrives as two words, its address and its region's key.
"""

from collections.abc import Callable
from functools import lru_cache
from math import ceil

from ascend_core.chips import ASCEND_310P, ASCEND_910A, ATLAS_A2
from ascend_core.findings import fatal, warning
from ascend_core.isa.casts import CASTS
from ascend_core.isa.forms import Form
from ascend_core.isa.vocabulary import (
    COMPARE_MODES,
    DTYPES,
    FULL_MASK,
    REPEAT,
    ROUND_MODES,
    SELECT_MODES,
    round_up,
)
from ascend_core.machine.banks import NO_CONFLICT, Turns, turns_side_by_side
from ascend_core.machine.core import Core
from ascend_core.machine.scalar import number
from ascend_core.machine.shifts import check_shift
from ascend_core.machine.trace import Access, Instruction, OpCall

SELECT_SCRATCH_KIB = 8
_BYTE = DTYPES["uint8_t"]


@lru_cache(maxsize=1024)
def cycles(call: OpCall, size: int, turns: Turns = NO_CONFLICT) -> int:
    """How long the Vector unit takes over `size` bytes."""
    cost, repeats = call.op.cost, -(-size // REPEAT)
    least = cost.per_repeat_16_bit if call.dtype.itemsize <= 2 else cost.per_repeat_32_bit
    return cost.fixed + ceil(max(least, turns.first) + (repeats - 1) * max(least, turns.later))


def bytes_of(core: Core, call: OpCall, count: int) -> int:
    """The size of `count` elements. An instruction with nothing to do does nothing."""
    if count < 0:
        raise fatal("bad-argument", call.site, "negative_count", name=call.name, count=count)
    core.issue_cycles += core.chip.call_cycles
    core.mask, core.is_counting = FULL_MASK, False  # these forms use the register, and reset it
    return count * call.dtype.itemsize


def _elementwise(
    core: Core, call: OpCall, size: int, out: Access, source: Access, *extra: object
) -> None:
    if 0 < abs(out[1] - source[1]) < size:
        check_shift(call, out, source)
    dtype, turns = call.dtype, turns_side_by_side(out[1], source[1])
    instruction = Instruction(
        call, cycles(call, size, turns), (source,), (out,), 0, size // dtype.itemsize
    )
    core.issue(
        instruction, call.op.meaning, core.view(source, dtype), *extra, core.view(out, dtype)
    )


def unary(
    core: Core, call: OpCall, dst: int, dst_key: int, src: int, src_key: int, count: int
) -> None:
    if size := bytes_of(core, call, count):
        out, source = core.span(call, dst, dst_key, size), core.span(call, src, src_key, size)
        _elementwise(core, call, size, out, source)


def with_scalar(core: Core, call: OpCall, *words: int) -> None:
    dst, dst_key, src, src_key, scalar, count = words
    if size := bytes_of(core, call, count):
        out, source = core.span(call, dst, dst_key, size), core.span(call, src, src_key, size)
        _elementwise(core, call, size, out, source, number(call, scalar))


def binary(core: Core, call: OpCall, *words: int) -> None:
    dst, dst_key, src0, key0, src1, key1, count = words
    if size := bytes_of(core, call, count):
        out = core.span(call, dst, dst_key, size)
        left, right = core.span(call, src0, key0, size), core.span(call, src1, key1, size)
        if 0 < abs(dst - src0) < size or 0 < abs(dst - src1) < size:
            check_shift(call, out, left, right)
        turns = turns_side_by_side(dst, src0, src1)
        instruction = Instruction(call, cycles(call, size, turns), (left, right), (out,), 0, count)
        view, dtype = core.view, call.dtype
        core.issue(
            instruction, call.op.meaning, view(left, dtype), view(right, dtype), view(out, dtype)
        )


def fill(core: Core, call: OpCall, dst: int, dst_key: int, scalar: int, count: int) -> None:
    if size := bytes_of(core, call, count):
        out = core.span(call, dst, dst_key, size)
        instruction = Instruction(call, cycles(call, size), (), (out,), 0, count)
        core.issue(instruction, call.op.meaning, number(call, scalar), core.view(out, call.dtype))


def cast_mode(core: Core, call: OpCall, mode_code: int) -> str | float:
    mode, pair = ROUND_MODES[mode_code], (call.other_type_name, call.type_name)
    if call.within:
        return mode
    where = {"source": pair[0], "target": pair[1], "chip": core.chip.name}
    modes = CASTS[core.chip.architecture].get(pair)
    if modes is None and pair == ("int32_t", "half") and core.chip.architecture != ASCEND_910A:
        if core.registers.scale is None:
            raise fatal("bad-argument", call.site, "no_scale")
        return core.registers.scale
    if modes is None and "bfloat16_t" in pair and core.chip.architecture != ATLAS_A2:
        raise fatal("compile", call.site, "not_on_chip", name="bfloat16_t", chip=core.chip.name)
    if modes is None and "bfloat16_t" in pair:
        raise fatal("compile", call.site, "bfloat16_cast", **where)
    if modes is None:
        raise fatal("compile", call.site, "cast_missing", **where)
    if mode not in modes:
        names = ", ".join(f"CAST_{name}" for name in modes)
        raise fatal(
            "bad-argument", call.site, "cast_mode", mode=f"CAST_{mode}", modes=names, **where
        )
    return mode


def cast(core: Core, call: OpCall, *words: int) -> None:
    dst, dst_key, src, src_key, mode_code, count = words
    mode = cast_mode(core, call, mode_code)
    if size := bytes_of(core, call, count):
        source_dtype = DTYPES[call.other_type_name]
        source = core.span(call, src, src_key, count * source_dtype.itemsize)
        out = core.span(call, dst, dst_key, size)
        check_shift(call, out, source)
        instruction = Instruction(
            call, cycles(call, max(size, source[2])), (source,), (out,), 0, count
        )
        operands = core.view(source, source_dtype), mode, core.view(out, call.dtype)
        core.issue(instruction, call.op.meaning, *operands)


def compare_mode(core: Core, call: OpCall, mode_code: int) -> str:
    mode = COMPARE_MODES[mode_code]
    if call.dtype.kind != "f" and mode != "EQ" and core.chip.architecture == ATLAS_A2:
        raise fatal("bad-argument", call.site, "compare_mode", mode=mode)
    return mode


def compare(core: Core, call: OpCall, *words: int) -> None:
    dst, dst_key, src0, key0, *other, mode_code, count = words
    mode = compare_mode(core, call, mode_code)
    size = bytes_of(core, call, count) // REPEAT * REPEAT
    done = size // call.dtype.itemsize
    if done != count:
        counts = {"count": count, "done": done, "step": REPEAT // call.dtype.itemsize}
        finding = warning("rounded-down", call.site, "compare_rounded", name=call.name, **counts)
        core.machine.report.add(finding)
    if size:
        out = core.span(call, dst, dst_key, done // 8)
        sources, values = _two_sources(core, call, size, src0, key0, *other)
        turns = turns_side_by_side(None, *(source[1] for source in sources))
        instruction = Instruction(call, cycles(call, size, turns), sources, (out,), 0, done)
        core.issue(instruction, call.op.meaning, *values, mode, core.view(out, _BYTE))


def _two_sources(
    core: Core, call: OpCall, size: int, src0: int, key0: int, *other: int
) -> tuple[tuple[Access, ...], list[object]]:
    """What is read, and the two values. The second is a tensor's two words, or a scalar's one."""
    first = core.span(call, src0, key0, size)
    if len(other) == 1:
        return (first,), [core.view(first, call.dtype), number(call, other[0])]
    second = core.span(call, other[0], other[1], size)
    return (first, second), [core.view(first, call.dtype), core.view(second, call.dtype)]


def select(core: Core, call: OpCall, *words: int) -> None:
    dst, dst_key, mask_address, mask_key, src0, key0, *other, mode_code, count = words
    mode = select_mode(core, call, mode_code)
    if size := bytes_of(core, call, count):
        bits = min(count, REPEAT // call.dtype.itemsize) if mode == "VSEL_CMPMASK_SPR" else count
        out = core.span(call, dst, dst_key, size)
        mask = core.span(call, mask_address, mask_key, -(-bits // 8))
        sources, choices = _two_sources(core, call, size, src0, key0, *other)
        check_shift(call, out, *sources)
        turns = turns_side_by_side(dst, *(source[1] for source in sources))
        instruction = Instruction(
            call, cycles(call, size, turns), (mask, *sources), (out,), 0, count
        )
        core.issue(
            instruction,
            call.op.meaning,
            core.view(mask, _BYTE),
            *choices,
            core.view(out, call.dtype),
        )


def select_mode(core: Core, call: OpCall, mode_code: int) -> str:
    chip, mode = core.chip, SELECT_MODES[mode_code]
    has_scalar = call.op.form in (Form.SELECT_SCALAR, Form.SELECT_SCALAR_REPEATS)
    if (mode == "VSEL_TENSOR_SCALAR_MODE") != has_scalar:
        raise fatal("bad-argument", call.site, "select_mode", mode=mode)
    if mode == "VSEL_CMPMASK_SPR":
        return mode
    if chip.architecture == ASCEND_910A:
        raise fatal("compile", call.site, "not_on_chip", name=mode, chip=chip.name)
    spare = core.allocator.spare("UB")
    if chip.architecture in (ATLAS_A2, ASCEND_310P) and 0 <= spare < SELECT_SCRATCH_KIB * 1024:
        raise fatal(
            "capacity", call.site, "no_scratch", needed=SELECT_SCRATCH_KIB, spare=spare / 1024
        )
    return mode


def reduce(core: Core, call: OpCall, *words: int) -> None:
    dst, dst_key, src, src_key, work, work_key, count = words
    if size := bytes_of(core, call, count):
        itemsize = call.dtype.itemsize
        source = core.span(call, src, src_key, size)
        writes = [core.span(call, dst, dst_key, itemsize, itemsize)]
        scratch = None
        if core.chip.architecture != ATLAS_A2:  # an A2 keeps the running sum in a register
            writes.append(
                core.span(call, work, work_key, round_up(max(1, size // REPEAT) * itemsize))
            )
            scratch = core.view(writes[1], call.dtype)
        operands = core.view(source, call.dtype), scratch, core.view(writes[0], call.dtype)
        core.issue(
            Instruction(call, cycles(call, size), (source,), tuple(writes), 0, count),
            call.op.meaning,
            *operands,
        )


HANDLERS: dict[Form, Callable[..., None]] = {
    Form.UNARY: unary,
    Form.BINARY: binary,
    Form.FILL: fill,
    Form.CAST: cast,
    Form.COMPARE: compare,
    Form.COMPARE_SCALAR: compare,
    Form.SELECT: select,
    Form.SELECT_SCALAR: select,
}
