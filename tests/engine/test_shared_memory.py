"""The causes in the model of global memory, one at a time, on the chip of round numbers."""

from collections import OrderedDict
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from ascend_core.timing.cache import Cache, lines_of
from tests.engine import test_cross_core, test_unit_flags
from tests.engine.kernels import Cases, error_from, snippet
from tests.engine.test_schedules import ROUND

# A line of 512 bytes takes 512 ns from the HBM, and 128 ns from an L2 that holds eight.
CACHED = replace(ROUND, line_bytes=512, load_l2_gb_per_s=4, l2_mib=4096 / 2**20)
BYPASS = "gm.SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE);"
KERNEL = Cases(
    {
        "twice": "read(0, 1024); read(0, 1024);",
        "bypass": f"{BYPASS} read(0, 1024); read(0, 1024);",
        "hint taken back": f"""{BYPASS} gm.SetL2CacheHint(CacheMode::CACHE_MODE_NORMAL);
            read(0, 1024); read(0, 1024);""",
        "persistent": "gm.SetL2CacheHint(CacheMode::CACHE_MODE_PERSISTENT);",
        "too large": "read(0, 4096); read(4096, 4096); read(0, 4096);",
        "stored": "DataCopy(gm, t, 1024); PipeBarrier<PIPE_ALL>(); read(0, 1024);",
        "stores": "for (int n = 0; n < 3; n++) DataCopy(gm[n * 2048], t, 2048);",
        "bypassing store": f"{BYPASS} DataCopy(gm, t, 2048);",
        "unaligned": "read(32, 512);",
        "narrow rows": "DataCopy(t, gm, {4, 1, 15, 0}); DataCopy(t[128], gm[32], {4, 1, 15, 0});",
        "own lines": f"{BYPASS} read(GetBlockIdx() * 512, 512);",
        "one line": f"{BYPASS} read(0, 512);",
        "one cached line": "read(0, 512);",
    },
    "GM_ADDR x",
    first="""auto gm = global<uint8_t>(x); auto t = local<uint8_t>(4096);
    Duplicate(t.ReinterpretCast<half>(), half(0), 2048); PipeBarrier<PIPE_ALL>();
    auto read = [&](int at, int size) { DataCopy(local<uint8_t>(size), gm[at], size); };""",
)


def launch(case, blocks=1, chip=CACHED, **constants):
    x = np.zeros(8192, np.uint8)
    return KERNEL.launch(case, x, block_dim=blocks, chip=replace(chip, **constants))


def nanoseconds(run, pipe):
    rows = run.instructions[run.instructions["pipe"] == pipe]
    return ((rows.end_us - rows.start_us) * 1000).round(6).tolist()


def hbm_bytes(run):
    return round(run.shared_busy_us["HBM"] * run.chip.memory_gb_per_s * 1000)


@pytest.mark.parametrize(
    ("case", "loads", "fetched"),
    [
        ("twice", [1024, 256], 1024),
        ("bypass", [1024, 1024], 2048),
        ("hint taken back", [1024, 256], 1024),
        ("too large", [4096, 4096, 4096], 12288),
        ("stored", [256], 0),
        ("unaligned", [1024], 1024),
        ("narrow rows", [2048, 512], 2048),
    ],
)
def test_loads_go_by_lines_and_by_what_the_l2_holds(case, loads, fetched):
    run = launch(case)
    assert (nanoseconds(run, "MTE2"), hbm_bytes(run)) == (loads, fetched)


def test_only_a_miss_pays_the_hbms_latency():
    assert nanoseconds(launch("twice", hbm_latency_ns=50), "MTE2") == [1074, 256]
    assert nanoseconds(launch("stored", hbm_latency_ns=50), "MTE2") == [256]


@pytest.mark.parametrize("case", ["stores", "bypassing store"])
def test_a_store_reaches_the_hbm_when_it_is_pushed_out_or_bypasses(case):
    assert hbm_bytes(launch(case, write_cost=2)) == 2 * 2048


def test_cores_that_fetch_one_line_at_once_slow_the_hbm():
    assert hbm_bytes(launch("own lines", 4, same_line_ns=1)) == 4 * 512
    assert hbm_bytes(launch("one line", 4, same_line_ns=1)) == 4 * 512 + 3 * 1000


def test_cores_that_read_one_cached_line_at_once_slow_the_l2():
    run = launch("one cached line", 4, l2_gb_per_s=1, same_line_l2_cost=0.5)
    assert hbm_bytes(run) == 512
    assert max(nanoseconds(run, "MTE2")) == (4 + 3 * 0.5) * 512
    assert run.shared_busy_us["L2"] == pytest.approx((4 + 3 * 0.5) * 0.512)


def test_shared_memory_works_faster_as_its_queue_grows():
    run = launch("own lines", 3, memory_gb_per_s=1, full_queue_ns=1024)
    gaps = np.diff(nanoseconds(run, "MTE2"), prepend=0)
    assert_allclose(gaps, [2 * 512, 1.5 * 512, (1 + 1024 / 2816) * 512])


def test_cache_modes_that_a_chip_lacks():
    assert "PERSISTENT" in error_from(launch, "persistent").message
    assert error_from(launch, "bypass", architecture=2002).phrase == "not_on_chip"


USES = st.tuples(st.integers(0, 40), st.integers(1, 5), st.integers(1, 4), st.booleans())


@given(st.lists(USES, max_size=30))
def test_the_cache_is_a_plain_list_of_lines_in_order_of_use(uses):
    """The plain version drops all that is left of the oldest use at once, as the cache does."""
    cache = Cache(12, 97)
    held = OrderedDict()  # line -> its latest use, and whether it is dirty
    for number, (first, count, step, writes) in enumerate(uses):
        lines = range(first, first + count * step, step)
        assert cache.use(first, ((0, count, step),), writes) == len(set(lines) - set(held))
        for line in lines:
            held[line] = (number, held.pop(line, (0, False))[1] or writes)
        dirty = 0
        while len(held) > 12:
            oldest = next(iter(held.values()))[0]
            dirty += sum(held.pop(line)[1] for line in list(held) if held[line][0] == oldest)
        assert cache.make_room() == dirty


@given(st.integers(0, 7), st.integers(1, 30), st.integers(1, 9), st.integers(0, 40))
def test_rows_are_cut_into_lines(offset, row_bytes, rows, gap):
    starts = [offset + row * (row_bytes + gap) for row in range(rows)]
    each_row = [{at // 8 for at in range(start, start + row_bytes)} for start in starts]
    requests, touched, owned, spans = lines_of(offset, row_bytes, rows, row_bytes + gap, 8)
    listed = [first + n * step for first, count, step in spans for n in range(count)]
    assert (requests, touched) == (sum(map(len, each_row)), len(set().union(*each_row)))
    assert owned == len(listed) == len(set(listed))
    assert {max(row) for row in each_row} <= set(listed) <= set().union(*each_row)


def test_a_flag_takes_time_to_reach_another_core():
    run = test_cross_core.launch("barrier", 2, chip=replace(ROUND, cross_core_ns=300))[0]
    assert run.time_us == pytest.approx(0.3)
    assert_allclose(run.instructions.groupby("core").latency_us.sum(), 0.3)


def test_a_unit_flag_lets_fixpipe_start_before_mmad_has_ended():
    rows = test_unit_flags.launch("read twice")[0].instructions
    mmad, fixpipe = (rows[rows["pipe"] == pipe].iloc[0] for pipe in ("M", "FIX"))
    assert mmad.start_us < fixpipe.start_us < mmad.end_us < fixpipe.end_us


@pytest.mark.parametrize(
    ("before", "cost"),
    [
        ("class Op : public Base { public: AscendC::TPipe pipe; };", 2),
        ("template <class T> struct Op { void f() { TPipe pipe; } TPipe* shared; };", 1),
    ],
)
def test_a_pipe_inside_a_class_slows_the_scalar_unit(before, cost):
    body = "TQue<TPosition::VECIN, 1> q; pipe.InitBuffer(q, 1, 32); q.AllocTensor<half>();"
    chip = replace(ROUND, start_cycles=100, queue_call_cycles=10, member_pipe_cost=2)
    run = snippet(body, before=f"struct Base {{}}; {before}").launch(chip=chip)
    assert run.time_us == pytest.approx(0.110 * cost)
