import json
import re
import shutil

import pytest

from ascend_core.launcher import parse
from ascend_core.workbench.command import run_command
from ascend_core.workbench.packing import to_zip
from pages.widgets import ROOT
from tests.workbench.test_job import SCALE, SETUP


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "作业").mkdir()
    (tmp_path / "作业/scale.cpp").write_bytes(SCALE)
    (tmp_path / "作业/run.toml").write_text(SETUP, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "a.zip").write_bytes(to_zip({"a/scale.cpp": SCALE, "a/run.toml": SETUP}))
    return lambda *words: (run_command(parse(["run", *words])), capsys.readouterr().out)


@pytest.mark.parametrize("path", ["作业", "作业/scale.cpp", "a.zip"])
def test_a_right_kernel_passes_with_a_profile(command, path):
    status, printed = command(path)
    assert status == 0
    assert "All 64 elements match" in printed
    assert "an estimated" in printed


def test_a_finding_reads_like_a_compilers(command):
    status, printed = command("作业", "--set", "tiling.totalLength=128")
    assert status == 1
    assert "作业/scale.cpp:11: error: " in printed
    assert "[global-overrun]" in printed


def test_wrong_values_fail_and_json_says_so(command, tmp_path):
    (tmp_path / "作业/scale.cpp").write_bytes(SCALE.replace(b"Muls", b"OP"))
    status, printed = command("作业", "-DOP=Adds", "--json", "--chip", "910B4")
    report = json.loads(printed)
    assert (status, report["passed"], report["check"]["wrong"]) == (1, False, 64)
    assert report["runs"][0]["chip"] == "910B4"


def test_bad_input_has_a_status_of_its_own(command):
    assert command("missing.cpp")[0] == 2
    assert command("作业", "--blocks", "0")[0] == 2
    assert command("作业", "--set", "x=3")[0] == 2
    assert command("作业", "--html", "no/such/folder.html")[0] == 2


def test_the_users_text_stays_text(command, tmp_path):
    sly = SCALE.replace(b"uint32_t count =", b'printf("\\033[2J<img src=x>"); uint32_t count =')
    (tmp_path / "作业/scale.cpp").write_bytes(sly)
    _, printed = command("作业", "--html", "a.html", "--trace", "a.json")
    assert "\\x1b[2J" in printed
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "&lt;img src=x&gt;" in page
    assert "<img src=x>" not in page
    assert json.loads((tmp_path / "a.json").read_text())["traceEvents"]


@pytest.mark.parametrize("shape", ["kernel", "operator", "program"])
def test_each_example_is_recognised_and_passes(command, shape):
    status, printed = command(str(ROOT / "examples" / shape), "--json", "--strict")
    report = json.loads(printed)
    assert (status, report["shape"], report["guessed"]) == (0, shape, [])
    assert report["exit_code"] == 0 if shape == "program" else report["check"]["wrong"] == 0


def test_an_operator_with_no_setup_runs_on_its_defaults_and_shows_its_tiling(command, tmp_path):
    shutil.copytree(ROOT / "examples/operator", tmp_path / "op")
    (tmp_path / "op/run.toml").unlink()
    status, printed = command("op")
    assert status == 0
    assert re.search(r"guesses.*x = \w+\[8, 2048\], y = .*, slope = ", printed)
    assert "coreLength = " in printed


def test_a_programs_files_and_status_come_back(command, tmp_path):
    (tmp_path / "input").mkdir()
    (tmp_path / "input/a.bin").write_bytes(b"7")
    (tmp_path / "main.asc").write_text(
        '#include <cstdio>\nint main() { char c; fread(&c, 1, 1, fopen("./input/a.bin", "rb"));\n'
        'FILE* out = fopen("../../b.bin", "wb"); fwrite(&c, 1, 1, out); fclose(out); return 3; }'
    )
    status, printed = command("main.asc", "--output", "out")
    assert (status, (tmp_path / "out/b.bin").read_bytes()) == (1, b"7")
    assert "exit status is 3" in printed


def test_blocks_are_refused_where_the_host_code_chooses_them(command):
    status, printed = command(str(ROOT / "examples/operator"), "--blocks", "2")
    assert status == 2
    assert "--blocks is for a kernel" in printed
