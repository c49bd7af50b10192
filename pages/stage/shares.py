"""Each core's share of a one-dimensional output, side by side: its tiles, blocks and tail."""

from math import ceil

from ascend_core.isa.vocabulary import BLOCK
from ascend_core.text.quantities import duration
from ascend_core.views.split import written_pieces
from ascend_core.views.style import COLOURS
from pages.stage import Scene
from pages.widgets import component
from pages.widgets.language import text

_shares = component("shares", "dom", "picking", "cells")

MOST_CELLS = 130  # blocks in a share, beyond which they are too thin to draw


def show(scene: Scene, tensor: str, row: str = "", span: str = "0", note: str = "blocks") -> None:
    """Colours tell tiles apart; or rows, given a formula for the elements in a `row`.

    `span` is a formula for the fewest elements that the picture's width stands for.
    `note` is what is written beside a share: its blocks, its elements, or the time when it ends.
    """
    if not (run := scene.now.run):
        return
    itemsize = scene.now.experiment.layout(tensor, scene.now.settings)[1].itemsize
    pieces = written_pieces(run, tensor, itemsize)
    elements = pieces["end"] - pieces["first"]
    blocks = elements * itemsize / BLOCK
    shades = pieces["first"] // scene.facts.value(row) if row else pieces["tile"]
    widest = scene.facts.value(span) * itemsize / BLOCK
    shares = []
    for core in range(run.cores):
        own = pieces["core"] == core
        widest = max(widest, blocks[own].sum())
        if own.any():
            start = text("shares.start", first=pieces["first"][own].min())
            ends = duration(run.columns["end_us"][run.columns["core"] == core].max())
            amounts = {"blocks": round(blocks[own].sum(), 2), "elements": elements[own].sum()}
            beside = ends if note == "time" else text(f"shares.{note}", **amounts)
        else:
            start, beside = "", text("shares.idle")
        colours = [COLOURS[shade % len(COLOURS)] for shade in shades[own]]
        tiles = list(zip(blocks[own].tolist(), colours, strict=True))
        shares.append((text("shares.core", core=core), start, tiles, beside))

    cells = bool(widest <= MOST_CELLS)
    tiled = not row and shades.any()
    notes = {"rows": row, "tiles": tiled, "cells": cells, "padding": (blocks % 1).any()}
    legend = [text(f"shares.legend_{name}") for name, applies in notes.items() if applies]
    data = {"shares": shares, "widest": ceil(widest), "cells": cells, "legend": legend}
    _shares(data=data, key="shares")
