"""Overflows, overruns, misalignment, and outputs that stay unwritten."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import ascend_core as ac
from tests.engine.kernels import Cases, error_from, only

# t is a buffer of 64 halves; gm and out are arrays of 100.
ERRORS = {
    "capacity": {
        "one byte too many": "pipe.InitBuffer(buffer, 192 * 1024 - 128 + 1); // here",
        "overflow, then use": """pipe.InitBuffer(queue, 2, 100 * 1024); // here
            pipe.InitBuffer(buffer, 1024);
            queue.AllocTensor<half>();""",
        "overflow, then SetValue": """pipe.InitBuffer(buffer, 1 << 30); // here
            buffer.Get<half>().SetValue(1 << 28, 1);""",
        "negative size": "pipe.InitBuffer(buffer, -32); // here",
        "placed past the end": "LocalTensor<half> u(TPosition::VECCALC, 192 * 1024, 16); // here",
        "65 buffers": "for (int i = 0; i < 64; i++) pipe.InitBuffer(buffer, 32); // here",
        "9 queue buffers": "pipe.InitBuffer(queue, 9, 32); // here",
    },
    "local-overrun": {
        "count too large": "Duplicate(t, half(0), 65); // here",
        "source too short": "auto u = local<half>(128); Abs(u, t, 128); // here",
        "offset": "DataCopy(t[48], gm, 32); // here",
        "negative offset": "Duplicate(t[-16], half(0), 16); // here",
        "wider type": "Cast(t.ReinterpretCast<float>(), t, RoundMode::CAST_NONE, 64); // here",
        "SetValue loop": "for (int i = 0; i <= 64; i++) t.SetValue(i, 1); // here",
        "SetValue far away": "t.SetValue(1 << 30, 1); // here",
        "SetValue without end": "for (uint32_t i = 0;; i += 64) t.SetValue(i, 1); // here",
        "Get too much": "pipe.InitBuffer(buffer, 64); buffer.Get<half>(64); // here",
    },
    "global-overrun": {
        "load past the end": "DataCopy(t, gm[64], 64); // here",
        "store past the end": "DataCopy(out[112], t, 16); // here",
        "before the start": "DataCopy(t, global<half>(x - 32), 16); // here",
        "pointer far past the end": "DataCopy(t, global<half>(x + 4096), 16); // here",
        "offset that wraps": "DataCopy(t, gm[1ULL << 31], 16); // here",
        "offset below zero": "DataCopy(t, gm[uint32_t(0) - 16], 16); // here",
        "GetValue past the end": 'printf("%f", gm.GetValue(112)); // here',
    },
    "misaligned": {
        "vector destination": "Duplicate(t[1], half(0), 16); // here",
        "vector source": "Add(t, t, t[24], 16); // here",
        "copy": "DataCopy(t[8], gm, 16); // here",
        "padded copy": "DataCopyPad(out, t[3], {1, 2, 0, 0, 0}); // here",
        "placed": "LocalTensor<half> u(TPosition::VECCALC, 16, 16); // here",
    },
    "bad-argument": {
        "no SetGlobalBuffer": "GlobalTensor<half> g; DataCopy(t, g, 16); // here",
        "null array": "DataCopy(t, global<half>(nullptr), 16); // here",
        "no InitBuffer": "Duplicate(buffer.Get<half>(), half(0), 16); // here",
        "GetValue of nothing": 'LocalTensor<half> u; printf("%f", u.GetValue(0)); // here',
        "no buffers": "pipe.InitBuffer(queue, 0, 32); // here",
    },
}
OTHERS = {
    "exactly full": "pipe.InitBuffer(buffer, 192 * 1024 - 128);",
    "any global offset": "DataCopy(t, gm[3], 16); store(y + 2, t, 16);",
    "last block": "for (int i = 0; i < 3; i++) DataCopy(t[16 * i], gm[96], 16); // here",
    "other type": "GlobalTensor<float> g; g.SetGlobalBuffer((__gm__ float*)x); // here",
    "remainder": """t = load<half>(x, 96);
        DataCopy(out, t, 96); // here""",
    "by pointer": "for (int i = 0; i < 100; i++) ((__gm__ half*)y)[i] = i;",
    "every other": "for (int i = 0; i < 100; i += 2) out.SetValue(i, 1); // here",
    "nothing": "",
    "second block": """store(y, load<half>(x, 16), 16);
        DataCopy(t, gm[GetBlockIdx() * 64], 64); // here""",
}
KERNEL = Cases(
    {name: body for bodies in (*ERRORS.values(), OTHERS) for name, body in bodies.items()},
    "GM_ADDR x, GM_ADDR y",
    first="""auto t = local<half>(64);
        auto gm = global<half>(x), out = global<half>(y);
        TQue<TPosition::VECIN, 1> queue;
        TBuf<TPosition::VECCALC> buffer;""",
)


@pytest.fixture
def x():
    return np.arange(100, dtype=np.float16)


@pytest.fixture
def y():
    return np.zeros(100, np.float16)


@pytest.mark.parametrize(
    ("kind", "case"), [(kind, case) for kind, cases in ERRORS.items() for case in cases]
)
def test_kind_and_line(kind, case, x, y):
    finding = error_from(KERNEL.launch, case, x, y)
    assert (finding.kind, finding.severity, finding.line) == (kind, "error", KERNEL.line(case))


def test_an_overflow_gives_the_whole_sum(x, y):
    finding = error_from(KERNEL.launch, "overflow, then use", x, y)
    assert "2 × 100 + 1 × 1 = 201.125 KiB" in finding.message


def test_buffers_may_fill_the_whole_unified_buffer(x, y):
    assert KERNEL.launch("exactly full", x, y).used("UB") == 192 * 1024


def test_global_addresses_need_no_alignment(x, y):
    KERNEL.launch("any global offset", x, y)
    assert_array_equal(y[:18], [0, *x[3:19], 0])


def test_an_overrun_within_the_last_block_is_one_warning_however_often(x, y):
    finding = only(KERNEL.launch("last block", x, y).findings)
    assert (finding.kind, finding.severity, finding.count) == ("global-overrun", "warning", 3)
    assert finding.line == KERNEL.line("last block")


def test_an_array_of_another_float_type_is_a_warning(x, y):
    finding = only(KERNEL.launch("other type", x, y).findings)
    assert (finding.kind, finding.line) == ("bad-argument", KERNEL.line("other type"))


@pytest.mark.parametrize(
    ("case", "missing", "first"), [("remainder", 4, 96), ("every other", 50, 1)]
)
@pytest.mark.parametrize("values", [True, False])
def test_unwritten_output_is_counted(case, missing, first, values, x, y):
    finding = error_from(KERNEL.launch, case, x, ac.output(y), values=values)
    assert (finding.kind, finding.line) == ("unwritten-output", KERNEL.line(case))
    assert (finding.values["missing"], finding.values["first"]) == (missing, first)


def test_an_output_that_nothing_writes_is_blamed_on_the_entry(x, y):
    finding = error_from(KERNEL.launch, "nothing", x, ac.output(y))
    assert "void snippet(" in KERNEL.source.split("\n")[finding.line - 1]
    assert np.isnan(y).all()


def test_a_plain_pointer_can_fill_an_output(x, y):
    assert KERNEL.launch("by pointer", x, ac.output(y)).findings == []
    assert_array_equal(y, x)


def test_an_error_keeps_the_run_as_far_as_it_got(x, y):
    with pytest.raises(ac.KernelError, match=r"On block 1 .* 64 to 127 of x") as raised:
        KERNEL.launch("second block", x, y, block_dim=3)
    assert set(raised.value.run.instructions.block) == {0, 1}
    assert_array_equal(y[:16], x[:16])
