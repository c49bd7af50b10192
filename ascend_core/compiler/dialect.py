"""Rewrites the two pieces of Ascend C that are not C++. Every line keeps its number."""

import re
from collections.abc import Iterator

from ascend_core.compiler.searching import code_of

# Groups are atomic, not possessive: Python before 3.11.5, as in Debian 12, mismatches those.
_LAUNCH = re.compile(r"<<<([^;{}<>]*+(?>(?:(?!<<<|>>>[\s\\]*\()[<>][^;{}<>]*+)*))>>>(?=[\s\\]*\()")
_BACKWARD_NAME = re.compile(r"[\s\\]*(\w+(?:(?:::|\s*##\s*)\w*)*)")
_OLD_QUALIFIER = re.compile(r"\b__global__\s*(\[aicore\])")
LONGEST_NAME = 1000  # of a launched kernel, with its template arguments


def standard_cpp(text: str, keep_launches: bool) -> str:
    """`kernel<<<…>>>(…)` becomes a call of ASC_LAUNCH.

    For a kernel on its own, each function that launches is emptied instead. CANN's build of an
    operator never compiles them, so many are broken.
    """
    if "<<<" not in text and "[aicore]" not in text:
        return text
    code = code_of(text)
    edits = [(*match.span(1), "") for match in _OLD_QUALIFIER.finditer(code)]
    if not keep_launches:
        for start, end in _launching_bodies(code):
            edits.append((start, end, "\n".join(map(_emptied, code[start:end].split("\n")))))
    for launch in _LAUNCH.finditer(code) if keep_launches else ():
        before = code[max(launch.start() - LONGEST_NAME, 0) : launch.start()][::-1]
        if name := _BACKWARD_NAME.match(before, _template_arguments(before)):
            start = launch.start() - name.end()
            edits.append((start, start, "ASC_LAUNCH("))
            edits.append((launch.start(), launch.start(1), ").on("))
            edits.append((launch.end(1), launch.end(), ")"))

    pieces, done = [], 0
    for start, end, replacement in sorted(edits):
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])


def _emptied(line: str) -> str:
    """An #if must stay, as it may end outside the function; and so must a macro's backslash."""
    if re.match(r"\s*#\s*(if|el|endif)", line):
        return line
    return "\\" if line.endswith("\\") else ""


def _launching_bodies(code: str) -> Iterator[tuple[int, int]]:
    """From after the opening brace of each function that has a launch, to its closing brace."""
    depth = start = 0
    for token in re.finditer(r"\)(?>(?:\s|const|noexcept)*)\{|[{}]", code):
        if token[0] != "}" and (depth or token[0] != "{"):
            start, depth = start if depth else token.end(), depth + 1
        elif token[0] == "}" and depth:
            depth -= 1
            if depth == 0 and _LAUNCH.search(code, start, token.start()):
                yield start, token.start()


def _template_arguments(backwards: str) -> int:
    """How long the <…> is that this reversed code starts with; 0 if it has none."""
    if backwards.lstrip("\\ \t\n").startswith(">"):
        depth = 0
        for index, character in enumerate(backwards):
            depth += (character == ">") - (character == "<")
            if character == "<" and depth == 0:
                return index + 1
    return 0
