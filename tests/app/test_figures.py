import numpy as np
import plotly.graph_objects as go
import pytest

import ascend_core as ac
from ascend_core.course.trial import try_experiment
from ascend_core.views.comparisons import bar_chart
from ascend_core.views.gantt import MOST_BARS, Panel, gantt
from ascend_core.views.memory import memory_bar, memory_legend
from ascend_core.views.overview import cores_overview, run_overview
from ascend_core.views.split import split_map, written_pieces
from ascend_core.views.windows import Window, busy_shares, opening_window, rows_on
from tests.app.test_lab import EXPERIMENTS
from tests.engine.kernels import PRELUDE


def add(**settings):
    return try_experiment(EXPERIMENTS["add"], EXPERIMENTS["add"].settings(settings)).run


@pytest.fixture(scope="module")
def short():
    return add(length=20_001, cores=2, tile=2048, buffers=2)


@pytest.fixture(scope="module")
def long():
    return add(length=200_000, cores=1, tile=128)


def lane(figure, pipe):
    return next(trace for trace in figure.data if trace.name == pipe)


def test_figures_pass_plotlys_own_validation(short, long):
    pieces = written_pieces(short, "z", 2)
    for figure in (
        gantt([Panel(short, "a"), Panel(long, "b")], 1, Window(0, 3), "en"),
        gantt([Panel(long)], 0, Window(0, long.time_us), "zh"),
        run_overview(long, 0, Window(1, 2), long.time_us, "en"),
        cores_overview(short, 1, "en"),
        memory_bar(add(tile=65536), "UB"),
        split_map(pieces, "z", 20_001, "en", 40),
        bar_chart({"a": 1.0, "b": np.nan}, str),
    ):
        assert go.Figure(figure.to_dict()).data


def test_an_array_of_buffers_is_one_entry_of_the_legend():
    source = """extern "C" __global__ __aicore__ void many() {
        TPipe pipe;
        TBuf<> work[3], other;
        for (int i = 0; i < 3; i++) pipe.InitBuffer(work[i], 2048);
        pipe.InitBuffer(other, 1024);
    }"""
    run = ac.load_kernel({"many.cpp": (PRELUDE + source).encode()}).launch()
    drawn = [(trace.name, list(trace.base)) for trace in memory_bar(run, "UB").data]
    assert drawn == [("work[i]: 3 × 2 KiB", [0, 2, 4]), ("other: 1 × 1 KiB", [6])]
    assert memory_legend(run, "UB").count("work[i]") == 1


def test_bars_are_the_instructions_and_a_tile_keeps_its_colour(short):
    figure = gantt([Panel(short)], 1, Window(0, short.time_us), "en")
    adds = short.instructions.query("core == 1 and pipe == 'V'")
    assert lane(figure, "V").base == pytest.approx(adds.start_us.tolist(), abs=1e-5)
    assert lane(figure, "V").x == pytest.approx((adds.end_us - adds.start_us).tolist(), abs=1e-5)

    colours = list(lane(figure, "V").marker.color)
    assert len(set(colours)) == len(adds) == 5
    assert list(lane(figure, "MTE3").marker.color) == colours
    assert list(lane(figure, "MTE2").marker.color) == np.repeat(colours, 2).tolist()


def test_only_bars_with_room_for_a_number_get_one(short):
    def numbers(end_us):
        figure = gantt([Panel(short)], 1, Window(0, end_us), "en", pipes=["MTE3"])
        return [text for trace in figure.data for text in trace.text or ()]

    assert numbers(short.time_us) == ["0", "1", "2", "3", "4"]
    assert numbers(100 * short.time_us) == []


def test_a_long_run_opens_on_bars_and_is_a_heat_map_as_a_whole(long):
    opening = gantt([Panel(long)], 0, opening_window([long], 0), "en")
    assert {trace.type for trace in opening.data} == {"bar"}
    assert sum(len(trace.x) for trace in opening.data) < MOST_BARS
    whole = gantt([Panel(long)], 0, Window(0, long.time_us), "en")
    assert {trace.type for trace in whole.data} == {"heatmap"}


def test_a_heat_map_adds_up_to_the_busy_share(long):
    rows = rows_on(long, 0)
    edges = np.linspace(0, long.time_us, 38)
    shares = busy_shares(long, rows[long.columns["pipe"][rows] == "V"], edges)
    assert shares.mean() == pytest.approx(long.busy["V"])


def test_the_pieces_of_a_tensor_cover_it_once(short):
    pieces = written_pieces(short, "z", 2)
    assert [*pieces["first"], 20_001] == [0, *pieces["end"]]
