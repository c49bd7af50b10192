"""Scalar code that runs here, and that CANN's compiler refuses."""

import numpy as np

import ascend_core as ac
from ascend_core.text import LANGUAGES
from tests.engine.kernels import line_of

LINES = {
    "out[0] = 1.0f / count;": None,
    "out[0] = float(count * 0.5f);": None,
    "out[0] = 1.0f / (float)count;": "scalar_unsigned",
    "out[0] = /* 个数 */ 1.0f / static_cast<float>(count);": "scalar_unsigned",
    "out[1] = float(int32_t(uint32_t(value)));": "scalar_unsigned",
    "out[2] = small * small;": "scalar_half",
    "out[3] = small * small + small;": "scalar_half",
    "out[4] = value * 0.5;": "scalar_double",
    "out[5] = double(int32_t(count));": "scalar_double",
    "out[6] = 1.0f / int32_t(count);": None,
    "out[7] = float(small) * float(small);": None,
    "out[8] = 1.0 / 4 + float(4u);": None,  # constants
    "Duplicate(LocalTensor<half>(TPosition::VECCALC, 0, 16), half(0.5), 16);": None,
}
HEADER = "template <class T> __aicore__ void work(float* out, T count, float value, half small) {\n"
HEADER += "\n".join([*LINES, "}"])
SOURCE = """#include "kernel_operator.h"
using namespace AscendC;
#include "工作.h"
float on_the_host(uint32_t count) { return 1.0 / count; }
extern "C" __global__ __aicore__ void entry(GM_ADDR out, uint32_t count, float value, half small) {
    work((__gm__ float*)out, count, value, small);
}
"""
MAIN = """#include "acl/acl.h"
int main() { return on_the_host(4) != 0.25; }
"""
EXPECTED = [("工作.h", line_of(HEADER, code), phrase) for code, phrase in LINES.items() if phrase]


def test_each_line_gets_a_warning_and_still_runs():
    kernel = ac.load_kernel({"k.cpp": SOURCE.encode(), "工作.h": HEADER.encode()})
    out = np.zeros(9, np.float32)
    for _ in range(2):
        findings = kernel.launch(out, 4, 3, 2).findings
        assert [(each.file, each.line, each.phrase) for each in findings] == EXPECTED
        assert {(each.kind, each.severity, each.count) for each in findings} == {
            ("compile", "warning", 1)
        }
    assert all(each.fix(language) for each in findings for language in LANGUAGES)
    assert out.tolist() == [0.25, 3, 4, 6, 1.5, 4, 0.25, 4, 4.25]


def test_in_a_program_the_host_may_do_all_of_these():
    result = ac.run_program({"k.asc": (SOURCE + MAIN).encode(), "工作.h": HEADER.encode()})
    assert result.exit_code == 0
    assert [(each.file, each.line, each.phrase) for each in result.findings] == EXPECTED
