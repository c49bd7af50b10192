"""Compiles host code, a file at a time and in parallel, with a small library of our own.

No libc or libc++ is ever built: runtime/ has the few functions that host code calls.
"""

import os
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ascend_core.compiler.diagnostics import explain
from ascend_core.compiler.scalars import refused_scalars
from ascend_core.compiler.searching import code_of
from ascend_core.compiler.sources import Pairs
from ascend_core.compiler.toolchain import SourceUnit, open_toolchain
from ascend_core.findings import Finding, KernelError, Site, error, fatal
from ascend_core.limits import DEFAULT_LIMITS, MIB, Limits

MOST_UNITS = 32  # files to compile, not counting headers
STACK_BYTES = 8 * MIB  # as on Linux
_EXPORTS = ("asc_start", "asc_main", "asc_step", "malloc", "free")

# CANN's headers bring much of the standard library with them, and code comes to rely on that.
# Parsing takes time, so here a header comes along only if one of its names is used.
_HEADERS_BY_NAME = {
    "algorithm": r"std::(min|max|sort|find|copy|fill|reverse|equal|clamp|transform|count|swap)\w*",
    "array": r"array\s*<",
    "cmath": r"(ceil|floor|sqrt|pow|round|f?abs|exp|log\d*|isnan|isinf)f?\s*\(",
    "cstdlib": r"(malloc|free|exit|s?rand|abs|atoi)\s*\(",
    "cstring": r"(mem(cpy|set|cmp)|str(cmp|ncmp|len))\s*\(",
    "bitset": r"bitset\s*<",
    "chrono": r"chrono::",
    "fstream": r"[io]?fstream",
    "iomanip": r"set(w|precision|fill)\s*\(",
    "queue": r"(deque|(priority_)?queue)\s*<",
    "unordered_map": r"unordered_map\s*<",
    "unordered_set": r"unordered_set\s*<",
    "climits": r"U?(INT|LONG)_(MAX|MIN)",
    "functional": r"std::function",
    "iostream": r"cout|cerr",
    "iterator": r"std::(begin|end|size|\w+_iterator|\w+_inserter)",
    "limits": r"numeric_limits",
    "map": r"map\s*<",
    "memory": r"(unique|shared)_ptr|make_(unique|shared)",
    "numeric": r"accumulate|std::(iota|gcd|lcm)",
    "set": r"set\s*<",
    "sstream": r"[io]?stringstream",
    "stdexcept": r"std::(exception|\w+_error|invalid_argument|out_of_range)",
    "string": r"(to_)?string",
    "tuple": r"(make_)?tuple|std::tie",
    "utility": r"(make_)?pair|std::move",
    "vector": r"vector\s*<",
}
# What the linker lacks, and which file of runtime/ has it.
_PARTS = {
    "strings.cpp": r"std::.*(to_string|::sto\w+\(|operator\+)",
    "library.cpp": r"(?!.*(to_string|::sto\w+\(|operator\+))(.*std::|__cxa|typeinfo)",
}
_FIRST_ERROR = re.compile(r"error: (.*)")
_NOT_SIMULATED = re.compile(
    r"""'((?:acl|ge|graph|hccl|torch|pybind11|gtest|ATen|register|opdev|tiling|op_common)[\w/.]*)'
            \ file\ not\ found
      | (?:undeclared\ identifier|unknown\ type\ name)\ '((?:acl|ACL_|matmul_tiling)\w*)'
      | '(filesystem|thread|mutex|async|w?regex|locale|wstring|wcout)'\ in\ namespace\ 'std'
      | '(\w+)'\ in\ namespace\ '(?:matmul_tiling|AscendC::tiling)'""",
    re.VERBOSE,
)


class Built(NamedTuple):
    code: bytes  # an object file, or the whole module
    warnings: tuple[Finding, ...]  # about its kernels


def check_count(names: list[str]) -> list[str]:
    if len(names) > MOST_UNITS:
        raise fatal("limit", Site(names[MOST_UNITS], 1), "units_limit", most=MOST_UNITS)
    return names


def host_unit(sources: Pairs, defines: Pairs) -> SourceUnit:
    code = "\n".join(code_of(text) for _, text in sources)
    used = [
        name for name, names in _HEADERS_BY_NAME.items() if re.search(rf"\b({names})(?!\B\w)", code)
    ]
    prelude = "".join(f"#include <{name}>\n" for name in ("asc_host/prelude.h", *used))
    if "<<<" in code:
        prelude += "#include <asc_host/launch.h>\n"
    return SourceUnit(sources, defines, prelude, is_host=True)


@lru_cache(maxsize=32)
def build_host(units: tuple[SourceUnit, ...], is_watched: bool, limits: Limits) -> Built:
    deadline = time.monotonic() + limits.compile_seconds

    def compile_in_time(unit: SourceUnit) -> Built:
        if time.monotonic() > deadline:
            site = Site(unit.sources[0][0], 1)
            raise fatal("limit", site, "compile_time_limit", seconds=limits.compile_seconds)
        return _compile(unit, is_watched, limits)

    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as threads:
        runtime = threads.submit(_runtime, "start.cpp")
        compiled = list(threads.map(compile_in_time, units))
        objects = [*(each.code for each in compiled), runtime.result()]
        with open_toolchain(units[0], limits) as tools:
            wasm, said = tools.link(objects, _EXPORTS, STACK_BYTES)
            if wasm is None:
                parts = [name for name, lacks in _PARTS.items() if _lacks(said, lacks)]
                objects += threads.map(_runtime, parts)
                wasm, said = tools.link(objects, _EXPORTS, STACK_BYTES)
    if wasm is None:
        raise KernelError(_explain_link(said, units))
    return Built(wasm, tuple(finding for each in compiled for finding in each.warnings))


def _lacks(said: str, pattern: str) -> bool:
    return bool(re.search(f"undefined symbol: {pattern}", said))


@lru_cache(maxsize=64)
def _compile(unit: SourceUnit, is_watched: bool, limits: Limits) -> Built:
    with open_toolchain(unit, limits) as tools:
        made, said = tools.compile(is_watched)
    if made is None:
        raise KernelError(explain_host(said, unit))
    return Built(made, refused_scalars(tools.kernel_code, dict(unit.sources)))


@cache
def _runtime(name: str) -> bytes:
    folder = Path(__file__).with_name("runtime")
    paths = sorted(folder.glob("*.cpp"), key=lambda path: path.name != name)
    # Under a name that starts with a dot, these lines are never taken for the user's.
    sources = tuple((f".launcher/{path.name}", path.read_text(encoding="utf-8")) for path in paths)
    return _compile(SourceUnit(sources, is_host=True), False, DEFAULT_LIMITS).code


def explain_host(said: str, unit: SourceUnit) -> list[Finding]:
    findings = explain(said, dict(unit.sources), Site(unit.sources[0][0], 1))
    first = _FIRST_ERROR.search(said)
    if first and "-Wshift-count-overflow" in first[1]:
        return [error("unsupported", Site(findings[0].file, findings[0].line), "narrow_long")]
    if first and (lacking := _NOT_SIMULATED.search(first[1])):
        site = Site(findings[0].file, findings[0].line)
        return [error("unsupported", site, "host_lacks", name=lacking[lacking.lastindex or 0])]
    return findings


def _explain_link(said: str, units: Sequence[SourceUnit]) -> list[Finding]:
    sources = {name: text for unit in units for name, text in unit.sources}
    top = Site(next(iter(sources)), 1)
    if twice := re.search(r"duplicate symbol: (.*)", said):
        return [error("compile", top, "defined_twice", name=twice[1][:200])]
    findings = explain(said, sources, top)
    for index, finding in enumerate(findings):
        if finding.phrase == "undefined_function":
            # The linker shows the parameters of a C++ function. The C library's have none.
            is_own = _lacks(said, rf"(?!std::)[\w:]*\b{finding.values['name']}[(<]")
            kind, phrase = ("compile", "never_defined") if is_own else ("unsupported", "host_lacks")
            findings[index] = replace(finding, kind=kind, phrase=phrase)
    return findings
