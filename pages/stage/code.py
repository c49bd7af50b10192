"""The source that ran, or the named parts of it."""

from collections.abc import Sequence

from pages.stage import Scene
from pages.widgets.course import run_for_reader
from pages.widgets.source import show_source


def show(
    scene: Scene, parts: Sequence[str] = (), file: str = "", height: int = 340, notes: bool = True
) -> None:
    if run := scene.now.outcome.run:
        run = run_for_reader(run)
        show_source(run, *parts, file=file, height=height, notes=notes)
