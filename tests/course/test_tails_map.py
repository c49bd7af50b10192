"""The map reads a shape as a learner types it, and cuts it as the kernel does."""

import random

import pytest

from ascend_core.course.dealing import deal
from ascend_core.course.shapes import read_shape
from ascend_core.isa.vocabulary import BLOCK, DTYPES
from ascend_core.views.split import written_pieces
from ascend_core.workers import simulate
from pages.widgets import course, running
from tests.course.app import open_step

TAILS = next(lesson for lesson in course.lessons() if lesson.name == "tails")
MAP = TAILS.steps["map"]


@pytest.mark.parametrize(
    ("words", "sizes"),
    [
        ("1111", [1111]),
        ("8, 2048", [8, 2048]),
        ("8,192", [8, 192]),
        ("8 × 2,048", [8, 2048]),
        ("3x1000X17", [3, 1000, 17]),
        (" [7,33] ", [7, 33]),
        ("(7,)", [7]),
        ("2 3*4", [2, 3, 4]),
        ("１０２４×７６８", [1024, 768]),
        ("（８，\u3000１６、2）", [8, 16, 2]),
        *[(bad, []) for bad in ("", "[]", "8, 0", "-1, 8", "1.5", "2,048", "8,,8", "8x", "N, C")],
        ("9" * 5000, []),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_shapes_as_they_are_typed(words, sizes):
    assert read_shape(words) == sizes


@pytest.mark.parametrize("seed", range(24))
def test_the_map_agrees_with_the_kernel(seed):
    chance = random.Random(seed)
    shape = "x".join(str(chance.randint(1, 40)) for _ in range(1 + seed % 3))
    offered = {name: MAP.experiment.controls[name].options for name in ("dtype", "cores", "tile")}
    offered["tile"] = offered["tile"][: 1 + seed % 10]  # mostly small, for shares of many tiles
    chosen = {name: chance.choice(options) for name, options in offered.items()}
    settings = MAP.chosen(chosen | {"length": shape})
    itemsize, tile = DTYPES[settings["dtype"]].itemsize, settings["tile"]
    outcome = simulate(MAP.experiment, settings)
    assert outcome.check.wrong == 0
    written = written_pieces(outcome.run, "y", itemsize)

    dealt = deal(settings["length"], itemsize, settings["cores"], tile)
    assert len(dealt.shares) == outcome.run.cores
    for core, (share, start) in enumerate(zip(dealt.shares, dealt.starts, strict=True)):
        own = written["core"] == core
        sizes = (written["end"] - written["first"])[own]
        assert sizes.tolist() == [tile] * share.whole_tiles + [share.tail] * (share.tail > 0)
        assert written["first"][own].tolist() == [start + n * tile for n in range(len(sizes))]
        assert share.blocks == sum(-(-sizes * itemsize // BLOCK))
        assert share.ragged * itemsize == sum(sizes * itemsize % BLOCK)


def figures(**query):
    return {each.label: each.value for each in open_step(TAILS, MAP, lang="en", **query).metric}


def test_a_link_with_a_plain_length_is_drawn_and_run():
    shown = figures(length=1111, cores=4, tile=64)
    assert (shown["Tail cores"], shown["Tail tiles"], shown["Ragged blocks"]) == ("2", "4", "1")
    assert len(shown) == 4


def test_the_largest_shape_is_drawn_in_a_few_rows_without_a_run(monkeypatch):
    monkeypatch.setattr(running, "simulate", lambda *_: pytest.fail("The kernel ran."))
    shown = figures(length="1000x1000x1000", cores=48, tile=32)
    assert shown == {"Tail cores": "32", "Tail tiles": "32", "Ragged blocks": "0"}
    assert deal(10**9 - 1, 2, 48, 32).alike() == [[*range(16)], [*range(16, 47)], [47]]


@pytest.mark.parametrize(
    ("typed", "said"), [("**8**, b", "not a shape"), ("40000, 40000", "1,600,000,000 elements")]
)
def test_a_bad_shape_is_refused_and_stays_in_its_box(typed, said):
    app = open_step(TAILS, MAP, lang="en", length=typed)
    assert said in app.error[0].value
    assert app.text_input[0].value == typed
    assert not app.metric
