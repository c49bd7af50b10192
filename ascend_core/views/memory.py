"""An on-chip memory as a stacked bar: each buffer at its address, and any overflow past the end."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import cycle

import plotly.graph_objects as go

from ascend_core.limits import KIB
from ascend_core.run import Run
from ascend_core.views import style

# Apart from the tiles' colours, so that a buffer is not mistaken for a tile.
SHADES = ("#5b6b8c", "#8b6f9e", "#4f8a8b", "#9c7a54", "#6f8f55")


def _groups(run: Run, memory: str) -> Iterator[tuple[str, str, float, list[float]]]:
    """The label, shade, size and starts of buffers that are alike, such as an array's. In KiB."""
    starts: dict[tuple[str, float], list[float]] = defaultdict(list)
    for each in run.allocations:
        if each.memory == memory:
            starts[each.name, each.bytes_each / KIB] += [
                (each.offset + index * each.bytes_each) / KIB for index in range(each.count)
            ]
    for (name, size), shade in zip(starts, cycle(SHADES)):
        places = list(dict.fromkeys(starts[name, size]))  # TPipe::Reset can repeat one
        yield f"{escape(name)}: {len(places)} × {size:g} KiB", shade, size, places


def memory_legend(run: Run, memory: str) -> str:
    """As HTML, which takes as many lines as it needs. Plotly's legend would cover the axis."""
    entries = "".join(
        f'<span><i style="background: {shade}"></i>{label}</span>'
        for label, shade, _, _ in _groups(run, memory)
    )
    return f'<div class="memory-legend">{entries}</div>'


def memory_bar(run: Run, memory: str) -> go.Figure:
    capacity, used = run.chip.capacity(memory) / KIB, run.used(memory) / KIB
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": label,
            "y": [0] * len(starts),
            "base": starts,
            "x": [size] * len(starts),
            "width": 0.7,
            "marker": {"color": shade, "line": {"color": "#fff", "width": 1}},
            "hovertemplate": "%{fullData.name}<extra></extra>",
        }
        for label, shade, size, starts in _groups(run, memory)
    ]
    box = {"type": "rect", "y0": -0.45, "y1": 0.45}
    shapes = [box | {"x0": 0, "x1": capacity, "line": {"color": style.GREY, "width": 2}}]
    if used > capacity:
        spill = {"line": {"color": style.DANGER, "width": 2}, "fillcolor": "rgba(215,48,31,0.55)"}
        shapes.append(box | {"x0": capacity, "x1": used} | spill)

    end = max(capacity, used)
    ticks = [0, capacity, *([used] if used > 1.25 * capacity else [])]
    return style.figure(
        traces,
        72,
        margin={"l": 4, "r": 28, "t": 2, "b": 26},
        xaxis={
            "range": [-end / 200, end * 1.005],
            "tickvals": ticks,
            "ticktext": [f"{tick:g} KiB" if tick else "0" for tick in ticks],
            "automargin": False,
        },
        yaxis={"range": [-0.5, 0.5], "visible": False},
        shapes=shapes,
    )
