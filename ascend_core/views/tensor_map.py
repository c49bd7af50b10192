"""An output as a grid: coloured by the core and tile that wrote it, with its flaws marked."""

from math import prod
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from ascend_core.isa.vocabulary import BLOCK, Array
from ascend_core.run import Run
from ascend_core.text import say
from ascend_core.views import style

MOST_ROWS, MOST_COLUMNS = 16, 64  # of cells; beyond that, a cell stands for several elements
STRIP_ROWS = 8
# A cell shows the first of these that any of its elements has: a cause before its effect.
SYMBOLS = {"twice": "diamond", "unwritten": "circle-open", "wrong": "x-thin"}


class Elements(NamedTuple):
    """For each element of a tensor, flattened."""

    writer: Array  # the row of `Run.instructions` that wrote it last, or -1
    flaws: dict[str, Array]  # a mask for each of SYMBOLS


def elements_of(run: Run, tensor: str, wrong: Array, itemsize: int) -> Elements:
    """The run must have been launched with `accesses=True`."""
    accesses = run.accesses
    chosen = run.stores & (accesses["tensor"] == tensor)
    writer = np.full(wrong.size + BLOCK, -1, np.int32)  # a copy may run on to the end of a block
    twice = np.zeros(len(writer), bool)
    names = ("row", "offset", "row_bytes", "rows", "pitch")
    for row, offset, size, rows, pitch in zip(*(accesses[n][chosen] for n in names), strict=True):
        starts = (offset + pitch * np.arange(rows))[:, None] // itemsize
        places = starts + np.arange(-(-size // itemsize))
        twice[places] |= writer[places] >= 0
        writer[places] = row

    # Writing again is right in a second pass or an atomic sum, and a plain pointer leaves no row.
    kinds = {each.kind for each in run.findings if each.values.get("tensor") == tensor}
    writer, wrong = writer[: wrong.size], wrong.ravel()
    unwritten = (writer < 0) & (wrong | ("unwritten-output" in kinds))
    twice = twice[: wrong.size] & ("race" in kinds)
    return Elements(writer, {"twice": twice, "unwritten": unwritten, "wrong": wrong & ~unwritten})


class Grid(NamedTuple):
    """A matrix keeps its rows. Anything else is one strip, wrapped like text."""

    rows: int  # of elements
    columns: int
    down: int  # elements in a cell
    across: int
    is_matrix: bool

    @staticmethod
    def of(shape: tuple[int, ...]) -> "Grid":
        size = prod(shape)
        if len(shape) > 1 and shape[-1] not in (1, size):
            rows, columns = size // shape[-1], shape[-1]
            return Grid(rows, columns, _step(rows, MOST_ROWS), _step(columns, MOST_COLUMNS), True)
        across = _step(size, STRIP_ROWS * MOST_COLUMNS)
        columns = min(across * MOST_COLUMNS, size)
        return Grid(-(-size // columns), columns, 1, across, False)

    def cells(self, values: Array, combine: np.ufunc, blank: int) -> Array:
        table: Array = np.full(self.rows * self.columns, blank, values.dtype)
        table[: len(values)] = values
        table = table.reshape(self.rows, self.columns)
        table = combine.reduceat(table, np.arange(0, self.columns, self.across), 1, np.int32)
        return np.asarray(combine.reduceat(table, np.arange(0, self.rows, self.down), 0))

    def name(self, row: int, column: int, size: int) -> str:
        """A cell, as a slice in NumPy's notation."""
        left = column * self.across
        if self.is_matrix:
            top = _span(row * self.down, self.down, self.rows)
            return f"[{top}, {_span(left, self.across, self.columns)}]"
        return f"[{_span(row * self.columns + left, self.across, size)}]"


def _step(length: int, most: int) -> int:
    """A power of two, so that cells tend to end where tiles do."""
    return 1 << (-(-length // most) - 1).bit_length()


def _span(start: int, length: int, end: int) -> str:
    return str(start) if length == 1 else f"{start}:{min(start + length, end)}"


def tensor_map(run: Run, tensor: str, wrong: Array, itemsize: int, language: str) -> go.Figure:
    """`wrong` has the tensor's shape, and is true where an element is not as expected."""
    elements, grid = elements_of(run, tensor, wrong, itemsize), Grid.of(wrong.shape)
    writer = grid.cells(elements.writer, np.maximum, -1)
    exists = grid.cells(np.ones(wrong.size, bool), np.maximum, 0) > 0
    counts = {flaw: grid.cells(mask, np.add, 0) for flaw, mask in elements.flaws.items()}
    cores, tiles = run.columns["core"][writer], run.columns["tile"][writer]

    about = np.full(writer.shape, "", object)
    for row, column in np.argwhere(exists).tolist():
        cell, words = (row, column), [grid.name(row, column, wrong.size)]
        if writer[cell] >= 0:
            phrase = "flaws.writer" if tiles[cell] >= 0 else "flaws.writer_without_tile"
            line = run.columns["line"][writer[cell]]
            words.append(say(language, phrase, core=cores[cell], tile=tiles[cell], line=line))
        words += [_count(flaw, each[cell], language) for flaw, each in counts.items() if each[cell]]
        about[cell] = "<br>".join(words)

    # Each write is a tile here, even where the tiles have no numbers: one colour, two shades.
    turn = np.unique(writer, return_inverse=True)[1].reshape(writer.shape)
    shades = np.where(writer < 0, 0, 1 + 2 * (cores % len(style.COLOURS)) + turn % 2)
    traces = [_colours(np.where(exists, shades, np.nan), about)]
    is_marked = np.zeros(writer.shape, bool)
    for flaw, each in counts.items():
        if each.any():
            traces.append(_marks(flaw, (each > 0) & ~is_marked, _count(flaw, each.sum(), language)))
            is_marked |= each > 0
    return _framed(traces, grid, *writer.shape)


def _count(flaw: str, count: int, language: str) -> str:
    return say(language, f"flaws.{flaw}", count=count)


def _colours(shades: Array, about: Array) -> dict[str, Any]:
    """Pale, so that the marks stand out. Shade 0 is for no writer."""
    palette = [style.tinted(style.GREY, 0.15)]
    for colour in style.COLOURS:
        palette += [style.tinted(colour, strength) for strength in (0.6, 0.3)]
    return {
        "type": "heatmap",
        "z": shades,
        "zmin": 0,
        "zmax": len(palette) - 1,
        "colorscale": [[n / (len(palette) - 1), colour] for n, colour in enumerate(palette)],
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "text": about.tolist(),
        "hoverinfo": "text",
        "hoverongaps": False,
    }


def _marks(flaw: str, cells: Array, label: str) -> dict[str, Any]:
    rows, columns = np.nonzero(cells)
    ink = "#000" if flaw == "twice" else style.DANGER
    line = {"color": "#fff", "width": 0.5} if flaw == "twice" else {"color": ink, "width": 1.5}
    return {
        "type": "scatter",
        "mode": "markers",
        "name": label,
        "x": columns.tolist() or [None],  # with no point at all, it would leave the legend
        "y": rows.tolist() or [None],
        "marker": {"symbol": SYMBOLS[flaw], "size": 6, "color": ink, "line": line},
        "hoverinfo": "skip",
    }


def _framed(traces: list[dict[str, Any]], grid: Grid, rows: int, columns: int) -> go.Figure:
    down, across = range(0, rows, _step(rows, 8)), range(0, columns, _step(columns, 4))
    in_row, plus = (grid.down, "") if grid.is_matrix else (grid.columns, "+" * (rows > 1))
    return style.figure(
        traces,
        64 + rows * (16 if rows > 4 else 24),
        xaxis={
            "range": [-0.5, columns - 0.5],
            "tickvals": list(across),
            "ticktext": [f"{plus}{n * grid.across:,}" for n in across],
            "showgrid": False,
        },
        yaxis={
            "range": [rows - 0.5, -0.5],
            "tickvals": list(down),
            "ticktext": [f"{n * in_row:,}" for n in down],
            "showgrid": False,
        },
        margin={"l": 0, "r": 4, "t": 30, "b": 4},
        showlegend=True,
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemclick": False},
    )
