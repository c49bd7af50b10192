"""Finds a kernel's __global__ functions in its preprocessed source."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ascend_core.compiler.toolchain import SOURCE_FOLDER
from ascend_core.findings import Site

_LINE_MARKER = re.compile(r'^# (\d+) "(.*)".*\n', re.MULTILINE)
_UNIT = re.compile(r'annotate\("asc_on_(\w+)"\)[^;{}]*$')
_KERNEL_TYPES = {"cube": "AIC_ONLY", "vector": "AIV_ONLY", "mix_0_1": "MIX_AIV_1_0"}
_TOKEN = re.compile(
    r"""(?P<template>\btemplate\b[^;{]{0,500}?)?
        annotate\("asc_entry"\)\)\) (?:[^;{]{0,500}?\bvoid\b)??  # void may come before __global__
        (?:\s*__attribute__\(\(annotate\("asc_on_\w+"\)\)\))?
        \s*(?!__attribute__)(?P<entry>\w+) \s*\((?P<parameters>[^;{]*)\)
      | \bnamespace\s+(?P<namespace>[\w:]+)\s*\{
      | (?P<class>\b(?:class|struct)\s[^;{}()]{0,500}\{)
      | (?P<pipe>\bTPipe\s+\w+\s*(?=[;{=]))
      | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])'
      | [{}]""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Entry:
    name: str  # with its namespaces
    parameters: tuple[str, ...]
    site: Site
    is_template: bool
    kernel_type: str | None  # if it is marked __cube__, __vector__ or __mix__
    seems_mixed: bool  # its file has code for the Cube, and asks which kind of core it is on
    has_member_pipe: bool = False  # a class in its file has a TPipe as a member


def entries_named(entries: Mapping[str, Entry], name: str) -> list[Entry]:
    """The one with this whole name, or else those that have it within a namespace."""
    if name in entries:
        return [entries[name]]
    return [entry for entry in entries.values() if entry.name.endswith(f"::{name}")]


def source_name(path: str) -> str | None:
    """The user's name for a file that a tool mentions, or None if the file is not theirs."""
    match = re.match(
        rf"(?:\./)*{SOURCE_FOLDER}/(?:\./)*(?!\.launcher)(.+)", path.replace("\\", "/")
    )
    return posixpath.normpath(match[1]) if match else None


def _own_code(preprocessed: str) -> Iterator[tuple[Site, str]]:
    pieces = _LINE_MARKER.split(preprocessed)
    for line, escaped, code in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        # Clang writes the bytes of a name that is not ASCII as octal escapes.
        path = escaped.encode().decode("unicode_escape", "replace").encode("latin-1", "replace")
        if file := source_name(path.decode(errors="replace")):
            yield Site(file, int(line)), code


def mentions(preprocessed: str, names: str) -> bool:
    """Whether the user's own code has one of `names`, which are joined by `|`."""
    return any(re.search(rf"\b({names})\b", code) for _, code in _own_code(preprocessed))


def tiling_keys(preprocessed: str) -> frozenset[int]:
    """What TILING_KEY_IS is asked about; nothing, if any of them is not a plain number."""
    code = "".join(code for _, code in _own_code(preprocessed))
    keys = re.findall(r"tilingKey == \(\s*(?:(0|[1-9]\d{0,19})[uUlL]*\s*\))?", code)
    return frozenset(map(int, keys) if all(keys) else ())


def find_entries(preprocessed: str) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    seems_mixed = mentions(preprocessed, "serveMatmul") or (
        mentions(preprocessed, "coreType") and mentions(preprocessed, "Mmad|Fixpipe|Matmul(Impl)?")
    )
    scopes: list[str] = []  # a name for each open namespace, "" for any other open brace
    in_class: list[bool] = []  # for each of those
    has_member_pipe = False
    for start, code in _own_code(preprocessed):
        for token in _TOKEN.finditer(code):
            if token["entry"]:
                name = "::".join([*filter(None, scopes), token["entry"]])
                line = start.line + code.count("\n", 0, token.start("entry"))
                parameters = re.findall(r"(\w+)\s*(?:=[^,]*)?(?:,|$)", token["parameters"])
                site = Site(start.file, line)
                marked = _UNIT.search(code[: token.start("entry")][-1000:])
                kind = marked and _KERNEL_TYPES.get(marked[1], marked[1].replace("mix", "MIX_AIC"))
                entries[name] = Entry(
                    name, tuple(parameters), site, bool(token["template"]), kind, seems_mixed
                )
            elif token["pipe"]:
                has_member_pipe |= in_class[-1:] == [True]
            elif token[0].endswith("{"):
                scopes.append(token["namespace"] or "")
                in_class.append(bool(token["class"]))
            elif token[0] == "}" and scopes:
                scopes.pop()
                in_class.pop()
    return {name: replace(each, has_member_pipe=has_member_pipe) for name, each in entries.items()}
