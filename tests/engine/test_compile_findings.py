"""Source that cannot run is a finding at the user's own line."""

import pytest

import ascend_core as ac
from tests.engine.kernels import error_from, from_source, line_of, source_of

# name -> the body, the finding's kind, and a word of its message
MISTAKES = {
    "syntax": ("int a = 1 // here\nint b;", "compile", "';'"),
    "misspelt": ("Addd(t, t, t, 16); // here", "compile", "Addd"),
    "mixed types": ("Add(t, t, local<float>(16), 16); // here", "compile", "Add"),
    "float for half": ("Muls(t, t, 2.0f, 16); // here", "compile", "Muls"),
    "inside our header": ("PipeBarrier<PIPE_S>(); // here", "compile", "PIPE_S"),
    "missing header": ('#include "nowhere.h" // here', "compile", "nowhere.h"),
    "#error": ("#error wrong chip // here", "compile", "wrong chip"),
    "never defined": (
        "// helper\nvoid helper(); helper(); // here",
        "compile",
        "helper",
    ),
    "C library": ("t.SetValue(0, expf(t.GetValue(1))); // here", "compile", "expf"),
    "new": ("t.SetValue(0, size_t(new int)); // here", "compile", "new"),
    "vendor's name": ("Digamma(t, t, 16); // here\nundeclared();", "unsupported", "Digamma"),
    "qualified vendor's name": ("AscendC::Digamma(t, t, 16); // here", "unsupported", "Digamma"),
    "a form that we lack": ("t(0) = 1; // here", "unsupported", "operator()"),
    "host's tiling": ("GET_TILING_DATA(data, nullptr); // here", "unsupported", "REGISTER_TILING"),
}


@pytest.mark.parametrize("case", MISTAKES)
def test_kind_and_line(case):
    body, kind, word = MISTAKES[case]
    source = source_of(f"auto t = local<half>(16);\n{body}", before="#include <math.h>")
    finding = error_from(from_source, source)
    assert (finding.kind, finding.file, finding.line) == (kind, "kernel.cpp", line_of(source))
    assert word in finding.message
    assert word in finding.text("zh")


def test_every_error_is_listed_and_nothing_has_run():
    source = source_of("first(); // one\nsecond(); // two")
    with pytest.raises(ac.KernelError) as raised:
        from_source(source)
    lines = [line_of(source, "// one"), line_of(source, "// two")]
    assert [finding.line for finding in raised.value.findings] == lines
    assert raised.value.run is None
    assert str(raised.value).startswith(f"kernel.cpp:{lines[0]}: error: ")


@pytest.mark.parametrize("source", ["", "int main() {}"])
def test_a_file_without_a_kernel(source):
    finding = error_from(from_source, source)
    assert (finding.kind, finding.phrase) == ("compile", "no_entry")


def test_a_kernel_that_forgets_the_header_is_told_at_its_line():
    with pytest.raises(ac.KernelError) as raised:
        from_source('\nextern "C" __global__ __aicore__ void k(GM_ADDR x) {}')
    first = raised.value.findings[0]
    assert (first.kind, first.line) == ("compile", 2)
    assert "__global__" in first.message


def test_a_missing_brace_is_blamed_on_the_users_file_alone():
    source = source_of("if (true) {")
    finding = error_from(from_source, source)
    assert (finding.kind, finding.file) == ("compile", "kernel.cpp")
    assert "}" in finding.message


@pytest.mark.parametrize(("body", "kind"), [("oops();", "compile"), ("AscendC::Trap();", "crash")])
def test_a_mistake_in_a_header_names_that_header(tmp_path, body, kind):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "work.h").write_text(f"\n\ninline void work() {{ {body} }}")
    (tmp_path / "main.cpp").write_text(source_of("work();", before='#include "parts/work.h"'))
    finding = error_from(lambda: ac.load_kernel(tmp_path / "main.cpp").launch())
    assert (finding.kind, finding.file, finding.line) == (kind, "parts/work.h", 3)


def test_a_tensor_of_structs_is_refused():
    source = source_of(
        "auto t = local<Pair>(8);\nAdd(t, t, t, 8);", before="struct Pair { int a; };"
    )
    finding = error_from(lambda: from_source(source).launch())
    assert (finding.kind, finding.phrase) == ("compile", "not_a_number_type")
