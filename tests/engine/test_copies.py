"""DataCopy and DataCopyPad: which bytes move, and which must not."""

import operator

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from ascend_core.isa.vocabulary import DTYPES
from tests.engine.kernels import Cases, error_from, only, run_of, snippet

BYTES = 512  # in each array and buffer
TYPES = [name for name in DTYPES if name != "bool"]
FIELDS = ("rows", "length", "srcGap", "dstGap", "pad", "left", "right")
PARAMETERS = np.dtype([(name, "u4") for name in FIELDS])

# Each form copies from x to y, or between the buffers that stand in for them on the chip.
KERNEL = Cases(
    {name: f"copy<{name}>(x, y, form, p);" for name in TYPES},
    "GM_ADDR x, GM_ADDR y, int form, Parameters p",
    f"""struct Parameters {{ uint32_t rows, length, srcGap, dstGap, pad, left, right; }};
    template <class T> void copy(GM_ADDR x, GM_ADDR y, int form, Parameters p) {{
        constexpr uint32_t count = {BYTES} / sizeof(T);
        auto from = load<T>(x, count), to = load<T>(y, count);
        DataCopyParams blocks(p.rows, p.length, p.srcGap, p.dstGap);
        DataCopyExtParams bytes(p.rows, p.length, p.srcGap, p.dstGap, 0);
        T value = p.pad == 9 ? T(9) : p.pad ? T(1) : T(0);
        DataCopyPadExtParams<T> padding(p.pad, p.left, p.right, value);
        if (form == 0) DataCopy(to, global<T>(x), p.length);  // load
        if (form == 1) DataCopy(to, from, p.length);  // move
        if (form == 2) DataCopy(to, global<T>(x), blocks);  // load rows
        if (form == 3) DataCopy(to, from, blocks);  // move rows
        if (form == 4) DataCopyPad(to, global<T>(x), bytes, padding);  // load padded
        if (form <= 4) store(y, to, count);
        if (form == 5) DataCopy(global<T>(y), from, p.length);  // store
        if (form == 6) DataCopy(global<T>(y), from, blocks);  // store rows
        if (form == 7) DataCopyPad(global<T>(y), from, bytes);  // store padded
    }}""",
)
FORMS = (
    *("load", "move", "load rows", "move rows", "load padded"),
    *("store", "store rows", "store padded"),
)
SOURCE = np.random.default_rng(0).integers(1, 100, BYTES, np.uint8)


def copy(form, type_name, chip="910B1", launch=operator.call, **fields):
    """The bytes of the destination, which starts as zeros; and the run."""
    parameters, y = np.zeros((), PARAMETERS), np.zeros(BYTES, np.uint8)
    for name, value in fields.items():
        parameters[name] = value
    return y, launch(KERNEL.launch, type_name, SOURCE, y, FORMS.index(form), parameters, chip=chip)


def rows_moved(rows, size, source_pitch, target_pitch):
    wanted = np.zeros(BYTES, np.uint8)
    for row in range(rows):
        wanted[row * target_pitch :][:size] = SOURCE[row * source_pitch :][:size]
    return wanted


@pytest.mark.parametrize("type_name", TYPES)
@pytest.mark.parametrize("form", ["load", "move", "store"])
def test_a_count_is_in_elements(form, type_name):
    y, run = copy(form, type_name, length=96 // DTYPES[type_name].itemsize)
    assert_array_equal(y, rows_moved(1, 96, 0, 0))
    assert run.findings == []


@pytest.mark.parametrize("form", ["load", "move", "store"])
@pytest.mark.parametrize(("count", "moved"), [(15, 0), (47, 32)])
def test_a_count_is_rounded_down_to_whole_blocks_with_a_warning(form, count, moved):
    y, run = copy(form, "half", length=count)
    assert_array_equal(y, rows_moved(1, 2 * moved, 0, 0))
    finding = only(run.findings)
    assert (finding.kind, finding.severity) == ("rounded-down", "warning")
    assert finding.line == KERNEL.line(form)


@pytest.mark.parametrize("type_name", TYPES)
@pytest.mark.parametrize("form", ["load rows", "move rows", "store rows"])
def test_lengths_and_gaps_are_in_blocks(form, type_name):
    y, _ = copy(form, type_name, rows=3, length=2, srcGap=1, dstGap=3)
    assert_array_equal(y, rows_moved(3, 64, 96, 160))


@pytest.mark.parametrize("type_name", TYPES)
def test_a_padded_store_writes_exact_bytes_with_a_global_gap_in_bytes(type_name):
    y, _ = copy("store padded", type_name, rows=3, length=40, srcGap=1, dstGap=5)
    assert_array_equal(y, rows_moved(3, 40, 64 + 32, 40 + 5))


@pytest.mark.parametrize("type_name", TYPES)
@pytest.mark.parametrize("pad", [False, True])
def test_without_side_padding_a_row_is_filled_up_with_its_first_element(type_name, pad):
    size = DTYPES[type_name].itemsize
    y, _ = copy(
        "load padded", type_name, rows=2, length=40, srcGap=3, dstGap=1, pad=pad and size < 8
    )
    wanted = rows_moved(2, 40, 43, 96)
    for start in (0, 96):
        wanted[start + 40 : start + 64] = np.resize(wanted[start : start + size], 24)
    assert_array_equal(y, wanted)


@pytest.mark.parametrize("type_name", [name for name in TYPES if DTYPES[name].itemsize < 8])
def test_side_padding_and_the_rest_of_the_block_take_the_padding_value(type_name):
    dtype = DTYPES[type_name]
    y, _ = copy("load padded", type_name, rows=2, length=32, pad=9, left=2, right=1)
    rows = SOURCE[:64].view(dtype).reshape(2, -1)
    wanted = np.pad(rows, [(0, 0), (2, 32 // dtype.itemsize - 2)], constant_values=9)
    assert_array_equal(y[:128].view(dtype), wanted.ravel())
    assert not y[128:].any()


def test_side_padding_without_a_value_is_garbage():
    y, run = copy("load padded", "float", rows=1, length=16, left=1, right=1, launch=run_of)
    assert only(run.findings).phrase == "garbage_random_padding"
    assert_array_equal(y[4:20], SOURCE[:16])
    assert np.isnan(y.view(np.float32)[[0, 5, 6, 7]]).all()


@pytest.mark.parametrize("form", ["load rows", "store rows", "load padded", "store padded"])
@pytest.mark.parametrize("fields", [{"rows": 0, "length": 4}, {"rows": 4, "length": 0}])
def test_no_rows_or_empty_rows_do_nothing(form, fields):
    y, _ = copy(form, "half", **fields)
    assert not y.any()


@pytest.mark.parametrize(
    ("form", "type_name", "settings", "kind"),
    [
        ("load rows", "half", {"rows": 4096, "length": 1}, "bad-argument"),
        ("load rows", "half", {"rows": 2, "length": 1, "dstGap": 15}, "local-overrun"),
        ("load rows", "half", {"rows": 2, "length": 1, "srcGap": 15}, "global-overrun"),
        ("store padded", "half", {"rows": 1, "length": 2**21}, "bad-argument"),
        ("store padded", "float", {"rows": 1, "length": 6}, "bad-argument"),
        ("load padded", "half", {"rows": 1, "length": 2, "left": 17}, "bad-argument"),
        ("load padded", "int64_t", {"rows": 1, "length": 8, "pad": 1}, "bad-argument"),
        ("load padded", "half", {"rows": 1, "length": BYTES, "right": 1}, "local-overrun"),
        ("load padded", "half", {"rows": 1, "length": 2, "chip": "310P"}, "compile"),
    ],
)
def test_documented_constraints(form, type_name, settings, kind):
    finding = error_from(copy, form, type_name, **settings)
    assert (finding.kind, finding.line) == (kind, KERNEL.line(form))


def test_a_padded_copy_does_not_take_bool():
    kernel = snippet("DataCopyPad(global<bool>(x), local<bool>(32), {1, 5, 0, 0, 0});", "GM_ADDR x")
    finding = error_from(kernel.launch, np.zeros(32, bool))
    assert (finding.kind, finding.phrase) == ("compile", "type_not_on_chip")
