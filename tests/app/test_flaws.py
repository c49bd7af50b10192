"""What the pages show of a run that is wrong: its findings, its linked bars and its map."""

import numpy as np
import plotly.graph_objects as go
import pytest
from streamlit.testing.v1 import AppTest

from ascend_core.course.experiment import load_experiment
from ascend_core.course.trial import Outcome, try_experiment
from ascend_core.findings import Site, error, hint
from ascend_core.limits import DEFAULT_LIMITS
from ascend_core.text import LANGUAGES
from ascend_core.views.gantt import Panel, gantt
from ascend_core.views.links import cores_linked, holding_link
from ascend_core.views.tensor_map import Grid, elements_of, tensor_map
from ascend_core.views.windows import Window
from ascend_core.workbench.job import run_files
from pages.widgets import LESSONS
from tests.engine.kernels import source_of

# Each of 4 blocks doubles its 4 tiles of 64 floats.
BODY = """auto t = local<float>(64);
for (int tile = 0, me = GetBlockIdx(); tile < 4; tile++) {
    DataCopy(t, global<float>(x)[256 * me + 64 * tile], 64);
    if (mistake != 1 || tile != 3) PipeBarrier<PIPE_ALL>();
    Muls(t, t, mistake == 2 && me == 1 && tile == 2 ? 3.0f : 2.0f, 64);
    store(y + 4 * (256 * (mistake == 3 && me == 3 ? 2 : me) + 64 * tile), t, 64);
}"""
NONE, LATE_RACE, WRONG_TILE, SAME_OFFSET = range(4)


def result_of(mistake, shape="[1024]"):
    setup = f"""block_dim = 4
        tensors.x = {{ shape = {shape}, between = [1, 2] }}
        tensors.y = {{ shape = {shape}, output = true, expect = "2 * x" }}
        values.mistake = {mistake}"""
    source = source_of(BODY, "GM_ADDR x, GM_ADDR y, int mistake")
    return run_files({"k.cpp": source.encode(), "run.toml": setup.encode()}, DEFAULT_LIMITS)


def named(figure, name):
    return [trace for trace in go.Figure(figure.to_dict()).data if trace.name == name]


def test_a_right_result_has_no_map():
    for result in map(result_of, (NONE, LATE_RACE)):
        assert (result.runs[0].finished, result.flawed) == (True, {})


def test_each_element_has_its_writer_and_its_flaws():
    result = result_of(SAME_OFFSET)
    (run,), wrong = result.runs, result.flawed["y"]
    writer, flaws = elements_of(run, "y", wrong.mask, wrong.itemsize)
    assert run.columns["core"][writer[:768:256]].tolist() == [0, 1, 3]
    assert {name: np.flatnonzero(mask).tolist() for name, mask in flaws.items()} == {
        "twice": [*range(512, 768)],
        "wrong": [*range(512, 768)],
        "unwritten": [*range(768, 1024)],
    }


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("shape", "cells", "first"),
    [
        ("[1024]", {(3, column) for column in range(32)}, "[384:386]"),
        ("[16, 64]", {(6, column) for column in range(64)}, "[6, 0]"),
    ],
)
def test_the_map_marks_the_cells_of_the_wrong_tile(shape, cells, first, language):
    result = result_of(WRONG_TILE, shape)
    figure = tensor_map(result.runs[0], "y", result.flawed["y"].mask, 4, language)
    colours, marks = go.Figure(figure.to_dict()).data
    assert set(zip(marks.y, marks.x, strict=True)) == cells
    assert "64" in marks.name
    assert colours.text[marks.y[0]][0].startswith(first)
    assert len(np.unique(figure.data[0].z)) == 8  # four cores, in two shades each


@pytest.mark.parametrize("shape", [(), (1,), (65,), (100_003,), (1, 9), (3, 5, 700), (1000, 1000)])
def test_every_element_is_in_one_cell_of_a_small_grid(shape):
    counts = Grid.of(shape).cells(np.ones(shape, bool).ravel(), np.add, 0)
    assert counts.sum() == np.prod(shape)
    assert counts.shape[0] <= 16 and counts.shape[1] <= 64


def test_the_chart_opens_on_a_race_and_joins_its_bars():
    (run,) = result_of(LATE_RACE).runs
    rows = run.instructions.iloc[list(run.findings[0].rows)]
    window = holding_link(Window(0, run.time_us / 10), run)
    assert window.start_us <= rows.start_us.min() < rows.end_us.max() <= window.end_us
    figure = gantt([Panel(run)], 0, window, "en")
    (link,) = named(figure, "link")
    assert list(link.x) == pytest.approx(list((rows.start_us + rows.end_us) / 2))
    assert [round(y) for y in link.y] == [0, 1]  # the lanes of MTE2 and V
    assert len(named(figure, "flagged")) == 2
    assert named(gantt([Panel(run)], 1, window, "en"), "link") == []


def test_a_race_between_cores_is_joined_across_their_panels():
    (run,) = result_of(SAME_OFFSET).runs
    assert cores_linked(run) == [2, 3]
    panels = [Panel(run, "core", core) for core in (2, 3)]
    (link,) = named(gantt(panels, 2, Window(0, run.time_us), "zh"), "link")
    assert link.y[1] - link.y[0] > 3


def test_an_experiment_maps_its_flaws_even_if_it_has_an_error():
    experiment = load_experiment(LESSONS / "add" / "add.toml")
    wanted = {"length": 10000, "cores": 2, "tile": 1024, "rounding": "down"}
    outcome = try_experiment(experiment, experiment.settings(wanted))
    assert (outcome.check, outcome.run.finished) == (None, True)
    assert np.flatnonzero(outcome.flawed["z"].mask).tolist() == [*range(8192, 10000)]


def page(outcome):
    from pages.widgets import flaws, results

    results.show_findings(outcome)
    flaws.show_flaws(outcome)


def test_findings_show_cause_fix_and_hardware_but_no_hints():
    result, site = result_of(SAME_OFFSET), Site("*k*.cpp", 1)
    more = [error("crash", site, "crash_assertion", text="[a](b) ]")] * 3
    findings = [*result.findings, *more, hint("slow", site, "slow_scalar_loop", share=1)]
    outcome = Outcome(findings, result.runs[0], flawed=result.flawed)
    app = AppTest.from_function(page, args=(outcome,)).run(timeout=30)
    assert all(words in app.error[0].value for words in ("Block 3", "**Fix:**", "On hardware:"))
    assert (len(app.error), len(app.warning), len(app.expander[0].error)) == (5, 0, 2)
    assert r"\[a\]\(b\) \]" in app.error[2].value
    assert len(app.get("bidi_component")) == 1


def test_a_tensor_may_have_two_underscores_in_its_name():
    result = result_of(SAME_OFFSET)
    outcome = Outcome([], result.runs[0], flawed={"z___": next(iter(result.flawed.values()))})
    app = AppTest.from_function(page, args=(outcome,)).run(timeout=30)
    assert (len(app.exception), len(app.get("bidi_component"))) == (0, 1)
