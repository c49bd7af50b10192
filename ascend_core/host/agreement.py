"""Checks that an operator's kernel agrees with its host code."""

import re
from collections.abc import Iterator

from ascend_core.compiler.build import Survey
from ascend_core.compiler.entries import Entry
from ascend_core.compiler.layouts import Layout
from ascend_core.compiler.searching import code_of
from ascend_core.compiler.sources import Pairs
from ascend_core.findings import Finding, error, fatal, warning
from ascend_core.host.binding import plain_name, snake_case
from ascend_core.host.plan import Plan


def check_entry(entry: Entry, found: Survey, plan: Plan) -> Iterator[Finding]:
    """Raises if the kernel cannot be launched at all."""
    if entry.name.rpartition(":")[2] != (name := snake_case(plan.operator.name)):
        yield warning("compile", entry.site, "entry_name", operator=plan.operator.name, name=name)

    inputs = [tensor.node.name for tensor in plan.inputs]
    outputs = [tensor.node.name for tensor in plan.outputs]
    outputs = [f"{name}_ref" if name in inputs else name for name in outputs]
    order = [*inputs, *outputs, "workspace", "tiling"]
    if len(entry.parameters) != len(order):
        counts = {"count": len(entry.parameters), "order": ", ".join(order)}
        raise fatal("compile", entry.site, "entry_parameters", **counts)
    # The names are free, but the same names in another order are surely a slip.
    moved = [pair for pair in zip(entry.parameters, order, strict=True) if pair[0] != pair[1]]
    if moved and sorted(name for name, _ in moved) == sorted(name for _, name in moved):
        report = warning if all(name in inputs for name, _ in moved) else error
        names = {"name": moved[0][0], "other": moved[0][1], "order": ", ".join(order)}
        yield report("bad-argument", entry.site, "entry_order", **names)

    if found.tiling_keys and plan.tiling_key not in found.tiling_keys:
        keys = {"key": plan.tiling_key, "keys": ", ".join(map(str, sorted(found.tiling_keys)))}
        yield error("bad-argument", plan.site("TilingKey"), "tiling_key_unknown", **keys)


def unset_fields(plan: Plan, host: Pairs, kernel: Pairs) -> Iterator[Finding]:
    """Fields that the kernel reads, that are zero, and that no host code so much as names."""
    host_code, code = ("\n".join(code_of(text) for _, text in side) for side in (host, kernel))
    named = set(re.findall(r"(?:\.|->)\s*(?:set_|get_)?(\w+)", host_code))
    # Not this->length: a kernel's class often has members with the names of the fields.
    holders = re.findall(r"\bGET_TILING_DATA\w*\s*\((?:[\w:]+,)?\s*(\w+)\s*,\s*\w+\s*\)", code)
    members = re.findall(r"\b(\w+)\s*(?:\.|->)\s*(?=(\w+))", code)
    read = {member for holder, member in members if holder in holders or "tiling" in holder.lower()}
    for name, value in plan.tiling_values().items():
        is_zero = not any(value) if isinstance(value, list) else not value
        if is_zero and "." not in name and name in read - named:
            yield warning("bad-argument", plan.site("layout"), "field_not_set", tensor=name)


def layouts_disagree(plan: Plan, kernel_side: Layout | None) -> Iterator[Finding]:
    if plan.layout and kernel_side:
        host_side = {
            field.name: field for field in plan.layout.fields if field.type_name != "struct"
        }
        for field in kernel_side.fields:
            other = host_side.get(field.name, field)
            is_float = [each.type_name in ("half", "float", "double") for each in (field, other)]
            is_retyped = field.type_name != other.type_name and any(is_float)
            if field.offset != other.offset or is_retyped:
                places = {"host": f"{other.type_name} @ {other.offset}"}
                places["kernel"] = f"{field.type_name} @ {field.offset}"
                site = plan.site("layout")
                # A kernel with a struct for each tiling key may read one that it will not use.
                is_same = plain_name(plan.layout.name) == plain_name(kernel_side.name)
                report = error if is_same else warning
                yield report("bad-argument", site, "layouts_disagree", name=field.name, **places)
                return
