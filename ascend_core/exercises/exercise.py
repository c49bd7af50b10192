"""An exercise is a folder: a solution, how its starter differs, and the cases that it must pass.

See docs/exercises.md.
"""

import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ascend_core.compiler.sources import SOURCE_SUFFIXES
from ascend_core.course.excerpts import Edits, edited, excerpt
from ascend_core.course.script import Screen, read_script
from ascend_core.text import LANGUAGES

KINDS = ("write", "fix", "fast", "exam")

Case = dict[str, Any]  # sizes and other numbers, by name


@dataclass(frozen=True, eq=False)
class Exercise:
    folder: Path
    kind: str
    order: int
    lesson: str  # the one that it builds on
    also: list[str] = field(default_factory=list)  # other lessons that it practises
    block_dim: str | int = 1
    tensors: dict[str, dict[str, Any]] = field(default_factory=dict)
    values: dict[str, str | float] = field(default_factory=dict)
    example: Case = field(default_factory=dict)  # the reader sees it, and it is the one timed
    cases: list[Case] = field(default_factory=list)  # how each awkward case differs from it
    random: dict[str, list[float]] = field(default_factory=dict)  # low, high and perhaps a step
    forbid: list[str] = field(default_factory=list)  # names that the code may not have
    require: list[str] = field(default_factory=list)  # instructions that must run
    all_cores: bool = False  # every core must write some of the example's output
    include: list[str] = field(default_factory=list)  # headers from other folders
    starter: Edits = field(default_factory=dict)
    wrong: dict[str, Edits] = field(default_factory=dict)  # plausible mistakes, for the tests

    @property
    def name(self) -> str:
        return self.folder.name

    @cached_property
    def words(self) -> dict[str, Screen]:
        return {
            language: read_script(self.folder / f"{language}.md").cover for language in LANGUAGES
        }

    def files(self, edits: Edits | None = None) -> dict[str, str]:
        """The solution; or with `edits`, the starter or a wrong answer."""
        own = [path for path in self.folder.rglob("*") if path.suffix in SOURCE_SUFFIXES]
        # A kernel comes before its headers, but a tiling struct before the code that fills it.
        first = ".h" if self.kind == "exam" else ".cpp"
        own.sort(key=lambda path: (path.parent, path.suffix != first, path.name))
        paths = {path.relative_to(self.folder).as_posix(): path for path in own}
        paths |= {Path(name).name: self.folder / name for name in self.include}
        files = {name: path.read_text(encoding="utf-8-sig") for name, path in paths.items()}
        return {name: excerpt(code) + "\n" for name, code in edited(files, edits or {}).items()}


@cache
def load_exercises(folder: Path) -> dict[str, Exercise]:
    """By name, in the order in which they are offered."""
    exercises = [
        Exercise(manifest.parent, **tomllib.loads(manifest.read_text(encoding="utf-8-sig")))
        for manifest in folder.glob("*/exercise.toml")
    ]
    exercises.sort(key=lambda each: (KINDS.index(each.kind), each.order))
    return {each.name: each for each in exercises}
