"""Runs Matmul jobs on a Cube core, as the instructions that a hand-written kernel would issue.

GM ─ DataCopy ─▶ L1 ─ LoadData ─▶ L0A, L0B ─ Mmad ─▶ L0C ─ Fixpipe ─▶ GM
"""

from collections.abc import Callable
from dataclasses import replace

from ascend_core.findings import fatal
from ascend_core.isa import fractals, meanings
from ascend_core.isa.forms import Form
from ascend_core.isa.fractals import SIDE
from ascend_core.isa.vocabulary import BLOCK, DTYPES, QUANT_MODES, TYPE_NAMES, Array, round_up
from ascend_core.machine import cube
from ascend_core.machine.core import Core
from ascend_core.machine.cube_loads import from_l1
from ascend_core.machine.library.steps import step_call
from ascend_core.machine.matmul import buffers
from ascend_core.machine.matmul.buffers import Plan, Ring, Slot
from ascend_core.machine.matmul.job import NZ, Job, Matrix, Tile
from ascend_core.machine.matmul.mistakes import quant_mode, sum_type
from ascend_core.machine.pipes import Effect
from ascend_core.machine.strides import Axes, Operand, destination, source
from ascend_core.machine.trace import Call, Instruction, OpCall, on_pipe
from ascend_core.machine.unit_flags import GIVE, KEEP, OFF

SELF_ORDERING_FRACTALS = 10  # with a smaller result, one Mmad can overtake another
_ATOMICS = ("", "Add", "Max", "Min")


def _step(call: Call, name: str, form: Form, *types: str) -> OpCall:
    return step_call(name, form, (types[0], types[-1]), call.site, call.name)


def _load(strips: Array, rows: int, columns: int, transpose: bool, out: Array) -> None:
    matrix = strips.reshape(len(strips), -1)[:rows, :columns]
    out[...] = 0
    fractals.write(matrix.T if transpose else matrix, out)


def _widen(row: Array, out: Array) -> None:
    out[...] = 0
    out[: len(row)] = row


class Engine:
    def __init__(self, core: Core) -> None:
        self.core = core
        self.plan: Plan = ()
        self.laid_out: dict[Plan, dict[str, list[Slot]]] = {}
        self.rings: dict[str, Ring] = {}
        self.result: tuple[object, Slot] | None = None  # the latest tile in L0C, and whose it is
        self.hands_over = False  # whether unitFlag guards L0C, and no flag does

    def run(self, call: Call, job: Job, caller: object, after_each: Callable[[], None]) -> None:
        owner, into_l0c = (caller, job.owner), job.c.key < 0
        if job.computes:
            self._arrange(call, job, into_l0c)
        for index in range(job.first, job.first + job.tiles):
            tile = job.tile(index)
            if job.triangle * (tile.row // job.base_m - tile.column // job.base_n) > 0:
                continue
            if job.computes:
                self.result = owner, self._sum(call, job, tile, owner)
            if job.outputs:
                if not self.result or self.result[0] != owner or min(tile.rows, tile.columns) <= 0:
                    raise fatal("bad-argument", call.site, "matmul_no_result")
                self._write(call, job, tile, index - job.first, self.result[1])
            after_each()

    def _arrange(self, call: Call, job: Job, into_l0c: bool) -> None:
        hands_over = bool(job.uses_unit_flag and job.outputs)
        if hands_over != self.hands_over:
            self.core.order(call, "FIX", "M")
            self.hands_over = hands_over
        wanted = buffers.plan(job, DTYPES[call.other_type_name].itemsize, not into_l0c)
        if wanted == self.plan:
            return
        if self.plan:  # the new buffers lie over the old
            for reader, filler in (("MTE1", "MTE2"), ("M", "MTE1"), ("FIX", "M"), ("M", "M")):
                self.core.order(call, reader, filler)
        if wanted not in self.laid_out:
            self.laid_out[wanted] = buffers.lay_out(self.core, call, job, wanted)
        self.rings = {at: Ring(self.core, slots) for at, slots in self.laid_out[wanted].items()}
        self.plan, self.result = wanted, None

    def _sum(self, call: Call, job: Job, tile: Tile, owner: object) -> Slot:
        """Compute one tile of C in L0C."""
        core, rings = self.core, self.rings
        if job.c.key < 0:
            result = Slot(job.c.address, job.c.key)
        elif job.accumulates and self.result and self.result[0] == owner:
            result = self.result[1]
            core.order(call, "FIX", "M")
        elif job.accumulates:
            raise fatal("bad-argument", call.site, "matmul_no_result")
        else:
            result = rings["CO1"].take(call)[0]
        core.order(call, "M", "M")  # an earlier result here may never have been fetched
        columns = job.written_columns(tile.columns, call.dtype.itemsize)
        columns = min(columns, round_up(tile.columns, SIDE))
        is_small = fractals.count(tile.rows) * fractals.count(columns) < SELF_ORDERING_FRACTALS
        types = sum_type(call), call.other_type_name

        for start in tile.depths:
            depth = min(job.base_k, job.k - start)
            is_first = start == tile.depths[0] and not job.accumulates
            bias = self._bias(call, job, tile) if is_first and not start and job.bias.key else None
            a = self._feed(call, job, owner, True, tile.row, tile.rows, start, depth)
            b = self._feed(call, job, owner, False, tile.column, tile.columns, start, depth)
            core.order(call, "MTE1", "M")
            if is_small:
                core.order(call, "M", "M")
            slots = [result, a, b, *([bias] if bias else [])]
            mmad = _step(call, "Mmad", Form.MMAD_BIAS if bias else Form.MMAD, *types)
            tensors = (word for slot in slots for word in (slot.address, slot.key))
            mode = (GIVE if start == tile.depths[-1] else KEEP) if self.hands_over else OFF
            shape = tile.rows, columns, depth
            cube.mmad(core, mmad, *tensors, *shape, is_first and not bias, 0, 0, mode)
            for position, slot in zip(("A2", "B2", "C2"), slots[1:], strict=False):
                rings[position].release(slot, "M", "MTE1")
        return result

    def _feed(
        self,
        call: Call,
        job: Job,
        owner: object,
        is_a: bool,
        first: int,
        count: int,
        start: int,
        depth: int,
    ) -> Slot:
        """Bring a block of A or B to L0: `count` of M or N from `first`, and `depth` of K."""
        core, dtype, side = self.core, DTYPES[call.other_type_name], "A" if is_a else "B"
        matrix, width = job.a if is_a else job.b, fractals.width(dtype)
        steps = (job.step_ka, job.depth_a) if is_a else (job.step_kb, job.depth_b)
        panel_depth = buffers.panel_depth(job, *steps)
        within = start % panel_depth
        along_k = start - within, min(panel_depth, job.k - start + within)
        rows_run_along_k = bool(matrix.is_transposed) != is_a  # as it is stored
        rows, columns = ((first, count), along_k) if rows_run_along_k else (along_k, (first, count))
        height = round_up(rows[1], SIDE)

        contents = owner, job.version, matrix.address, rows, columns
        panel, is_new = self.rings[f"{side}1"].take(call, contents)
        if is_new:
            self._fetch(call, matrix, panel, rows, columns)
        shape = (count, depth) if rows_run_along_k else (depth, count)
        corner = (within // width * height if rows_run_along_k else within) * BLOCK

        block = self.rings[f"{side}2"].take(call)[0]
        step = _step(call, "LoadData", Form.LOAD_MATRIX, call.other_type_name)
        axes = (shape[0], BLOCK), (fractals.count(shape[1], width), height * BLOCK)
        given = source(core, step, panel.address + corner, panel.key, dtype, axes, BLOCK)
        is_vector = is_a and count == 1  # Mmad reads a single row as it is, not as fractals
        size = round_up(depth * dtype.itemsize) if is_vector else fractals.size(count, depth, dtype)
        out = destination(core, step, block.address, block.key, dtype, (), size)
        if is_vector:
            laid = out.values.reshape(1, 1, 1, -1)
        else:
            laid = (
                fractals.zz(out.values, count, depth)
                if is_a
                else fractals.zn(out.values, depth, count)
            )
        instruction = from_l1(core, step, given.accesses, out.accesses)
        core.issue(instruction, _load, given.values, *shape, bool(matrix.is_transposed), laid)
        self.rings[f"{side}1"].release(panel, "MTE1", "MTE2")
        return block

    def _fetch(
        self,
        call: Call,
        matrix: Matrix,
        panel: Slot,
        rows: tuple[int, int],
        columns: tuple[int, int],
    ) -> None:
        """From global memory to L1, as Nz. Rows and columns are each a first and a count."""
        core, dtype = self.core, DTYPES[call.other_type_name]
        width, size = fractals.width(dtype), dtype.itemsize
        strips = fractals.count(columns[1], width)
        step = _step(call, "DataCopy", Form.LOAD_NZ, call.other_type_name)
        axes: Axes = (1, 0), (rows[1], BLOCK), (strips, round_up(rows[1], SIDE) * BLOCK)
        out = destination(core, step, panel.address, panel.key, dtype, axes, BLOCK)
        if matrix.format == NZ:
            offset = (columns[0] // width * matrix.pitch + rows[0]) * BLOCK
            axes, run = (*axes[:2], (strips, matrix.pitch * BLOCK)), BLOCK
        else:
            offset = (rows[0] * matrix.pitch + columns[0]) * size
            axes, run = ((1, 0), (rows[1], matrix.pitch * size)), columns[1] * size
        given = source(core, step, matrix.address + offset, matrix.key, dtype, axes, run)
        effect = meanings.copy if matrix.format == NZ else fractals.nd_to_nz
        self._from_global(call, step, given, out, effect)

    def _from_global(
        self, call: Call, step: OpCall, given: Operand, out: Operand, effect: Effect
    ) -> None:
        self.core.issue_cycles += self.core.chip.call_cycles
        instruction = Instruction(step, 0, given.accesses, out.accesses, given.values.nbytes)
        self.core.issue(instruction, effect, given.values, out.values)
        self.core.order(call, "MTE2", "MTE1")

    def _bias(self, call: Call, job: Job, tile: Tile) -> Slot:
        core, type_name = self.core, TYPE_NAMES[job.bias_type]
        dtype, wide = DTYPES[type_name], DTYPES[sum_type(call)]
        size, address = (
            tile.columns * dtype.itemsize,
            job.bias.address + tile.column * dtype.itemsize,
        )
        staged, table = (self.rings[position].take(call)[0] for position in ("C1", "C2"))
        step = _step(call, "DataCopy", Form.LOAD_NZ, type_name)
        row = destination(core, step, staged.address, staged.key, dtype, (), size)
        given = source(core, step, address, job.bias.key, dtype, (), size)
        self._from_global(call, step, given, row, meanings.copy)
        step = on_pipe(_step(call, "DataCopy", Form.MOVE, sum_type(call), type_name), "MTE1")
        size = round_up(tile.columns, SIDE) * wide.itemsize
        out = destination(core, step, table.address, table.key, wide, (), size)
        core.issue(from_l1(core, step, row.accesses, out.accesses), _widen, row.values, out.values)
        self.rings["C1"].release(staged, "MTE1", "MTE2")
        return table

    def _write(self, call: Call, job: Job, tile: Tile, number: int, result: Slot) -> None:
        core, size, c = self.core, call.dtype.itemsize, job.c
        columns, height = job.written_columns(tile.columns, size), round_up(tile.rows, SIDE)
        width = SIDE // 2 if job.splits_channels else max(SIDE, BLOCK // size)  # of a strip, in NZ
        if job.is_sequential:
            offset, pitch = number * job.base_m * job.base_n, height if c.format == NZ else columns
        elif c.format == NZ:
            offset, pitch = tile.column * c.pitch + tile.row * width, c.pitch
        else:
            offset, pitch = tile.row * c.pitch + tile.column, c.pitch
        stride = pitch * width * size // BLOCK if c.format == NZ else pitch
        table = (job.scales.address + 8 * tile.column, job.scales.key) if job.scales.key else ()
        mode = QUANT_MODES.index(quant_mode(call, job))
        options = (
            job.relu,
            mode,
            self.hands_over * GIVE,
            job.splits_channels,
            job.scale,
            c.format != NZ,
        )

        if not self.hands_over:
            core.order(call, "M", "FIX")
        core.order(call, "FIX", "FIX")  # an earlier tile may have gone to the same place
        registers = core.registers
        core.registers = replace(registers, atomic=_ATOMICS[job.atomic], atomic_type=call.type_name)
        step = _step(call, "Fixpipe", Form.FIXPIPE, call.type_name, sum_type(call))
        tensors = c.address + offset * size, c.key, result.address, result.key, *table
        cube.fixpipe(core, step, *tensors, columns, tile.rows, height, stride, 1, 0, 0, *options)
        core.registers = registers
        if not self.hands_over:
            self.rings["CO1"].release(result, "FIX", "M")
