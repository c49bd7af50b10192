"""Cores, tiles and tails for any shape. What is alike is drawn once, with a count."""

from typing import Any

import streamlit as st

from ascend_core.course.dealing import Deal, Share
from ascend_core.course.shapes import read_shape
from ascend_core.isa.vocabulary import BLOCK, DTYPES
from pages.stage import Scene
from pages.widgets import component, results
from pages.widgets.language import text

_tile_map = component("tile_map", "dom", "picking", "cells")

MOST_ROWS = 6  # with more cores than this, those that are alike share a row
MOST_TILES = 6  # in a row, drawn one by one
MOST_RUN = 65_536  # elements. Up to here the kernel runs too, and still answers at once.

Piece = tuple[str, float, str]  # its kind, its width in blocks and its label


def show(scene: Scene, deal: str) -> None:
    """`deal` is a formula that calls `deal(…)`. The settings are `length`, `dtype` and `tile`."""
    facts = scene.facts
    dealt: Deal = facts.value(deal)
    length, dtype, tile = facts["length"], facts["dtype"], facts["tile"]
    sizes = read_shape(facts.query.get("length", ""))
    product = " × ".join(map(str, sizes)) + " = " if len(sizes) > 1 else ""

    cores = range(len(dealt.shares))
    groups = dealt.alike() if len(cores) > MOST_ROWS else [[core] for core in cores]
    most = max(share.whole_tiles for share in dealt.shares)
    grain = BLOCK // DTYPES[dtype].itemsize
    rows = [
        _labels(dealt, group) | {"pieces": _pieces(dealt.shares[group[0]], tile, grain, most)}
        for group in groups
    ]
    kinds = {kind for row in rows for kind, _, _ in row["pieces"]}
    data = {
        "title": text("tile_map.title", product=product, length=length, blocks=dealt.blocks),
        "rows": rows,
        "legend": [
            (kind, text(f"tile_map.legend_{kind}"))
            for kind in ("whole", "many", "tail", "padding")
            if kind in kinds
        ],
    }
    _tile_map(data=data, key="tile_map")

    with st.container(horizontal=True, gap="medium"):
        for name in ("tail_cores", "tail_tiles", "ragged_blocks"):
            st.metric(text(f"tile_map.{name}"), getattr(dealt, name), width="content")
        if length <= MOST_RUN and (check := scene.now.outcome.check):
            results.show_check(check)
    if length > MOST_RUN:
        st.caption(text("tile_map.not_run", most=MOST_RUN))


def _labels(dealt: Deal, group: list[int]) -> dict[str, Any]:
    first, last, share = group[0], group[-1], dealt.shares[group[0]]
    several = "s" if last > first else ""
    name = text(f"tile_map.core{several}", first=first, last=last)
    if not share.blocks:
        return {"name": name, "start": "", "blocks": text("shares.idle"), "role": ""}
    return {
        "name": name,
        "start": text("shares.start", first=dealt.starts[first]),
        "blocks": text(f"tile_map.core{several}_blocks", blocks=share.blocks),
        "role": text("tile_map.tail_core") if dealt.is_tail(share) else "",
    }


def _pieces(share: Share, tile: int, grain: int, most: int) -> list[Piece]:
    """`most` is the number of whole tiles in the longest row."""
    if most <= MOST_TILES:
        pieces = [("whole", tile / grain, f"{tile:,}")] * share.whole_tiles
    else:
        drawn = MOST_TILES - (most - share.whole_tiles)
        label = text("tile_map.many", tiles=share.whole_tiles, tile=tile)
        pieces = [("many", drawn * tile / grain, label)]
    if share.tail:
        pieces.append(("tail", share.tail / grain, f"{share.tail:,}"))
    if share.ragged:
        pieces.append(("padding", 1 - share.ragged / grain, ""))
    return pieces
