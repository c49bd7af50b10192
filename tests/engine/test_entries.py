"""How an entry is found, and how its arguments reach it."""

import struct

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import ascend_core as ac
from tests.engine.kernels import Cases, error_from, from_source, snippet

SEVERAL = """#include "kernel_operator.h"
// __global__ __aicore__ void in_a_comment() {}
#if 0
__global__ __aicore__ void switched_off() {}
#endif
const char* braces = "}} namespace in_a_string {";
namespace outer { namespace inner::most {
__global__ __aicore__ void twin() { AscendC::printf("inner"); }
}
__global__ __aicore__ void twin() { AscendC::printf("outer"); }
}
template <typename T, int N>
__global__ __aicore__ void templated(T value = T()) { AscendC::printf("%d", sizeof(T) * N); }
#define ENTRY(name) extern "C" __global__ __aicore__ void name(void)
ENTRY(from_a_macro) { AscendC::printf("macro"); }
"""


@pytest.mark.parametrize(
    ("entry", "arguments", "printed"),
    [
        ("outer::twin", (), "outer"),
        ("most::twin", (), "inner"),
        ("templated<half, 3>", (1.0,), "6"),
        ("from_a_macro", (), "macro"),
    ],
)
def test_entry_picks_one_of_several(entry, arguments, printed):
    assert from_source(SEVERAL, entry=entry).launch(*arguments).stdout == printed


def test_a_whole_name_wins_over_the_end_of_a_longer_one():
    source = SEVERAL + '__global__ __aicore__ void twin() { AscendC::printf("top"); }'
    assert from_source(source, entry="twin").launch().stdout == "top"


@pytest.mark.parametrize("entry", [None, "twin", "switched_off"])
def test_an_unclear_entry_is_refused_with_the_choices(entry):
    finding = error_from(from_source, SEVERAL, entry=entry)
    assert finding.kind == "compile"
    assert "outer::inner::most::twin, outer::twin, templated, from_a_macro" in finding.message


def test_a_template_without_its_arguments_is_refused_at_its_line():
    finding = error_from(from_source, SEVERAL, entry="templated")
    assert (finding.kind, finding.line) == ("compile", 13)
    assert "templated<" in finding.message


@pytest.mark.parametrize(
    "head",
    [
        'extern "C" { __global__ __aicore__ void k(GM_ADDR x); }\n__global__ void k(GM_ADDR x)',
        "__aicore__ __global__ static void\nk(\n    __gm__ float* __restrict__ x  // input\n)",
        "namespace { struct S {}; }\nvoid __global__ __aicore__ k(const __gm__ half* const x)",
    ],
)
def test_ways_to_declare_an_entry(head):
    kernel = from_source(f'#include "kernel_operator.h"\n{head} {{ printf("%d", x == 0); }}')
    assert kernel.launch(None).stdout == "1"


def test_every_kind_of_scalar_arrives_unchanged():
    kernel = snippet(
        'printf("%d %d %u %d %u %f %f %f %d", a, b, c, d, e, f, g, h, i);',
        "bool a, int8_t b, uint16_t c, int64_t d, uint64_t e, half f, float g, double h, Mode i",
        "enum class Mode : uint8_t { OFF, ON };",
    )
    run = kernel.launch(True, -128, np.int64(65535), -(2**63), 2**64 - 1, 0.1, 3, np.half(0.5), 1)
    assert run.stdout == f"1 -128 65535 {-(2**63)} {2**64 - 1} 0.099976 3.000000 0.500000 1"


def test_defines_are_macros_and_each_set_is_compiled_apart():
    body = 'printf("%d %d %d", sizeof(TYPE), NUMBER, FLAG);'
    for defines, printed in [
        ({"TYPE": "half", "NUMBER": -3, "FLAG": True}, "2 -3 1"),
        ({"TYPE": "unsigned long long", "NUMBER": np.int32(4), "FLAG": False}, "8 4 0"),
    ]:
        assert snippet(body, defines=defines).launch().stdout == printed


def test_source_that_asks_for_its_architecture_is_compiled_for_each_chip():
    kernel = snippet('printf("%d %d", __NPU_ARCH__, __CCE_AICORE__);')
    assert kernel.launch().stdout == "2201 220"
    assert kernel.launch(chip="310P").stdout == "2002 200"


TILING = np.dtype([("tiles", "u1"), ("length", "u8"), ("scale", "f4")], align=True)
STRUCTS = Cases(
    {
        "by value": "show(value);",
        "by pointer": "show(*(__gm__ Tiling*)pointer);",
        "default": """REGISTER_TILING_DEFAULT(Tiling);
            GET_TILING_DATA(data, pointer); // here
            show(data);""",
        "with struct": "GET_TILING_DATA_WITH_STRUCT(Tiling, data, pointer); show(data);",
    },
    "Tiling value, GM_ADDR pointer",
    """struct Tiling { uint8_t tiles; uint64_t length; float scale; };
    void show(const Tiling& t) { printf("%u %u %.1f", t.tiles, t.length, t.scale); }""",
)


@pytest.mark.parametrize("case", STRUCTS.names)
@pytest.mark.parametrize(
    "tiling",
    [
        struct.pack("<B7xQf4x", 3, 2**40, 0.5),
        np.array([(3, 2**40, 0.5)], TILING)[0],
        np.array((3, 2**40, 0.5), TILING),
    ],
    ids=["bytes", "record", "array"],
)
def test_a_struct_is_bytes_or_a_record(case, tiling):
    assert STRUCTS.launch(case, tiling, tiling).stdout == f"3 {2**40} 0.5"


@pytest.mark.parametrize("pointer", [bytes(23), None])
def test_tiling_data_that_is_too_short_is_found(pointer):
    finding = error_from(STRUCTS.launch, "default", bytes(24), pointer)
    assert (finding.kind, finding.line) == ("global-overrun", STRUCTS.line("default"))


def double(x, y):
    body = "auto t = load<float>(x, 8); Muls(t, t, 2.0f, 8); store(y, t, 8);"
    return snippet(body, "GM_ADDR x, GM_ADDR y").launch(x, y)


@pytest.mark.parametrize(
    "arrange",
    [
        lambda array: array.reshape(2, 4),
        lambda array: np.asfortranarray(array.reshape(2, 4)),
        lambda array: np.repeat(array, 2)[::2],
        lambda array: array.astype(">f4"),
    ],
    ids=["matrix", "column-major", "strided", "big-endian"],
)
def test_the_kernel_sees_any_array_in_row_major_order(arrange):
    numbers = np.arange(8, dtype=np.float32)
    flat, arranged = np.zeros_like(numbers), arrange(np.zeros_like(numbers))
    double(arrange(numbers), ac.output(flat))
    double(numbers, ac.output(arranged))
    assert_array_equal(flat, 2 * numbers)
    assert_array_equal(arranged.ravel(), 2 * numbers)


def test_one_array_can_be_both_input_and_output():
    x = np.arange(8, dtype=np.float32)
    double(x, ac.output(x))
    assert_array_equal(x, 2 * np.arange(8))
