"""Finds the function that carries out a logged call, and checks that the chip has it."""

from collections.abc import Callable, Mapping
from typing import Any

from ascend_core.chips import ATLAS_A2
from ascend_core.compiler.entries import source_name
from ascend_core.findings import Site, fatal, warning
from ascend_core.isa.declarations import FIRST_ROUTINE
from ascend_core.isa.library import OVERLOADS
from ascend_core.isa.table import OPS, Op
from ascend_core.isa.vocabulary import DTYPES, RUNTIME_CALLS, TYPE_NAMES
from ascend_core.machine import (
    atomics,
    caches,
    copies,
    cross_core,
    cube_core,
    dumps,
    elementwise,
    flags,
    gathers,
    handshakes,
    library,
    masks,
    matmul,
    printing,
    queues,
    reductions,
    repeats,
    scalar,
    settings,
    sorting,
    transposes,
    vector,
)
from ascend_core.machine.core import Core
from ascend_core.machine.trace import Call, OpCall

Handler = Callable[..., object]
Decoded = tuple[Handler, Call, int]  # and the length of the record

_FAMILIES: list[Mapping[Any, Any]] = [
    family.HANDLERS
    for family in (
        *(atomics, caches, copies, cross_core, cube_core, dumps, elementwise, flags, gathers),
        *(handshakes, masks, matmul, printing, queues, reductions, repeats, scalar, settings),
        *(sorting, transposes, vector),
    )
]
# By a runtime call's name, or by an instruction's rule or form.
_HANDLERS: dict[object, Handler] = {key: run for family in _FAMILIES for key, run in family.items()}
# Those that change nothing about a core but what loops.Moment notes.
_REPEATABLE = {
    *(
        handler
        for family in (copies, elementwise, gathers, masks, reductions, repeats, vector)
        for handler in family.HANDLERS.values()
    ),
    *(_HANDLERS[name] for name in ("AllocTensor", "EnQue", "DeQue", "FreeTensor", "Get")),
    *(_HANDLERS[name] for name in ("SetFlag", "WaitFlag", "PipeBarrier")),
}


class Decoder(dict[tuple[int, int], Decoded]):
    """By a record's head and site. One line may mean another thing on another kind of core."""

    def __init__(self, core: Core) -> None:
        self.core = core  # any of its kind
        self.repeatable = set(_REPEATABLE)

    def __missing__(self, key: tuple[int, int]) -> Decoded:
        core, (head, site_word) = self.core, key
        bypasses_l2, high, low, first_type, second_type, length = head.to_bytes(6, "big")
        code = high << 8 | low
        if length < 2:
            raise ValueError("a record has at least a head and a site")
        sandbox = self.core.machine.sandbox
        file = source_name(sandbox.text_at(site_word >> 32, 1024))
        site = Site(file, site_word & 0xFFFFFFFF) if file else sandbox.entry.site
        types = TYPE_NAMES[first_type], TYPE_NAMES[second_type]
        if "int4b_t" in types:
            raise fatal("unsupported", site, "unsupported_name", name="int4b_t")
        if not set(types) <= DTYPES.keys():
            raise fatal("compile", site, "not_a_number_type")

        call: Call
        if code < len(RUNTIME_CALLS):
            call = Call(RUNTIME_CALLS[code], site, "S", *types, DTYPES[types[0]])
            handler = _HANDLERS[call.name]
        elif code >= FIRST_ROUTINE:
            handler, call = library.decode(OVERLOADS[code - FIRST_ROUTINE], core.chip, site, types)
            self.repeatable.add(handler)
        else:
            op, special = cube_core.route(core, OPS[code - len(RUNTIME_CALLS)], site)
            self._check_chip_has(op, *types, site)
            call = OpCall(op.name, site, op.pipe, *types, DTYPES[types[0]], op=op)
            call.bypasses_l2 = bool(bypasses_l2)
            handler = special or _HANDLERS[op.rule or op.form]
        self[key] = (handler, call, length)
        return handler, call, length

    def _check_chip_has(self, op: Op, type_name: str, source_type: str, site: Site) -> None:
        chip = self.core.machine.chip
        types = op.types[chip.architecture]
        if not types:
            raise fatal("compile", site, "not_on_chip", name=op.name, chip=chip.name)
        if type_name not in types:
            where = {"name": op.name, "chip": chip.name, "type": type_name}
            can_cast = type_name == "bfloat16_t" and "float" in types
            can_cast &= chip.architecture == ATLAS_A2
            phrase = "bfloat16_vector" if can_cast else "type_not_on_chip"
            raise fatal("compile", site, phrase, types=", ".join(sorted(types)), **where)
        if op.pairs and f"{source_type}>{type_name}" not in op.pairs.split():
            pairs = op.pairs.replace(" ", ", ").replace(">", " → ")
            where = {"name": op.name, "source": source_type, "target": type_name}
            raise fatal("compile", site, "type_pairs", pairs=pairs, **where)
        if op.approximate:
            self.core.machine.report.add(warning("precision", site, "approximate", name=op.name))
