"""What CANN's build gives an operator's kernel: macros, tiling structs and its entry."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ascend_core.chips import Chip
from ascend_core.compiler.build import Program, Survey, Variants, build, for_chip
from ascend_core.compiler.entries import Entry
from ascend_core.compiler.layouts import Field, Layout
from ascend_core.compiler.searching import code_of
from ascend_core.compiler.sources import Pairs
from ascend_core.compiler.toolchain import SourceUnit
from ascend_core.host.plan import Plan
from ascend_core.host.types import DATA_TYPES, FORMATS
from ascend_core.isa.headers import OPTIONAL_HEADERS
from ascend_core.kernel import Kernel

_LIBRARY_STRUCTS = ("TCubeTiling", *OPTIONAL_HEADERS["library_tiling"].split())
_NUMBERS = {
    **{f"DT_{each.name}": code for code, each in DATA_TYPES.items()},
    **{f"FORMAT_{name}": code for name, code in FORMATS.items()},
}


@dataclass(frozen=True)
class BoundKernel(Kernel):
    prelude: str = ""
    variants: Variants = ()
    kernel_type: str | None = None  # chosen by a template key

    def unit(self, chip: Chip) -> SourceUnit:
        return for_chip(SourceUnit(self.sources, self.defines, self.prelude), chip)

    def program(self, chip: Chip) -> Program:
        program = build(self.unit(chip), self.entry, self.limits, self.variants)
        kernel_type = self.kernel_type or program.entry.kernel_type
        return replace(program, entry=replace(program.entry, kernel_type=kernel_type))


def snake_case(name: str) -> str:
    """The name of an operator's entry: AddCustom has add_custom."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def build_macros(plan: Plan, sources: Pairs) -> Pairs:
    """Only those that the kernel may use, so that a change to another does not compile again."""
    macros = {"TILING_KEY_VAR": f"{plan.tiling_key}ULL"} | {k: str(v) for k, v in _NUMBERS.items()}
    for tensor in plan.inputs + plan.outputs:
        name = tensor.node.name.upper()
        macros[f"DTYPE_{name}"] = DATA_TYPES[tensor.type_code].type_name
        macros[f"ORIG_DTYPE_{name}"] = str(tensor.type_code)
        macros[f"FORMAT_{name}"] = str(tensor.format_code)
    words = set(re.findall(r"\w+", "\n".join(code_of(text) for _, text in sources)))
    used = [pair for pair in macros.items() if pair[0] in words or "DTYPE_" in words]
    return (("HAVE_WORKSPACE", "1"), *used)


def tiling_structs(registered: Mapping[str, Layout], plan: Plan) -> str:
    """The kernel's view of the tiling data that host macros declare: plain structs."""
    structs: dict[str, str] = {}
    for layout in registered.values():
        _declare(layout.name, layout.fields, structs)
    name = plan.operator.name
    default = registered.get(f"{name}_{plan.tiling_key}", registered.get(name))
    alias = [f"using asc_default_tiling = {plain_name(default.name)};"] if default else []
    return "\n".join(["#include <stdint.h>", *structs.values(), *alias]) if structs else ""


def plain_name(name: str) -> str:
    """Without its namespaces."""
    return re.sub(r"\W", "", name.rpartition(":")[2])


def _declare(name: str, fields: list[Field], structs: dict[str, str]) -> None:
    members = []
    for field in fields:
        if "." not in field.name:
            type_name = "__fp16" if field.type_name == "half" else field.type_name
            if type_name == "struct":
                type_name, prefix = plain_name(field.declared_as), f"{field.name}."
                inner = (each for each in fields if each.name.startswith(prefix))
                inner = (each._replace(name=each.name.removeprefix(prefix)) for each in inner)
                if type_name in _LIBRARY_STRUCTS:
                    structs["library"] = "#include <asc/tilings.h>"
                else:
                    _declare(type_name, list(inner), structs)
            length = f"[{field.length}]" if field.length else ""
            members.append(f"{type_name} {plain_name(field.name)}{length};")
    name = plain_name(name)
    structs.setdefault(name, f"struct alignas(8) {name} {{ {' '.join(members)} }};")


def choose_entry(found: Survey, plan: Plan) -> Entry | None:
    wanted, entries = snake_case(plan.operator.name), list(found.entries.values())
    named = [entry for entry in entries if entry.name.rpartition(":")[2] == wanted]
    return named[0] if named else entries[0] if len(entries) == 1 else None
