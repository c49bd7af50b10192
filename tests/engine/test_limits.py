"""Going past a stated limit is a finding of kind `limit`. Most limits are made small here."""

import itertools
import math

import numpy as np
import pytest

import ascend_core as ac
from ascend_core.limits import KIB, MIB
from tests.engine.kernels import Cases, error_from, from_source, snippet, source_of

ENDLESS = Cases(
    {
        "silent": "while (true) {} // here",
        "wrapping counter": "for (uint8_t i = 0; i < 300; i++) sum = sum + i; // here",
        "polling": "t.SetValue(0, 0); while (t.GetValue(0) == 0) {} // here",
        "asking": "while (true) pipe.FetchEventID(HardEvent::V_S); // here",
    },
    first="auto t = local<int32_t>(8); volatile int sum = 0;",
    limits=ac.Limits(run_seconds=0.3),
)
COUNTED = Cases(
    {
        "instructions": "for (uint32_t i = 0; i < n; i++) Duplicate(t, 0, 8); // here",
        "text": 'for (uint32_t i = 0; i < n; i++) printf("%64d", i); // here',
        "placing": "for (uint32_t i = 1;; i++) LocalTensor<half>(TPosition::VECIN, 0, i); // here",
    },
    "uint32_t n, GM_ADDR x, GM_ADDR y",
    first="auto t = local<int32_t>(8);",
    limits=ac.Limits(instructions=1000, printed_bytes=KIB, global_memory_bytes=MIB),
)


def assert_limit(finding, phrase):
    assert (finding.kind, finding.phrase) == ("limit", phrase)


@pytest.mark.parametrize("case", ["silent", "wrapping counter", "polling", "asking"])
def test_an_endless_loop_is_stopped_at_its_line(case):
    finding = error_from(ENDLESS.launch, case)
    assert_limit(finding, "run_time_limit")
    assert finding.line == ENDLESS.line(case)


@pytest.mark.parametrize("count", [80, 900])  # call by call, and as a repeated round
def test_time_can_run_out_in_the_middle_of_a_batch_of_calls(count, monkeypatch):
    clock = itertools.chain([0] * 50, itertools.repeat(math.inf))
    for module in ("replay", "loops"):
        monkeypatch.setattr(f"ascend_core.machine.{module}.monotonic", lambda: next(clock))
    finding = error_from(COUNTED.launch, "instructions", count, None, None)
    assert_limit(finding, "run_time_limit")
    assert finding.line == COUNTED.line("instructions")


@pytest.mark.parametrize(("count", "blocks"), [(1100, 1), (2**32 - 1, 1), (600, 2)])
def test_instructions(count, blocks):
    assert COUNTED.launch("instructions", 900, None, None).findings == []
    finding = error_from(COUNTED.launch, "instructions", count, None, None, block_dim=blocks)
    assert_limit(finding, "instruction_limit")
    assert finding.line == COUNTED.line("instructions")


def test_printed_text():
    assert len(COUNTED.launch("text", 16, None, None).stdout) == KIB
    finding = error_from(COUNTED.launch, "text", 17, None, None)
    assert_limit(finding, "printed_limit")
    assert finding.line == COUNTED.line("text")


def test_placed_tensors():
    assert_limit(error_from(COUNTED.launch, "placing", 0, None, None), "placed_limit")


def test_global_memory_counts_all_arrays_together():
    x, y = np.zeros(MIB // 2, np.uint8), np.zeros(MIB // 2 + 1, np.uint8)
    assert COUNTED.launch("text", 0, x, y[1:]).findings == []
    assert_limit(error_from(COUNTED.launch, "text", 0, x, y), "global_memory_limit")


def test_source_size_counts_the_headers_too(tmp_path):
    source, limits = source_of("", before='#include "big.h"'), ac.Limits(source_bytes=4 * KIB)
    (tmp_path / "kernel.cpp").write_text(source)
    (tmp_path / "big.h").write_text(" " * (4 * KIB - len(source) + 1))
    finding = error_from(ac.load_kernel, tmp_path / "kernel.cpp", limits=limits)
    assert_limit(finding, "source_limit")
    assert finding.file == "big.h"


def doubling_macros(first, times):
    lines = (f"#define M{n + 1} M{n} M{n}\n" for n in range(times))
    return f"#define M0 {first}\n{''.join(lines)}M{times}\n"


def test_compile_time():
    limits = ac.Limits(compile_seconds=0.3)
    finding = error_from(from_source, doubling_macros("", 60), limits=limits)
    assert_limit(finding, "compile_time_limit")


def test_compile_memory():
    source = "#define TWICE(x) x x\n" + "TWICE(" * 40 + "a" + ")" * 40
    finding = error_from(from_source, source, limits=ac.Limits(compile_memory_bytes=150 * MIB))
    assert_limit(finding, "compile_memory_limit")


def test_compile_output():
    finding = error_from(from_source, doubling_macros("a" * 1000, 30))
    assert_limit(finding, "compile_output_limit")


def test_global_variables():
    kernel = snippet("big[n] = 1;", "int n", "volatile char big[15 << 20];")
    assert_limit(error_from(kernel.launch, 0), "data_limit")
