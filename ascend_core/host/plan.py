"""Runs an operator's host code for one call, and checks what it decides."""

import math
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ascend_core.chips import ASCEND_310B, Chip
from ascend_core.compiler.layouts import Layout
from ascend_core.findings import Site, fatal, warning
from ascend_core.host.contexts import MOST_DIMENSIONS, Contexts, Tensor
from ascend_core.host.definition import (
    FOLLOW_SHAPE,
    OPTIONAL,
    Node,
    attribute_spec,
    combinations,
    followed,
)
from ascend_core.host.platform import SOC_NAMES
from ascend_core.host.process import Process
from ascend_core.host.types import DATA_TYPES, FORMATS, UNDEFINED
from ascend_core.isa.vocabulary import DTYPES, Array
from ascend_core.kernel import MOST_BLOCKS
from ascend_core.limits import MIB
from ascend_core.machine.caches import system_workspace_bytes


@dataclass
class Plan:
    """How the kernel is to be launched."""

    operator: Node
    chip: Chip
    inputs: list[Tensor]
    outputs: list[Tensor]
    tiling_data: bytes
    layout: Layout | None
    block_dim: int
    tiling_key: int
    workspace_bytes: int
    needs_atomic: bool
    sites: dict[str, Site]

    @property
    def user_workspace_bytes(self) -> int:
        """The system's part comes first, if the tiling function allowed for it."""
        spare = self.workspace_bytes - system_workspace_bytes(self.chip.architecture)
        return spare if spare >= 0 else self.workspace_bytes

    def tiling_values(self) -> dict[str, Any]:
        if self.layout is None:
            return {}
        record = np.frombuffer(self.tiling_data, self.layout.dtype(), 1)[0]
        return {name: record[name].tolist() for name in record.dtype.names or ()}

    def site(self, what: str) -> Site:
        """Where `what` was set, or else the end of the tiling function, where it belongs."""
        return self.sites.get(what, self.sites["Tiling"])


def make_plan(
    process: Process,
    operator: Node,
    chip: Chip,
    arrays: Sequence[Array | None],
    attributes: Mapping[str, object],
    given_outputs: Sequence[Array] | None,
) -> Plan:
    _check_chip(process, operator, chip)
    inputs = _tensors(operator, "Input", arrays)
    if given_outputs is None:
        outputs = [Tensor(node) for node in operator.parts("Output")]
    else:
        outputs = _tensors(operator, "Output", given_outputs)
    rows = _matching_rows(operator, inputs + outputs)
    for tensor, (code, form) in zip(inputs + outputs, rows[0], strict=True):
        tensor.type_code, tensor.format_code = code, form

    contexts = Contexts(process, operator, inputs, outputs, _attributes(operator, attributes))
    shares_memory = chip.architecture == ASCEND_310B  # its CPU is on the same chip
    if given_outputs is None:
        if contexts.call("InferDataType", shares_memory):
            _settle_types(contexts, rows)
        _settle_shapes(contexts, contexts.call("InferShape", shares_memory))
    contexts.call("TilingParse", shares_memory)
    if not contexts.call("Tiling", shares_memory):
        raise fatal("compile", operator.site, "no_tiling_function")

    plan = Plan(
        operator,
        chip,
        inputs,
        outputs,
        contexts.tiling_data(),
        contexts.layout,
        contexts.settings.get("BlockDim", 0),
        contexts.settings.get("TilingKey", 0),
        contexts.workspace_bytes(),
        bool(contexts.settings.get("NeedAtomic")),
        contexts.sites,
    )
    _check_plan(plan, process)
    return plan


def _check_chip(process: Process, operator: Node, chip: Chip) -> None:
    configs, wanted = operator.parts("AddConfig"), SOC_NAMES[chip.architecture]
    if wanted not in [config.name for config in configs]:
        site = configs[0].site if configs else operator.site
        process.report.add(warning("compile", site, "chip_not_added", chip=chip.name, name=wanted))


def _tensors(operator: Node, side: str, arrays: Sequence[Array | None]) -> list[Tensor]:
    nodes = operator.parts(side)
    if len(arrays) > len(nodes):
        names = ", ".join(node.name for node in nodes)
        raise fatal(
            "bad-argument", operator.site, "too_many_tensors", count=len(arrays), names=names
        )
    tensors = []
    for node, array in zip(nodes, [*arrays, *[None] * len(nodes)], strict=False):
        if array is None and (side == "Output" or node.value("ParamType") != OPTIONAL):
            raise fatal("bad-argument", node.site, "not_given", name=node.name)
        if array is not None and array.ndim > MOST_DIMENSIONS:
            raise fatal("bad-argument", node.site, "bad_shape", name=node.name, shape=array.shape)
        tensors.append(Tensor(node, None if array is None else array.shape, array=array))
    return tensors


def _matching_rows(operator: Node, tensors: list[Tensor]) -> list[list[tuple[int, int]]]:
    """The combinations that fit the arrays, with those in plain ND format first."""
    rows = combinations(operator)
    for index, tensor in enumerate(tensors):
        if tensor.array is not None:
            given = tensor.array.dtype.newbyteorder("=")
            types = {row[index][0]: DATA_TYPES[row[index][0]] for row in rows}
            fitting = [
                code
                for code, each in types.items()
                if each.dtype is not None and each.dtype == given
            ]
            if not fitting:
                allowed = ", ".join(each.type_name for each in types.values())
                site = tensor.node.settings.get("DataType", tensor.node).site
                given_name = next((n for n, each in DTYPES.items() if each == given), given.name)
                names = {"name": tensor.node.name, "given": given_name, "allowed": allowed}
                raise fatal("bad-argument", site, "type_not_declared", **names)
            rows = [row for row in rows if row[index][0] in fitting]
    return sorted(rows, key=lambda row: sum(form != FORMATS["ND"] for _, form in row))


def _attributes(operator: Node, given: Mapping[str, object]) -> list[Any]:
    nodes = operator.parts("Attr")
    names = [node.name for node in nodes]
    for name in given.keys() - names:
        raise fatal("bad-argument", operator.site, "no_such_attribute", name=name, names=names)
    pairs = []
    for node in nodes:
        spec = attribute_spec(node)
        value = given.get(spec.name, spec.default)
        if value is None:
            raise fatal("bad-argument", node.site, "not_given", name=spec.name)
        if not _fits(spec.type, value):
            shown = {"name": spec.name, "type": spec.type, "value": repr(value)[:80]}
            raise fatal("bad-argument", node.site, "attribute_type", **shown)
        pairs.append((spec, value))
    return pairs


def _fits(type_name: str, value: Any) -> bool:
    if type_name == "String":
        return isinstance(value, str)
    if type_name.startswith("List"):
        is_list = isinstance(value, list | tuple) or np.ndim(value) == 1
        return is_list and all(_fits(type_name[4:], item) for item in value)
    if type_name == "Bool":
        return isinstance(value, numbers.Integral | np.bool_) and value in (0, 1)
    if isinstance(value, numbers.Integral):
        return -(2**63) <= int(value) < 2**63
    return type_name == "Float" and isinstance(value, numbers.Real)


def _settle_types(contexts: Contexts, rows: list[list[tuple[int, int]]]) -> None:
    """InferDataType picks among the rows. A call through aclnn ignores it, so it cannot add one."""
    first = len(contexts.inputs)
    for index, tensor in enumerate(contexts.outputs):
        if site := contexts.sites.get(f"type {index}"):
            agreeing = [row for row in rows if row[first + index][0] == tensor.type_code]
            if not agreeing:
                inferred = DATA_TYPES.get(tensor.type_code, DATA_TYPES[UNDEFINED]).type_name
                used = DATA_TYPES[rows[0][first + index][0]].type_name
                names = {"name": tensor.node.name, "inferred": inferred, "used": used}
                contexts.process.report.add(warning("bad-argument", site, "type_inferred", **names))
            rows = agreeing or rows
    for tensor, (code, form) in zip(contexts.inputs + contexts.outputs, rows[0], strict=True):
        tensor.type_code, tensor.format_code = code, form


def _settle_shapes(contexts: Contexts, was_inferred: bool) -> None:
    operator = contexts.operator
    site = contexts.sites.get("InferShape", operator.site)
    given = {each.node.name: each.shape for each in contexts.inputs if each.shape is not None}
    for tensor in contexts.outputs:
        name, source = tensor.node.name, followed(operator, tensor.node, FOLLOW_SHAPE).name
        shape = contexts.inferred_shape(tensor) if was_inferred else None
        shape = given.get(source) if shape is None else shape
        if shape is None and given:
            source, shape = next(iter(given.items()))
            finding = warning("bad-argument", site, "shape_assumed", tensor=name, source=source)
            contexts.process.report.add(finding)
        if shape is None or min(shape, default=0) < 0:
            raise fatal("bad-argument", site, "bad_shape", name=name, shape=shape)
        tensor.shape = shape


def _check_plan(plan: Plan, process: Process) -> None:
    is_empty = plan.outputs and not any(each.size for each in plan.outputs)
    if is_empty and not plan.operator.value("LaunchWithZeroEleOutputTensors"):
        raise fatal("bad-argument", plan.site("InferShape"), "nothing_to_compute")
    if "BlockDim" not in plan.sites:
        raise fatal("bad-argument", plan.site("BlockDim"), "no_block_dim")
    if not 1 <= plan.block_dim <= MOST_BLOCKS:
        limits = {"count": plan.block_dim, "most": MOST_BLOCKS}
        raise fatal("bad-argument", plan.site("BlockDim"), "block_count", **limits)
    if plan.layout and len(plan.tiling_data) < plan.layout.size:
        sizes = {"size": plan.layout.size, "given": len(plan.tiling_data)}
        raise fatal("bad-argument", plan.site("layout"), "tiling_size_not_set", **sizes)

    total = plan.user_workspace_bytes
    for tensor in plan.inputs + plan.outputs:
        kind = DATA_TYPES[tensor.type_code]
        if tensor.shape is not None:
            if kind.dtype is None:
                raise fatal(
                    "unsupported", tensor.node.site, "unsupported_name", name=kind.type_name
                )
            # Without its zeros: NumPy refuses a huge shape even if it is empty.
            total += kind.size * math.prod(filter(None, tensor.shape))
    if total > (most := process.limits.global_memory_bytes):
        is_workspace = 2 * plan.user_workspace_bytes > total
        site = plan.site("workspace" if is_workspace else "InferShape")
        raise fatal("limit", site, "global_memory_limit", needed=-(-total // MIB), mib=most // MIB)
