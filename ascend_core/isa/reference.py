"""The API as a reader looks it up, made from the tables that the simulator runs."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ascend_core.chips import ARCHITECTURES, ATLAS_A2
from ascend_core.isa.casts import CASTS
from ascend_core.isa.declarations import template_parameters
from ascend_core.isa.forms import Form
from ascend_core.isa.library import ROUTINES, Routine
from ascend_core.isa.table import MMAD_TYPES, OLDER_NAMES, OPS, QUANT_MODE_FOR, Op
from ascend_core.isa.vocabulary import TYPE_NAMES
from ascend_core.text import LANGUAGES, say

_CHINESE = re.compile(r"[\u4e00-\u9fff]+")
# Our own stand-ins in the C++, as a caller would think of them.
_AS_WRITTEN = {
    "asc::Mask mask": "uint64_t mask",
    "asc::Blocks": "const LocalTensor<T>*",
    "asc::Tensor": "GlobalTensor",
}
_NEWER_NAMES = {older: name for name, older in OLDER_NAMES.items()} | {
    "BroadCast": "Broadcast",
    "ArithProgression": "Arange",
    "InitGlobalMemory": "Fill",
}
_CUBE_PAIRS = {
    "Mmad": [(source, result) for source, (result, _) in MMAD_TYPES.items()],
    "Fixpipe": list(QUANT_MODE_FOR),
}


@dataclass(frozen=True)
class Entry:
    name: str
    signatures: list[str]
    is_high_level: bool = False
    pipes: tuple[str, ...] = ()
    types: dict[int, list[str]] = field(default_factory=dict)  # by architecture; "a → b" converts
    example: str = ""  # those of basics.toml have this, in place of pipes and types

    def meaning(self, language: str) -> str:
        if self.name in _NEWER_NAMES:
            return say(language, "reference.older", name=_NEWER_NAMES[self.name])
        return say(language, f"reference.{'high_' * self.is_high_level}{self.name}")


def _signature(name: str, template: str, parameters: str) -> str:
    for ours, written in _AS_WRITTEN.items():
        parameters = parameters.replace(ours, written)
    return f"template <{template}>\nvoid {name}({parameters})"


def _accepted(op: Op, architecture: int) -> list[str]:
    is_cubes = op.pipe in ("MTE1", "M", "FIX") or op.link == "l1_load"
    if is_cubes and architecture != ATLAS_A2:  # only that chip's Cube is simulated
        return []
    types = [name for name in TYPE_NAMES if name in op.types[architecture]]
    pairs = [tuple(pair.split(">")) for pair in op.pairs.split()]
    if op.form in (Form.CAST, Form.CAST_REPEATS):
        pairs = list(CASTS[architecture])
    pairs = [*_CUBE_PAIRS.get(op.name, pairs)]
    if all(source == target for source, target in pairs):
        return types
    return [f"{source} → {target}" for source, target in pairs if target in types]


def _of_instruction(name: str, ops: list[Op]) -> Entry:
    signatures = (_signature(name, ", ".join(template_parameters(op)), op.form.value) for op in ops)
    types = {
        architecture: list(dict.fromkeys(t for op in ops for t in _accepted(op, architecture)))
        for architecture in ARCHITECTURES
    }
    return Entry(name, list(signatures), False, tuple(dict.fromkeys(op.pipe for op in ops)), types)


def _of_routine(name: str, routines: list[Routine]) -> Entry:
    first = routines[0]
    signatures = (_signature(name, each.template, each.parameters) for each in routines)
    types = {each: first.types.split() * (each in first.chips) for each in ARCHITECTURES}
    pipes = ("V", "MTE3") if first.recipe == "fill" else ("V",)
    return Entry(name, list(signatures), True, pipes, types)


@cache
def entries() -> list[Entry]:
    """Basics first. A name that is both an instruction and a high-level call has two."""
    basics = tomllib.loads(Path(__file__).with_name("basics.toml").read_text(encoding="utf-8"))
    ops, routines = defaultdict(list), defaultdict(list)
    for op in OPS:
        ops[op.name].append(op)
    for routine in ROUTINES:
        routines[routine.name].append(routine)
    return [
        *(Entry(name, **fields) for name, fields in basics.items()),
        *(_of_instruction(*each) for each in ops.items()),
        *(_of_routine(*each) for each in routines.items()),
    ]


def search(query: str) -> list[Entry]:
    """By name first, and then by meaning in either language.

    An entry must have every word of the query. Chinese has no spaces between its words, so there
    the entries that have the most of its pairs of characters win: 向量加法 finds 加法.
    """
    wanted = unicodedata.normalize("NFKC", query).casefold()  # full-width letters become plain
    words = _CHINESE.sub(" ", wanted).split()
    runs = _CHINESE.findall(wanted)
    pairs = {run[start : start + 2] for run in runs for start in range(max(len(run) - 1, 1))}

    def score(entry: Entry) -> int:
        said = " ".join([entry.name, *map(entry.meaning, LANGUAGES)]).casefold()
        if not all(word in said for word in words):
            return 0
        return sum(pair in said for pair in pairs) if pairs else 1

    def closeness(entry: Entry) -> tuple[int, ...]:
        name = entry.name.casefold()
        return (
            name.startswith(wanted),
            wanted in name,
            -len(name),
        )  # short names are the common ones

    best = max(map(score, entries()))
    found = [entry for entry in entries() if best and score(entry) == best]
    return sorted(found, key=closeness, reverse=True)
