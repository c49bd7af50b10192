"""Finds scalar arithmetic that clang accepts and CANN's compiler refuses in an AI Core's code.

Its documentation does not list these; users' build logs quote the errors. They are read from
clang's own translation of the source (LLVM IR), before any of it is optimised away.
"""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from ascend_core.compiler.entries import source_name
from ascend_core.findings import Finding, Site, warning

MOST_LINES = 10

_REFUSED = re.compile(
    r"""=\ (?: (?P<scalar_unsigned> uitofp | fptoui )
             | (?P<scalar_half> f(?:add|sub|mul|div)\ half | call\ half\ @llvm\.fmuladd )
             | (?P<scalar_double> (?:f\w+|sitofp|call\ double\ @llvm\.)(?=.*\b(?:double|f64)\b) )
           ) .*!dbg\ !(?P<location>\d+)""",
    re.VERBOSE,
)
_FUNCTION = re.compile(r"^define [^@]*@([\w.$]+)(.*?)^}", re.MULTILINE | re.DOTALL)
_NAME = re.compile(r"@([\w.$]+)")
_NODE = re.compile(r"^!(\d+) = (.*)", re.MULTILINE)  # of the debugging information
# A cast of one variable. The vendor's own RmsNorm sample divides 1.0f by an unsigned without one.
_CAST = re.compile(
    rb"""(?:_cast<\w+>|\b(?:float|half|uint\d+_t)) \ ?\( (?:[\w.]|->)+ \)
       | \((?:float|half|uint\d+_t|T)\) \ ?\(? (?:[\w.]|->)+""",
    re.VERBOSE,
)


def refused_scalars(code: str, sources: Mapping[str, str]) -> tuple[Finding, ...]:
    """A warning for each such line of the user's, in the functions that a kernel can reach."""
    matches = [match for body in _kernel_functions(code) for match in _REFUSED.finditer(body)]
    nodes = dict(_NODE.findall(code)) if matches else {}
    lines = {name: text.split("\n") for name, text in sources.items()}
    found: set[tuple[Site, str]] = set()
    for match in matches:
        phrase = next(name for name, text in match.groupdict().items() if text)
        site, column = _place(nodes, match["location"])
        line = "".join(lines.get(site.file, [])[site.line - 1 : site.line])
        is_cast = any(c.start() < column <= c.end() for c in _CAST.finditer(line[:400].encode()))
        if line and (is_cast or phrase != "scalar_unsigned"):
            found.add((site, phrase))
    return tuple(warning("compile", site, phrase) for site, phrase in sorted(found)[:MOST_LINES])


def _kernel_functions(code: str) -> Iterator[str]:
    bodies = dict(_FUNCTION.findall(code))
    marked = re.search(r"^@llvm\.global\.annotations = (.*)", code, re.MULTILINE)  # by __global__
    waiting = _NAME.findall(marked[1]) if marked else []
    while waiting:
        if body := bodies.pop(waiting.pop(), None):
            waiting += _NAME.findall(body)
            yield body


def _place(nodes: dict[str, str], location: str) -> tuple[Site, int]:
    """With its column, in bytes. The file has no name unless it is the user's."""

    def field(node: str, name: str) -> str:
        match = re.search(rf'\b{name}: (?:!?(\d+)|"([^"]*)")', nodes.get(node, ""))
        return match[match.lastindex or 0] if match else ""

    escaped = field(field(field(location, "scope"), "file"), "filename")  # as \E4\B8\AD
    file = source_name(unquote(escaped.replace("%", "%25").replace("\\", "%"))) or ""
    return Site(file, int(field(location, "line") or 0)), int(field(location, "column") or 0)
