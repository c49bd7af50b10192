"""The layouts' pictures and the reference convolution, against plainer definitions."""

import numpy as np
import pytest

from ascend_core.course.facts import Facts
from ascend_core.course.lesson import load_lesson
from ascend_core.views.convolution import MAPS
from ascend_core.views.layouts import axes_of, offset_of
from ascend_core.workbench.convolution import conv2d
from ascend_core.workbench.errors import InputError
from ascend_core.workbench.expressions import calculate
from ascend_core.workers import simulate
from pages.widgets import LESSONS

LESSON = load_lesson(LESSONS / "layouts")


def areas(step, view, look, **query):
    now = Facts(LESSON, LESSON.steps[step], query, simulate)["now"]
    return [each for each in MAPS[view](now, now.run).areas if look in each.look.split()]


@pytest.mark.parametrize(
    ("layout", "shape", "in_memory"),
    [
        ("NCHW", (3, 2, 4), lambda x: x),
        ("NHWC", (3, 2, 4), lambda x: x.transpose(1, 2, 0)),
        ("NC1HWC0", (8, 2, 3), lambda x: x.reshape(2, 4, 2, 3).transpose(0, 2, 3, 1)),
        ("NZ", (8, 12), lambda x: x.reshape(2, 4, 3, 4).transpose(2, 0, 1, 3)),
    ],
)
def test_an_element_lies_where_numpy_puts_it(layout, shape, in_memory):
    x = np.arange(np.prod(shape)).reshape(shape)
    offsets = [offset_of(axes_of(layout, index, shape)) for index in np.ndindex(shape)]
    assert (in_memory(x).ravel()[offsets] == x.ravel()).all()


@pytest.mark.parametrize("side", [1, 3, 5])
def test_conv2d_is_a_sum_over_each_window(side):
    random = np.random.default_rng(0)
    x, w = random.normal(size=(2, 4, 5, 3)), random.normal(size=(side, side, 3, 2))
    expected = np.zeros((2, 4, 5, 2))
    for h, v, down, across in np.ndindex(4, 5, side, side):
        row, column = h + down - side // 2, v + across - side // 2
        if 0 <= row < 4 and 0 <= column < 5:
            expected[:, h, v] += x[:, row, column] @ w[down, across]
    assert np.allclose(conv2d(x, w), expected)
    assert np.allclose(calculate("conv2d(x, w)", {"x": x, "w": w}), expected)


@pytest.mark.parametrize(
    ("image", "weights", "cause"),
    [
        ((4, 4), (3, 3, 4, 1), "takes an image"),
        ((4, 4, 2), (3, 3, 1, 1), "takes an image"),
        ((4, 4, 1), (2, 2, 1, 1), "must be square"),
        ((4, 4, 1), (3, 1, 1, 1), "must be square"),
        ((1000, 1000, 1), (1, 1, 1, 100_000), "too large"),
        ((40, 40, 1024), (3, 3, 1024, 1024), "too large"),
    ],
)
def test_conv2d_refuses_what_does_not_fit(image, weights, cause):
    with pytest.raises(InputError, match=cause):
        calculate(
            "conv2d(x, w)", {"x": np.broadcast_to(0, image), "w": np.broadcast_to(0, weights)}
        )


def test_a_tap_reads_the_image_shifted():
    lit = {(each.top, each.left) for each in areas("taps", "shift", "lit", taps=6)}
    assert lit == {(row + 1, column + 2) for row, column in np.ndindex(8, 16)}


def test_with_no_gap_a_window_wraps_round():
    lit = {(each.top, each.left) for each in areas("seam", "reach", "lit")}
    assert lit == {
        (row + down, column) for row in (4, 5, 6) for down, column in [(-1, 15), (0, 0), (0, 1)]
    }


def test_a_halo_row_is_fetched_twice():
    assert sorted(each.top for each in areas("halo", "fetches", "lit")) == [3, 4, 7, 8, 11, 12]


@pytest.mark.parametrize("outputs", [32, 64])
def test_tiles_cover_the_result(outputs):
    tiles = areas("tiles", "tiles", "tile", tile_rows=8, tile_outputs=outputs)
    places = [(top, left, 8, outputs) for top in range(0, 32, 8) for left in range(0, 64, outputs)]
    assert [(each[:4], each.label) for each in tiles] == [(p, str(n)) for n, p in enumerate(places)]
