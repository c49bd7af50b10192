"""From source files to a module that is ready to run. Recent results are kept in memory."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ascend_core.chips import ASCEND_310B, ASCEND_310P, ASCEND_910A, ATLAS_A2, Chip
from ascend_core.compiler.diagnostics import explain
from ascend_core.compiler.entries import Entry, entries_named, find_entries, mentions, tiling_keys
from ascend_core.compiler.scalars import refused_scalars
from ascend_core.compiler.toolchain import SourceUnit, open_toolchain
from ascend_core.findings import Finding, KernelError, Site, error, fatal
from ascend_core.limits import Limits

Variants = tuple[tuple[int, str], ...]  # a tiling key, and the template arguments that it picks

_OLDER_ARCHITECTURE_IDS = {ATLAS_A2: 220, ASCEND_910A: 100, ASCEND_310P: 200, ASCEND_310B: 300}


@dataclass(frozen=True)
class Program:
    entry: Entry
    wasm: bytes
    warnings: tuple[Finding, ...] = ()


class Survey(NamedTuple):
    """What the preprocessor shows of a file."""

    entries: dict[str, Entry]
    is_watched: bool  # its cores may wait for each other
    tiling_keys: frozenset[int]


def for_chip(unit: SourceUnit, chip: Chip) -> SourceUnit:
    macros = {
        "__NPU_ARCH__": str(chip.architecture),
        "__CCE_AICORE__": str(_OLDER_ARCHITECTURE_IDS[chip.architecture]),
    }
    # Source that never asks which chip it is on needs compiling only once for them all.
    asked = [pair for pair in macros.items() if any(pair[0] in text for _, text in unit.sources)]
    return unit._replace(defines=(*asked, *unit.defines))


def compile_limits(limits: Limits) -> Limits:
    """Only the limits that bear on compiling, so that changing another does not compile again."""
    return Limits(
        compile_seconds=limits.compile_seconds, compile_memory_bytes=limits.compile_memory_bytes
    )


@lru_cache(maxsize=128)
def survey(unit: SourceUnit, limits: Limits) -> Survey:
    with open_toolchain(unit, limits) as tools:
        preprocessed, said = tools.preprocess()
    if preprocessed is None:
        raise KernelError(explain(said, dict(unit.sources), Site(tools.main, 1)))
    is_watched = mentions(preprocessed, "CrossCoreWaitFlag|SyncAll|IBWait|WaitPreBlock|serveMatmul")
    return Survey(find_entries(preprocessed), is_watched, tiling_keys(preprocessed))


def build(unit: SourceUnit, entry: str | None, limits: Limits, variants: Variants = ()) -> Program:
    """A module that launches `entry`, or one of its `variants` if the tiling key is theirs."""
    return _build(unit, entry, compile_limits(limits), variants)


@lru_cache(maxsize=128)
def _build(unit: SourceUnit, wanted: str | None, limits: Limits, variants: Variants) -> Program:
    sources = dict(unit.sources)
    found = survey(unit, limits)
    with open_toolchain(unit, limits) as tools:
        top = Site(tools.main, 1)
        if not found.entries:
            made, said = tools.compile()
            raise KernelError(
                [error("compile", top, "no_entry")] if made else explain(said, sources, top)
            )
        entry, expression = _choose(found.entries, wanted, top)
        others = (f"ASC_VARIANT({key}ull, {entry.name}{arguments})" for key, arguments in variants)
        headers = ["launch", "support", *(["watch"] if found.is_watched else [])]
        launcher = [
            "#include <kernel_operator.h>",
            *(f"#include <asc/{name}.h>" for name in headers),
            f"#define ASC_VARIANTS {' '.join(others)}",
            f"ASC_EXPORT({expression})",
        ]
        made, said = tools.compile(found.is_watched, "\n".join(launcher))
        if made is None:
            # After a missing brace, the launcher's own errors would bury the user's.
            alone, own = tools.compile()
            raise KernelError(explain(said if alone else own, sources, entry.site))
        wasm, said = tools.link([made], ["asc_signature", "asc_describe"])
        if wasm is None:
            raise KernelError(explain(said, sources, entry.site))
    return Program(entry, wasm, refused_scalars(tools.kernel_code, sources))


def _choose(entries: dict[str, Entry], wanted: str | None, top: Site) -> tuple[Entry, str]:
    """The entry to launch, and how C++ names it: `wanted` may add template arguments."""
    name, arguments = re.split(r"(?=<)|$", wanted or "", maxsplit=1)
    matches = list(entries.values()) if wanted is None else entries_named(entries, name)
    if len(matches) != 1:
        raise fatal("compile", top, "which_entry", names=", ".join(entries))
    entry = matches[0]
    if entry.is_template and not arguments:
        raise fatal("compile", entry.site, "which_entry", names=f"{entry.name}<…>")
    return entry, entry.name + arguments
