"""Atomics, bound queues, pools, dumps, workspaces, bfloat16 and the scalar unit's functions."""

import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from ascend_core.compiler import diagnostics
from ascend_core.isa import declarations, headers
from ascend_core.isa.names import api_names
from ascend_core.isa.vocabulary import DTYPES
from tests.engine.kernels import Cases, error_from, line_of, mistakes, only, snippet, source_of

ATOMIC = """auto t = load<float>(x + GetBlockIdx() * 32, 8); {};
    store(y, t, 8); DisableDmaAtomic();"""
IN_TURNS = """TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue; pipe.InitBuffer(queue, 2, 32);
    for (int n = 0; n < 64; n += 8) {{
        auto t = queue.AllocTensor<float>(); DataCopy(t, in[n], 8);
        {}
        DataCopy(out[n], t, 8); queue.FreeTensor(t);
    }}"""
STAGE = """template <class Owner> void stage(Owner& owner, GM_ADDR x, GM_ADDR y, uint32_t bytes) {
    TQue<TPosition::VECIN, 0> queue; LocalTensor<float> t;
    owner.InitBuffer(queue, 1, bytes); // stage
    queue.AllocTensor(t); DataCopy(t, global<float>(x), 32); queue.EnQue(t); queue.DeQue(t);
    Adds(t, t, 1.0f, 32); store(y, t, 32); queue.FreeTensor(t);
}"""
KERNEL = Cases(
    {
        **{kind: ATOMIC.format(f"SetAtomic{kind}<float>()") for kind in ("Add", "Max", "Min")},
        "other type": ATOMIC.format("SetAtomicAdd<half>()"),
        "turned off": ATOMIC.format("SetAtomicAdd<float>(); SetAtomicNone()"),
        "mixed atomics": ATOMIC.format("if (block_idx) SetAtomicAdd<float>()"),
        "two atomics": ATOMIC.format("block_idx ? SetAtomicAdd<float>() : SetAtomicMax<float>()"),
        "through": IN_TURNS.format("queue.EnQue(t); t = queue.DeQue<float>();"),
        "in place": IN_TURNS.format(
            """using P = TPosition;
            queue.EnQue<P::GM, P::VECIN>(t); t = queue.DeQue<P::GM, P::VECIN, float>();
            Adds(t, t, 1.0f, 8);
            queue.EnQue<P::VECOUT, P::GM>(t); t = queue.DeQue<P::VECOUT, P::GM, float>();"""
        ),
        "reset": """stage(pipe, x, y, 150'000); pipe.Reset();
            stage(pipe, x + 128, y + 128, 150'000);""",
        "new pipe": """pipe.Destroy();
            for (int n = 0; n < 256; n += 128) { TPipe own; stage(own, x + n, y + n, 150'000); }""",
        "pools": """TBufPool<TPosition::VECCALC> first, second;
            pipe.InitBufPool(first, 150'000); pipe.InitBufPool(second, 150'000, first);
            stage(first, x, y, 150'000); first.Reset(); stage(second, x + 128, y + 128, 128);""",
        "small pool": """TBufPool<TPosition::VECCALC> pool; pipe.InitBufPool(pool, 96);
            stage(pool, x, y, 128);""",
        "events": """TQue<TPosition::VECIN, 1> many, more; pipe.InitBuffer(many, 8, 32);
            many.FreeAllEvent(); pipe.InitBuffer(more, 8, 32); out.SetValue(0, 5);""",
        "stack": """local<float>(256); LocalTensor<float> rest;
            for (int n = 0; n < 2; n++) {
                PopStackBuffer<float, TPosition::LCM>(rest); out.SetValue(n, rest.GetSize());
            }""",
        "dump": """auto t = local<half>(16); Duplicate(t, half(1.5), 16); DumpTensor(t, 7, 2);
            uint32_t sides[] = {2, 3};
            DumpTensor(in.ReinterpretCast<int32_t>(), 8, 5, ShapeInfo(2, sides));""",
        "long dump": "DumpTensor(local<float>(8192), 0, 8192); // here",
        "workspace": """out.SetValue(0, GetSysWorkSpacePtr() == workspace);
            out.SetValue(1, GetUserWorkspace(workspace) - workspace);""",
        "bypass": """int32_t bits = ReadGmByPassDCache((int32_t*)x + 1);
            WriteGmByPassDCache((int32_t*)y + block_idx, bits);
            DataCacheCleanAndInvalid<float, CacheLine::SINGLE_CACHE_LINE>(out);""",
        "slices": """auto t = local<float>(32);
            SliceInfo from[] = {{1, 19, 3, 1, 20}, {0, 2, 1, 1, 3}};
            SliceInfo to[] = {{0, 15, 0, 1, 16}, {0, 1, 0, 1, 2}};
            DataCopy(t, in, to, from, 2); store(y, t, 32);""",
        "padding": """auto t = local<float>(16); SetPadValue(9.0f);
            DataCopyPad(t, in, DataCopyParams(1, 20, 0, 0), DataCopyPadParams(false, 1, 2, 0));
            DataCopyPad(t[8], in, DataCopyParams(1, 20, 0, 0), DataCopyPadParams(true, 0, 3, 0));
            set_flag(PIPE_MTE2, PIPE_MTE3, EVENT_ID0); wait_flag(PIPE_MTE2, PIPE_MTE3, EVENT_ID0);
            DataCopyPad(out, t, DataCopyParams(1, 64, 0, 0));""",
        "scalars": """float v = in.GetValue(9);
            float results[] = {
                sqrt(v), float(min(3u, 5)), float(Std::max(3, 5)), abs(-v), float(DivCeil(9, 4)),
                float(CeilAlign(9, 4)), float(GetSFFValue<1>(0x100)), float(GetBitCount<0>(7)),
                float(CountLeadingZero(1)), float(CountBitsCntSameAsSignBit(1ll << 56)),
                float(Cast<float, int32_t, RoundMode::CAST_ROUND>(-v / 2)),
                float(Cast<float, half, RoundMode::CAST_ODD>(2040 + v)), Cast(Cast(250 + v)),
            };
            for (int n = 0; n < 13; n++) out.SetValue(n, results[n]);""",
        "bfloat16": """auto t = load<bfloat16_t>(x, 64); auto wide = local<float>(64);
            Cast(wide, t, RoundMode::CAST_NONE, 64); Muls(wide, wide, 3.0f, 64);
            Cast(t, wide, RoundMode::CAST_RINT, 64); store(y, t, 64);""",
        "bfloat16 sum": "auto t = load<bfloat16_t>(x, 64); Add(t, t, t, 64); // here",
        "bfloat16 to half": """auto t = load<bfloat16_t>(x, 64);
            Cast(local<half>(64), t, RoundMode::CAST_RINT, 64); // here""",
    },
    "GM_ADDR x, GM_ADDR y, GM_ADDR workspace",
    STAGE,
    "auto in = global<float>(x), out = global<float>(y);",
)
X = np.arange(64, dtype=np.float32)


def launch(name, x=X, **settings):
    y = np.full(64, 10, np.float32)
    return y, KERNEL.launch(name, x, y, np.zeros(8), **settings)


@pytest.mark.parametrize(("kind", "combine"), [("Add", np.sum), ("Max", np.max), ("Min", np.min)])
def test_atomic_stores_from_several_cores_combine_and_do_not_race(kind, combine):
    x = np.random.default_rng(0).permutation(X)  # in order, the last store would be the largest
    y, run = launch(kind, x, block_dim=8)
    assert_array_equal(y[:8], combine([*x.reshape(8, 8), [10] * 8], axis=0))
    assert run.findings == []


@pytest.mark.parametrize("name", ["turned off", "mixed atomics", "two atomics"])
def test_only_atomic_stores_of_one_kind_may_meet(name):
    assert error_from(launch, name, block_dim=2).kind == "race"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("through", X),
        ("in place", X + 1),
        ("reset", X + 1),
        ("new pipe", X + 1),
        ("pools", X + 1),
        ("events", [5]),
        ("stack", [191 * 256] * 2),
        ("workspace", [1, 2**24]),
        ("slices", X[:60].reshape(3, 20)[::2, [*range(1, 9), *range(12, 20)]].ravel()),
        ("padding", [9, 0, 1, 2, 3, 4, 9, 9, 0, 1, 2, 3, 4, 0, 0, 0]),
        ("scalars", [3, 3, 5, 9, 3, 12, 8, 61, 63, 6, -5, 2050, 260]),
    ],
)
def test_results(name, expected):
    y, run = launch(name)
    assert_array_equal(y[: len(expected)], expected)
    assert mistakes(run) == []


def test_stores_that_bypass_the_cache_may_share_a_line():
    assert_array_equal(launch("bypass", block_dim=4)[0][:5], [1, 1, 1, 1, 10])


@pytest.mark.parametrize("values", [True, False])
def test_dump_tensor_prints_in_the_vendors_format(values):
    assert launch("dump", np.arange(8, dtype=np.int32), values=values)[1].stdout == (
        "DumpTensor: desc=7, addr=0x0, data_type=float16, position=UB, dump_size=2\n"
        "[1.500000, 1.500000]\n"
        "DumpTensor: desc=8, addr=0x0, data_type=int32, position=GM, dump_size=5\n"
        "shape is [2, 3], dumpSize is 5, data is not enough.\n[[0,1,2],\n[3,4,-]]\n"
    )


def test_a_dump_over_the_limit_prints_nothing():
    run = launch("long dump")[1]
    assert (run.stdout, only(run.findings).line) == ("", KERNEL.line("long dump"))


def test_bfloat16_is_computed_through_float():
    x = np.linspace(-1e30, 1e30, 64).astype(DTYPES["bfloat16_t"])
    y = np.zeros_like(x)
    KERNEL.launch("bfloat16", x.view(np.uint16), y.view(np.uint16), None)
    assert_array_equal(y, (x.astype(np.float32) * 3).astype(x.dtype))


def test_a_bfloat16_array_and_scalar_can_be_passed():
    y = np.zeros(16, DTYPES["bfloat16_t"])
    body = "auto t = local<bfloat16_t>(16); Duplicate(t, value, 16); store(y, t, 16);"
    kernel = snippet(body, "GM_ADDR y, bfloat16_t value")
    assert kernel.launch(y, y.dtype.type(1e30)).findings == []
    assert_array_equal(y, y.dtype.type(1e30))
    assert "bfloat16" in only(kernel.launch(y.view(np.float16), 2.5).findings).message


@pytest.mark.parametrize("name", ["bfloat16 sum", "bfloat16 to half"])
def test_bfloat16_must_go_through_float(name):
    finding = error_from(KERNEL.launch, name, X.view(np.uint8), X.view(np.uint8), None)
    assert (finding.kind, finding.line) == ("compile", KERNEL.line(name))
    assert "Cast to float" in finding.message


def test_the_scalar_unit_cannot_compute_with_bfloat16():
    body = "auto t = local<bfloat16_t>(16);\nt.SetValue(0, t.GetValue(1) * t.GetValue(2)); // here"
    finding = error_from(snippet, body)
    assert (finding.kind, finding.line) == ("compile", line_of(source_of(body)))
    assert "AscendC::Cast" in finding.message


def test_mistakes():
    assert "SetAtomicAdd<float>" in error_from(launch, "other type").message
    finding = error_from(launch, "small pool")
    assert (finding.kind, finding.line) == ("capacity", KERNEL.line("stage"))


def test_a_kernels_own_helpers_win_over_ours():
    before = """template <class T> T DivCeil(T, T) { return 1; }
        template <class A, class B> A min(A, B) { return 2; }"""
    run = snippet('printf("%d %d", DivCeil(9, 2), min(7, 8));', before=before).launch()
    assert run.stdout == "1 2"


def test_every_listed_name_is_in_its_header_and_none_is_called_unsupported():
    tables = headers.STANDING_HEADERS, headers.OPTIONAL_HEADERS, headers.OTHER_NAMES
    for header, names in (pair for table in tables for pair in table.items()):
        text = (headers.INCLUDE_FOLDER / f"{header}.h").read_text(encoding="utf-8")
        assert set(names.split()) <= set(re.findall(r"\w+", text)), header
    assert not diagnostics.vendor_names() & set(api_names())


def test_only_what_the_source_names_is_declared():
    def declared(source):
        return declarations.generated_headers(source)["generated_instructions.h"]

    assert "Brcb" in declared("Brcb(a, b)")
    assert "Brcb" not in declared("Add(a, b)")
    assert "Brcb" in declared("#define CALL(name) Br##name")


@pytest.mark.parametrize(
    ("body", "before"), [("", '#include "simt_api/asc_simt.h"'), ("asc_init();", "")]
)
def test_the_other_apis_are_unsupported(body, before):
    finding = error_from(snippet, body, before=before)
    assert (finding.kind, finding.phrase) == ("unsupported", "other_api")


def test_a_missing_type_is_blamed_rather_than_its_variable():
    finding = error_from(snippet, "AscendC::LoadData3DParamsV2Pro loadData3dParamsPro;")
    assert finding.kind == "unsupported"
