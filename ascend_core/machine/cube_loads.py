"""A matrix's way to the Cube: from global memory to L1, and from there to L0A and L0B."""

from collections.abc import Callable

from ascend_core.findings import fatal
from ascend_core.isa import fractals
from ascend_core.isa.forms import Form
from ascend_core.isa.fractals import FRACTAL, SIDE
from ascend_core.isa.vocabulary import BLOCK, round_up
from ascend_core.machine.core import Core
from ascend_core.machine.ranges import check_multiple, check_range
from ascend_core.machine.scalar import number
from ascend_core.machine.strides import destination, region_in, source
from ascend_core.machine.trace import Access, Instruction, OpCall, on_pipe

MOST_MATRICES = 4095
MOST_NZ_ROWS = 16384
MOST_IMAGE_START = 32767


def from_l1(
    core: Core, call: OpCall, reads: tuple[Access, ...], writes: tuple[Access, ...]
) -> Instruction:
    """A move on MTE1, timed by the bytes that arrive."""
    chip = core.chip
    core.issue_cycles += chip.call_cycles
    size = sum(access[2] * access[3] for access in writes)
    cycles = chip.mte1_cycles + -(-size // chip.bytes_per_cycle_into(writes[0][0].memory))
    return Instruction(call, cycles, reads, writes)


def nd_to_nz(core: Core, call: OpCall, *words: int) -> None:
    dst, dst_key, src, src_key, matrices, rows, columns, *strides = words
    src_matrix, src_row, dst_strip, dst_row, dst_matrix = strides
    if core.region(call, dst_key).memory == "UB":
        raise fatal("unsupported", call.site, "unsupported_name", name="DataCopy(UB, Nd2NzParams)")
    region_in(core, call, dst_key, "dst", "L1")
    if not (matrices and rows and columns):
        return
    dtype, size = call.dtype, call.dtype.itemsize
    check_range(call, "ndNum", matrices, MOST_MATRICES)
    check_range(call, "nValue", rows, MOST_NZ_ROWS)
    check_range(call, "srcDValue", src_row, 65535, least=1)
    check_range(call, "dstNzC0Stride", dst_strip, MOST_NZ_ROWS, least=1)
    check_range(call, "dstNzNStride", dst_row, MOST_NZ_ROWS, least=1)
    check_range(call, "dstNzMatrixStride", dst_matrix, MOST_NZ_ROWS)
    if matrices > 1:
        check_multiple(call, "dstNzMatrixStride", dst_matrix, fractals.width(dtype))

    strips = fractals.count(columns, fractals.width(dtype))
    nz_axes = (matrices, dst_matrix * size), (rows, dst_row * BLOCK), (strips, dst_strip * BLOCK)
    out = destination(core, call, dst, dst_key, dtype, nz_axes, BLOCK)
    nd_axes = (matrices, src_matrix * size), (rows, src_row * size)
    given = source(core, call, src, src_key, dtype, nd_axes, columns * size)
    core.issue_cycles += core.chip.call_cycles
    instruction = Instruction(call, 0, given.accesses, out.accesses, given.values.nbytes)
    core.issue(instruction, call.op.meaning, given.values, out.values)


def fill(core: Core, call: OpCall, dst: int, dst_key: int, *words: int) -> None:
    """No rate is published for it, so it takes as long as a load into L0A."""
    repeats, blocks, gap, value = words
    into_l1 = region_in(core, call, dst_key, "dst", "L1", "L0A", "L0B").memory == "L1"
    for name, given in (("repeatTimes", repeats), ("blockNum", blocks), ("dstGap", gap)):
        check_range(call, name, given, 32767)
    if repeats and blocks:
        call, unit = (on_pipe(call, "MTE2"), BLOCK) if into_l1 else (call, FRACTAL)
        axes = ((repeats, (blocks + gap) * unit),)
        out = destination(core, call, dst, dst_key, call.dtype, axes, blocks * unit)
        core.issue_cycles += core.chip.call_cycles
        cycles = core.chip.mte1_cycles + out.values.nbytes // core.chip.bytes_per_cycle_into("L0A")
        instruction = Instruction(call, cycles, (), out.accesses)
        core.issue(instruction, call.op.meaning, number(call, value), out.values)


def load_fractals(core: Core, call: OpCall, *words: int) -> None:
    dst, dst_key, src, src_key, first, repeats, stride, gap, transpose, backwards = words
    from_global = call.op.form is Form.FETCH_FRACTALS
    region_in(core, call, src_key, "src", "GM" if from_global else "L1")
    targets = ("L1", "L0A", "L0B") if from_global else ("L0A", "L0B")
    target = region_in(core, call, dst_key, "dst", *targets)
    if transpose and (from_global or call.dtype.itemsize != 2):
        raise fatal("bad-argument", call.site, "cannot_transpose")
    check_range(call, "addrMode", backwards, int(target.memory == "L1"))
    if not repeats:
        return

    src_axes = (repeats, (-stride if backwards else stride) * FRACTAL), (SIDE, BLOCK)
    given = source(core, call, src + first * FRACTAL, src_key, call.dtype, src_axes, BLOCK)
    dst_axes = (repeats, (1 + gap) * FRACTAL), (SIDE, BLOCK)
    out = destination(core, call, dst, dst_key, call.dtype, dst_axes, BLOCK)
    if from_global:
        core.issue_cycles += core.chip.call_cycles
        instruction = Instruction(call, 0, given.accesses, out.accesses, repeats * FRACTAL)
    else:
        instruction = from_l1(core, call, given.accesses, out.accesses)
    values = given.values.swapaxes(1, 2) if transpose else given.values
    core.issue(instruction, call.op.meaning, values, out.values)


def load_squares(core: Core, call: OpCall, *words: int) -> None:
    dst, dst_key, src, src_key, first, repeats, stride, gap, fractal_gap, backwards = words
    region_in(core, call, src_key, "src", "L1")
    region_in(core, call, dst_key, "dst", "L0A", "L0B")
    if not repeats:
        return
    parts = 1 if call.dtype.itemsize == 2 else 2
    square = parts * FRACTAL
    step = (-stride if backwards else stride) * square
    src_axes = (repeats, step), (parts, FRACTAL), (SIDE, BLOCK)
    given = source(core, call, src + first * square, src_key, call.dtype, src_axes, BLOCK)
    dst_axes = (repeats, (1 + gap) * FRACTAL), (parts, (1 + fractal_gap) * FRACTAL), (SIDE, BLOCK)
    out = destination(core, call, dst, dst_key, call.dtype, dst_axes, BLOCK)
    instruction = from_l1(core, call, given.accesses, out.accesses)
    core.issue(instruction, call.op.meaning, given.values, out.values)


def load_matrix(core: Core, call: OpCall, *words: int) -> None:
    """The convolution form of LoadData, where it comes down to a window of an Nz matrix."""
    dst, dst_key, src, src_key, height, channels, *window, transpose, convolves = words
    top, rows, left, columns = window
    dtype, width = call.dtype, fractals.width(call.dtype)
    region_in(core, call, src_key, "src", "L1")
    to_b = region_in(core, call, dst_key, "dst", "L0A", "L0B").memory == "L0B"
    if convolves or channels % width:
        raise fatal("unsupported", call.site, "convolution", width=width)
    if dtype.itemsize == 1 and (to_b or transpose):
        raise fatal("bad-argument", call.site, "cannot_transpose")
    if not (height and channels and rows and columns):
        return
    _check_window(call, height, channels, *window)

    # L0B takes the matrix as it is: Zn is what makes that a transposition.
    transpose = transpose and not to_b
    columns = round_up(columns, width)
    shape = (columns, round_up(rows, SIDE)) if transpose else (rows, columns)
    layout = fractals.zn if to_b else fractals.zz
    axes = (min(rows, height - top), BLOCK), (columns // width, height * BLOCK)
    corner = src + (left // width * height + top) * BLOCK
    given = source(core, call, corner, src_key, dtype, axes, BLOCK)
    size = fractals.size(columns, rows, dtype) if to_b else fractals.size(*shape, dtype)
    out = destination(core, call, dst, dst_key, dtype, (), size)
    instruction = from_l1(core, call, given.accesses, out.accesses)
    core.issue(instruction, call.op.meaning, given.values, transpose, layout(out.values, *shape))


def _check_window(
    call: OpCall, height: int, channels: int, top: int, rows: int, left: int, columns: int
) -> None:
    """A window is whole fractals, unless it reaches the matrix's last."""
    width = fractals.width(call.dtype)
    check_range(call, "mStartPt", top, min(height - 1, MOST_IMAGE_START))
    check_range(call, "mExtension", rows, round_up(height - top, SIDE))
    check_range(call, "kStartPt + kExtension", left + columns, channels)
    check_multiple(call, "kStartPt", left, width)
    if left + columns <= channels - width:
        check_multiple(call, "kExtension", columns, width)
    if top + rows <= round_up(height, SIDE) - SIDE and call.dtype.itemsize < 4:
        check_multiple(call, "mExtension", rows, SIDE)


HANDLERS: dict[Form, Callable[..., None]] = {
    Form.FILL_FRACTALS: fill,
    Form.LOAD_NZ: nd_to_nz,
    Form.FETCH_FRACTALS: load_fractals,
    Form.LOAD_FRACTALS: load_fractals,
    Form.LOAD_SQUARES: load_squares,
    Form.LOAD_MATRIX: load_matrix,
}
