import io
import zipfile
from dataclasses import replace

import pytest

from ascend_core.limits import DEFAULT_LIMITS, MIB
from ascend_core.workbench.errors import InputError
from ascend_core.workbench.packing import from_link, text_and_data, to_link, to_zip, unpack

LIMITS = replace(DEFAULT_LIMITS, file_bytes=MIB, files=20)
PROJECT = {"op_host/a.cpp": b"host;", "op_kernel/a.cpp": b"kernel;", "run.toml": b""}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def refusal_of(data, name="a.zip"):
    with pytest.raises(InputError) as refused:
        unpack([(name, data)], LIMITS)
    assert refused.value.text("zh")
    return refused.value.phrase


def test_a_zip_gives_the_same_files_however_it_was_made():
    clutter = {"__MACOSX/作业/._a.cpp": b"\0", "作业/build/b.cpp": b"", "作业/build.sh": b"rm"}
    wrapped = {f"作业/一/{name}": data for name, data in PROJECT.items()} | clutter
    backslashes = {name.replace("/", "\\"): data for name, data in PROJECT.items()}
    for data in (to_zip(PROJECT), zipped(wrapped), zipped(backslashes)):
        assert unpack([("a.ZIP", data)], LIMITS) == PROJECT


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_that_do_not_say_their_encoding(encoding):
    name = "加法算子.cpp".encode(encoding)
    data = zipped({"x" * len(name): b";", "b.h": b";"}).replace(b"x" * len(name), name)
    assert set(unpack([("a.zip", data)], LIMITS)) == {"加法算子.cpp", "b.h"}


@pytest.mark.parametrize(
    "name", ["./C:/x.cpp", "../a.cpp", "a/../../b.txt", "/a.cpp", "C:a.cpp", "..\\a.sh"]
)
def test_a_zip_that_leaves_its_folder_is_refused(name):
    assert refusal_of(zipped({"fine.cpp": b"", name: b""})) == "escapes"


def test_what_is_too_large_damaged_or_empty_is_refused():
    assert refusal_of(zipped({"a.bin": bytes(20 * MIB)})) == "too_large"
    assert refusal_of(zipped({f"{n}.h": b"" for n in range(21)})) == "too_large"
    assert refusal_of(zipped(PROJECT)[:-30]) == "bad_zip"
    assert refusal_of(b"%PDF", "a.pdf") == "nothing_to_run"


def test_sources_become_text_and_the_rest_stays_data():
    files = {"a.cpp": "// 加法\r\n".encode("gbk"), "x.npy": b"\x93", "run.toml": b"chip = 1"}
    texts = {"a.cpp": "// 加法\n", "run.toml": "chip = 1"}
    assert text_and_data(files, LIMITS) == (texts, {"x.npy": b"\x93"})


def test_a_link_of_format_1_opens():
    code = "1eNqrVkrUSy4oULJS0tdXeNq14NnmqTF5SrUAYUsJEg"
    assert from_link(code) == from_link(to_link({"a.cpp": "// 加法\n"})) == {"a.cpp": "// 加法\n"}


@pytest.mark.parametrize("damage", [lambda c: c[:-6], lambda c: "2" + c[1:], lambda c: c + "é"])
def test_a_damaged_link_is_refused(damage):
    with pytest.raises(InputError):
        from_link(damage(to_link({"a.cpp": "int x;"})))
