"""A heat map of times over two settings."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from ascend_core.analysis.tuning import Trial, Untried, fastest
from ascend_core.text import catalogue, say
from ascend_core.text.quantities import duration
from ascend_core.views import style

DARKEST = 4  # times the best time


def sweep_chart(trials: Sequence[Trial], now: Mapping[str, Any], language: str) -> go.Figure:
    """The trials differ in two settings. A cell's customdata is its trial's number, and its text.

    The cells are bars, because a Plotly heat map reports no clicks.
    """
    names = list(trials[0].settings)
    across, down = (sorted({trial.settings[name] for trial in trials}) for name in names)
    best = fastest(trials)
    cells = [_cell(trial, best, language) for trial in trials]
    labels, colours, inks, about = zip(*cells, strict=True)
    is_now = [trial.settings.items() <= now.items() for trial in trials]
    bars = {
        "type": "bar",
        "x": [across.index(trial.settings[names[0]]) for trial in trials],
        "base": [down.index(trial.settings[names[1]]) - 0.46 for trial in trials],
        "y": [0.92] * len(trials),
        "width": 0.95,
        "marker": {
            "color": colours,
            "line": {"color": style.DANGER, "width": [4 * each for each in is_now]},
        },
        "text": labels,
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "textfont": {"size": 13, "color": inks},
        "customdata": list(map(list, enumerate(about))),
        "hovertemplate": "%{customdata[1]}<extra></extra>",
    }

    def axis(name: str, values: list[Any]) -> dict[str, Any]:
        return {
            "title": {
                "text": catalogue(language).get(f"controls.{name}", escape(name)),
                "standoff": 14,
            },
            "range": [-0.55, len(values) - 0.45],
            "tickvals": list(range(len(values))),
            "ticktext": list(map(str, values)),
            "showgrid": False,
        }

    return style.figure(
        [bars], 60 + 38 * len(down), xaxis=axis(names[0], across), yaxis=axis(names[1], down)
    )


def _cell(trial: Trial, best: Trial | None, language: str) -> tuple[str, str, str, str]:
    """Its label, its colour, the colour of the label, and its hover text."""
    if np.isnan(trial.time_us) or best is None:
        kind = trial.error.kind if trial.error else ""
        why = {"capacity": "no_room", "limit": "too_long"}.get(kind, "fails")
        why = "untried" if isinstance(trial, Untried) else why
        label = {"no_room": "×", "untried": "?"}.get(why, "–")
        return label, "rgba(138,144,156,0.3)", style.GREY, say(language, f"explain.cell_{why}")
    slowness = min(float(np.log(trial.time_us / best.time_us) / np.log(DARKEST)), 1)
    label = f"{trial.time_us:.3g}" if trial.time_us < 100 else f"{trial.time_us:,.0f}"
    return (
        f"<b>★ {label}</b>" if trial is best else label,
        sample_colorscale("Viridis", [1 - slowness])[0],
        "#000" if slowness < 0.45 else "#fff",
        duration(trial.time_us),
    )
