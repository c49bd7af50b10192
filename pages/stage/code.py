"""The source that ran, or the named parts of it."""

from collections.abc import Sequence
from dataclasses import replace

from pages.stage import Scene
from pages.widgets.course import for_reader
from pages.widgets.source import show_source


def show(
    scene: Scene, parts: Sequence[str] = (), file: str = "", height: int = 340, notes: bool = True
) -> None:
    if run := scene.now.outcome.run:
        run = replace(run, sources=for_reader(run.sources))
        show_source(run, *parts, file=file, height=height, notes=notes)
