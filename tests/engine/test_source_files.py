"""Files as people save them give the same text, the same result and the same lines."""

import pytest

import ascend_core as ac
from ascend_core.compiler.sources import open_source
from tests.engine.kernels import error_from, only

SOURCE = """\
#include "kernel_operator.h"
#include "常量.h"  // 第一行不是注释
#define 两倍(x) \\
    (2 * (x))
extern "C" __global__ __aicore__ void kernel() {
    int 长度 = 两倍(LENGTH);  // 在 GBK 里，下一个字以反斜杠的字节结尾：乗
    AscendC::printf("长度 %d %d", 长度);
}
"""
HEADER = "constexpr int LENGTH = 21;  // 长度\n"

SAVED_AS = {
    "UTF-8": lambda text: text.encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "GBK": lambda text: text.replace("\n", "\r\n").encode("gbk"),
    "UTF-16 LE": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "no final newline": lambda text: text.rstrip().encode(),
}


def launch(folder, name, save):
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(save(SOURCE))
    (folder / "常量.h").write_bytes(save(HEADER))
    run = ac.load_kernel(folder / name).launch()
    finding = only(run.findings)  # printf lacks a value, on purpose
    return run.stdout, finding.file, finding.line


@pytest.mark.parametrize("form", SAVED_AS)
def test_encodings_and_line_ends(tmp_path, form):
    assert launch(tmp_path, "kernel.cpp", SAVED_AS[form]) == ("长度 42 %d", "kernel.cpp", 7)


@pytest.mark.parametrize("name", ["加法 (副本).cpp", "-o it's.asc", "kernel.txt"])
def test_names(tmp_path, name):
    assert launch(tmp_path / "我的 算子", name, str.encode) == ("长度 42 %d", name, 7)


@pytest.mark.parametrize(
    ("body", "kind"), [("oops();", "compile"), ("*(volatile int*)0x7ffffff0 = 1;", "crash")]
)
def test_errors_in_a_file_with_a_chinese_name(tmp_path, body, kind):
    path = tmp_path / "加法 1.cpp"
    path.write_text(f'#include "kernel_operator.h"\n__global__ void k() {{\n{body}\n}}')
    finding = error_from(lambda: ac.load_kernel(path).launch())
    assert (finding.kind, finding.file, finding.line) == (kind, path.name, 3)


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("comment", ["加", "长度", "搬入 ", "核函数", "计算每个核的长度", "±°"])
def test_a_short_header_is_not_mistaken_for_another_encoding(tmp_path, encoding, comment):
    header = f"#define N 8 // {comment}\n"
    (tmp_path / "n.h").write_bytes(header.encode(encoding))
    (tmp_path / "k.cpp").write_text(
        '#include "kernel_operator.h"\n#include "n.h"\n__global__ void k() { printf("%d", N); }'
    )
    run = ac.load_kernel(tmp_path / "k.cpp").launch()
    assert (run.stdout, run.sources["n.h"]) == ("8", header)


def test_a_name_that_windows_would_take_for_another_folder_is_not_opened(tmp_path):
    name = "a\\..\\n.h"  # one file here, and n.h on Windows
    (tmp_path / name).write_text("")
    (tmp_path / "k.cpp").write_text(f'#include "{name}"')
    assert list(open_source(tmp_path / "k.cpp", ac.Limits())[0]) == ["k.cpp"]


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "kernel.o").write_bytes(bytes(range(256)) + b"\xff")
    assert error_from(ac.load_kernel, tmp_path / "kernel.o").phrase == "not_text"
