"""What the figures share: colours, lane names and a quiet frame."""

from typing import Any

import plotly.graph_objects as go

from ascend_core.run import Run
from ascend_core.text import say

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
COLOURS = ("#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#F0E442", "#0072B2", "#D55E00")
INK = ("#000", "#000", "#fff", "#000", "#000", "#fff", "#fff")  # for text on each colour
GREY = "#8a909c"
FAINT = "rgba(138,144,156,0.15)"
BAR_EDGE = {"color": "rgba(0,0,0,0.45)", "width": 0.6}
ACCENT = "#2f7ed8"
DANGER = "#d7301f"

LANE_ORDER = ("MTE2", "MTE1", "M", "V", "FIX", "MTE3", "S")


def tinted(colour: str, strength: float) -> str:
    """Mixed with white, so that it is as pale on a dark page as on a light one."""
    parts = (round(255 - strength * (255 - part)) for part in bytes.fromhex(colour[1:]))
    return f"#{bytes(parts).hex()}"


def lanes(run: Run) -> list[str]:
    """The pipes to draw, in the order that data flows through them."""
    usual = () if "M" in run.busy else ("MTE2", "V", "MTE3")
    return [pipe for pipe in LANE_ORDER if pipe in run.busy or pipe in usual]


def lane_name(pipe: str, language: str) -> str:
    return say(language, f"views.lane_{pipe}")


def figure(traces: list[dict[str, Any]], height: int, **layout: Any) -> go.Figure:
    """Zooming is switched off: the page chooses what is in view, and a drag must scroll a phone."""
    for axis in ("xaxis", "yaxis"):
        layout[axis] = {"fixedrange": True, "zeroline": False, "automargin": True} | layout.get(
            axis, {}
        )
    frame = {
        "height": height,
        "margin": {"l": 0, "r": 4, "t": 4, "b": 4},
        "showlegend": False,
        "barmode": "overlay",
        "dragmode": False,
        "hovermode": "closest",
        "template": {},  # the page has its own, and Plotly's is slow to copy
    }
    # Plotly's validation takes longer than all the rest of a figure; the tests run it instead.
    return go.Figure({"data": traces, "layout": frame | layout}, _validate=False)
