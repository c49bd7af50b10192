"""Code is written with English comments, and shown with comments in the reader's language."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

COMMENT = re.compile(r"(// *|^# +)(.*)", re.MULTILINE)  # of C++, or a whole line of CMake


@cache
def load_comments(folder: Path, language: str) -> dict[str, str]:
    """Each translation, under its English. English itself needs no file."""
    path = folder / f"comments.{language}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}


def translated(source: str, comments: Mapping[str, str]) -> str:
    """Line for line, so that a line's number is the same in every language."""
    return COMMENT.sub(lambda found: found[1] + comments.get(found[2], found[2]), source)
