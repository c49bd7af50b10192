"""A beginner's compile error says what was meant, once, at its own line."""

import pytest

import ascend_core as ac
from tests.engine.kernels import error_from, from_source, line_of, source_of

# Each list is compiled as one kernel, a mistake to a line: the line, and words of its message.
INVENTED = [
    ("Pipe p; p.InitBuffer();", "Write TPipe"),
    ("auto a = pipe.AllocTensor<float>(256);", "belongs to TQue"),
    ("AscendC::Recip(t, t, 16);", "Reciprocal"),
    ('PrintKernelLog("x");', "Write printf"),
    ("Cube<half> cube;", "Mmad"),
    ("int i = thread_idx;", "GetBlockIdx()"),
    ("int j = blockIdx.x;", "Write GetBlockIdx()"),
]
CALLS = [
    ("pipe.InitBuffer();", "InitBuffer(queue, buffers, bytes)"),
    ("q.AllocTensor<half>(256);", "takes no size"),
    ("half h = t[0];", "GetValue(i)"),
    ("t[0] = t[1] * t[2];", "not an element"),
    ("t[0] = 1;", "SetValue(i, value)"),
    ("DataCopy(t, g, 16, 4);", "DataCopy(LocalTensor dst, GlobalTensor src, uint32_t count)"),
    ("Muls(t, t, 2.0f, 16);", "half and float"),
    ("Add(t, g, g, 16);", "DataCopy first"),
    ("g.SetGlobalBuffer(x, 16);", "(__gm__ half*)"),
    ("uint32_t n = 2; DataCopyParams rows{n, 1, 0, 0};", "static_cast<uint16_t>"),
]
NAMES = [
    ("Expp(t, t, 16);", "Did you mean Exp?"),
    ("q.Enque(t);", "Did you mean EnQue?"),
    ("TQue<VECIN, 1> r;", "TPosition::VECIN"),
    ("int a = TILE_LENGTH;", "needs a define"),
    ("struct MyTilingData {} d; d.set_size(1);", "TILING_DATA_FIELD_DEF(uint32_t, size)"),
    ("int b = 1；", "full-width character ；"),
]


def source(body):
    first = "auto t = local<half>(16); auto g = global<half>(x); TQue<TPosition::VECIN, 1> q;"
    return source_of(f"{first} // first\n{body}", "GM_ADDR x")


@pytest.mark.parametrize("mistakes", [INVENTED, CALLS, NAMES], ids=["invented", "calls", "names"])
def test_each_line_gets_one_finding_that_says_what_was_meant(mistakes):
    text = source("\n".join(line for line, _ in mistakes))
    with pytest.raises(ac.KernelError) as raised:
        from_source(text)
    found = raised.value.findings
    assert [each.line - line_of(text, "// first") for each in found] == [
        *range(1, len(mistakes) + 1)
    ]
    for finding, (_, words) in zip(found, mistakes, strict=True):
        assert finding.kind == "compile"
        assert words in finding.message
        assert finding.fix("zh")
        assert "fp16" not in finding.message


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        ('#include "common/math.h" // here', "compile", "kernel_operator.h has the whole API"),
        ("std::swap(t, t); // here", "compile", "std::swap is not available"),
        ("std::vector<int> v; // here\nv.clear();", "compile", "std::vector is not available"),
        ("t = t & t; // here", "unsupported", "And(z, x, y, count)"),
        ("int size = GetPadMaxMinTmpSize(); // here", "unsupported", "is real"),
        ("Fill(t, half(0), 16); // here", "compile", "Duplicate(tensor"),
    ],
)
def test_mistakes_that_stop_the_compiler(body, kind, words):
    finding = error_from(from_source, source(body))
    assert (finding.kind, finding.line) == (kind, line_of(source(body)))
    assert words in finding.message


def test_a_name_that_is_missing_on_several_lines_is_one_finding():
    finding = error_from(from_source, source("int a = TILE;\nint b = TILE;\nint c = TILE;"))
    assert (finding.phrase, finding.count) == ("not_declared", 3)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("(AscendC::GlobalTensor<half> x) {}", "Take a GM_ADDR"),
        ("() { TPipe p; }", "AscendC::TPipe"),
    ],
)
def test_mistakes_in_the_entry(entry, words):
    text = f'#include "kernel_operator.h"\nextern "C" __global__ __aicore__ void k{entry}'
    finding = error_from(from_source, text)
    assert (finding.kind, finding.line) == ("compile", 2)
    assert words in finding.message
