"""Looks through a user's files for their entry, their main(), or any other piece of code."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from ascend_core.compiler.sources import (
    SOURCE_SUFFIXES,
    Files,
    decode,
    finder_for,
    includes_of,
    is_clutter,
)
from ascend_core.findings import Site, fatal

Shape = Literal["kernel", "operator", "program"]

ENTRY = r"\b__global__\b"
MAIN = r"\b(?:int|int32_t|auto)\s+main\s*\("
OPERATOR = r"\bpublic\s+(?:ops::)?OpDef\b"

_NOT_CODE = re.compile(
    r"""//(?:\\\n|[^\n])* | /\*.*?(?:\*/|\Z) | "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])'""",
    re.VERBOSE | re.DOTALL,
)


@lru_cache(maxsize=64)
def code_of(text: str) -> str:
    """The text with its comments and literals blanked out, so that positions stay the same."""
    return _NOT_CODE.sub(lambda match: re.sub(r".", " ", match[0]), text)


def first_match(sources: Mapping[str, str], pattern: str) -> Site | None:
    for name, text in sources.items():
        if match := re.search(pattern, code_of(text)):
            return Site(name, text.count("\n", 0, match.start()) + 1)
    return None


def files_with(files: Files, pattern: str) -> list[str]:
    """The source files whose code matches `pattern`. With no such files, .txt is taken for one."""
    kept = [name for name in files if not is_clutter(name)]
    names = [name for name in kept if name.endswith(SOURCE_SUFFIXES)]
    names = names or [name for name in kept if name.endswith(".txt") or len(files) == 1]
    return [name for name in names if re.search(pattern, code_of(decode(name, files[name])))]


def outermost(files: Files, pattern: str) -> list[str]:
    """The files that match `pattern` or include one that does, and that no other includes."""
    find, includers = finder_for(tuple(files)), defaultdict(list)
    for name in files_with(files, ""):
        for included in includes_of(decode(name, files[name])):
            if (header := find(name, included)) != name:
                includers[header].append(name)
    found = files_with(files, pattern)
    seen = set(found)
    for name in found:  # grows
        found += [each for each in includers[name] if each not in seen]
        seen.update(includers[name])
    return [name for name in found if not includers[name]]


def choose_main(files: Files, found: list[str], main: str | None, lacking: str) -> str:
    """`main` if it is given, or else the only one found. `lacking` is the phrase for none."""
    if main in files or (main is None and len(found) == 1):
        return main or found[0]
    if found:
        raise fatal("compile", Site(found[0], 1), "which_main", names=", ".join(found))
    raise fatal("compile", Site(next(iter(files), ""), 1), lacking)


def shape_of(files: Files) -> Shape:
    """What these files are. An operator project may have a test program with main() in it."""
    if files_with(files, OPERATOR):
        return "operator"
    return "program" if files_with(files, MAIN) else "kernel"
