"""Pasted output gets the right diagnosis, or none. The texts are made up, in real formats."""

import os
import shutil
import subprocess
import time

import pytest

from ascend_core.chips import CHIPS
from ascend_core.course.diagnosis import MOST_CHARACTERS, load_rules
from ascend_core.course.lesson import load_lesson
from pages.widgets import LESSONS
from tests.course.app import open_step

LESSON = load_lesson(LESSONS / "environment")
RULES = load_rules(LESSON.folder / "diagnoses.toml", "en")

EXAMPLES = {
    "server": [("0", "910B3", "OK", "dav-2201"), ("1", "910B3", "Warning", "dav-2201")],
    "inference": [("2", "310P3", "OK", "dav-2002")],
    "board": [("0", "310B4", "Alarm", "dav-3002")],
    "new_terminal": ["not_sourced"],
    "laptop": ["driver_library"],
    "container": ["card_unreachable"],
    "cmake": ["cmake_package"],
    "installer": ["not_executable"],
    "crash": ["kernel_crashed"],
}
MANGLERS = {
    "untouched": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "tabs": lambda text: text.replace("  ", "\t"),
    "full width": lambda text: text.replace(":", "：").replace("|", "｜").replace(" ", "\u3000"),
    "prompts": lambda text: f"(base) [me@node-910 ~]$ sudo -i\n[sudo] password:\n{text}\nroot:~# ",
    "quoted": lambda text: "> " + text.replace("\n", "\n> "),
    "colours": lambda text: "\ufeff" + text.replace(" ", "\x1b[1;31m \x1b[0m"),
    "one line": lambda text: text.replace("\n", " "),
}
ERRORS = [
    ("no_npu_smi", "-bash: npu-smi: command not found"),
    ("no_npu_smi", "bash: npu-smi：未找到命令"),
    ("no_npu_smi", "zsh: command not found: npu-smi"),
    ("no_npu_smi", "sh: 1: npu-smi: not found"),
    ("no_npu_smi", "'npu-smi' 不是内部或外部命令，也不是可运行的程序"),
    ("no_npu_smi", "npu-smi : 无法将“npu-smi”项识别为 cmdlet、函数、脚本文件"),
    ("no_npu_smi", "npu-smi : The term 'npu-smi' is not recognized as the name of a cmdlet"),
    ("no_npu_smi", "FileNotFoundError: [Errno 2] No such file or directory: 'npu-smi'"),
    ("not_sourced", "Command 'atc' not found, did you mean:"),
    ("not_sourced", "找不到命令 “atc”，但可以通过以下软件包安装它："),
    ("not_sourced", "-bash: msopgen: 未找到命令"),
    ("not_sourced", "make: bisheng: No such file or directory"),
    ("no_such_tool", "bash: aic: command not found"),
    ("no_such_tool", "ModuleNotFoundError: No module named 'aclruntime'"),
    ("wrong_script", "-bash: /usr/local/Ascend/ascend-toolkit/set_env.sh: 没有那个文件或目录"),
    ("wrong_script", "source: no such file or directory: /opt/Ascend/cann/set_env.sh"),
    ("driver_library", "npu-smi: error while loading shared libraries: libdcmi.so: cannot open"),
    ("cann_library", "ImportError: libhccl.so: cannot open shared object file"),
    ("cann_library", "OSError: libascendcl.so: 无法打开共享对象文件: 没有那个文件或目录"),
    ("python_path", "ModuleNotFoundError: No module named 'tbe.common'"),
    ("numpy_2", "AttributeError: `np.float_` was removed in the NumPy 2.0 release."),
    ("wrong_compiler", "add.cpp:1:10: 致命错误：kernel_operator.h：没有那个文件或目录"),
    ("wrong_compiler", "add.cpp:9:12: error: ‘__global__’ does not name a type"),
    ("acl_header", "main.cpp:2:10: fatal error: 'acl/acl.h' file not found"),
    ("not_executable", "bash: ./Ascend-cann-toolkit_8.0.0_linux-aarch64.run: 权限不够"),
    ("wrong_cpu", "bash: ./hello: cannot execute binary file: Exec format error"),
    ("card_unreachable", "dcmi module initialize failed. ret is -8005"),
    ("wrong_device", "open device 4 failed, runtime result = 107001."),
    ("device_setup", "[ERROR] aclrtSetDevice(id) failed: 507033"),
    ("kernel_crashed", "RuntimeError: ACL stream synchronize failed, error code:507015"),
]


def diagnose(text):
    cards = [(",".join(c.numbers), c.chip, c.health, c.architecture) for c in RULES.cards(text)]
    return cards + [problem.name for problem in RULES.problems(text)]


@pytest.mark.parametrize("mangle", MANGLERS.values(), ids=MANGLERS)
def test_examples_are_diagnosed_however_they_are_pasted(mangle):
    found = {name: diagnose(mangle(each["text"])) for name, each in RULES.examples.items()}
    assert found == EXAMPLES


@pytest.mark.parametrize(("name", "line"), ERRORS)
def test_error_is_diagnosed(name, line):
    for mangle in MANGLERS.values():
        assert diagnose(mangle(line)) == [name]


def test_every_rule_is_tested():
    assert {name for name, _ in ERRORS} | {"cmake_package"} == RULES.errors.keys()


@pytest.mark.parametrize(
    ("row", "chip", "architecture"),
    [
        ("| 0     910B2C     | OK   | 90.0  40  0 / 0 |", "910B2C", "dav-2201"),
        ("| 0     910B4-1    | OK   | 90.0  40  0 / 0 |", "910B4-1", "dav-2201"),
        ("| 0     910B       | OK   | 70.0  40  0 / 0 |", "910B", "dav-1001"),
        ("| 0     910ProB    | OK   | 70.0  40  0 / 0 |", "910ProB", "dav-1001"),
        ("| 0     Ascend910  | OK   | -     40  0 / 0 |", "Ascend910", "dav-2201"),
        ("| 0 | Ascend950DT  | OK   | 300   40  0 / 0 |", "Ascend950DT", "dav-3510"),
        ("| 0     310B4        OK     12.0  40  0 / 0 |", "310B4", "dav-3002"),
        ("| 0     310        | OK   | 12.0  40  0 / 9 |", "310", None),
        *[
            (f"| 0  {name} | OK |", name, f"dav-{chip.architecture}")
            for name, chip in CHIPS.items()
        ],
    ],
)
def test_chip_gets_its_architecture(row, chip, architecture):
    assert diagnose(row) == [("0", chip, "OK", architecture)]


def test_like_npus_are_grouped_and_processes_are_not_npus():
    rows = "".join(f"| {n} 910B1 | OK |\n| 0 {n} | 0000:C1:00.0 |\n" for n in (0, 0, 1))
    processes = "| 0  0 | 4242 | python | 110 |\n| 0 | 910 | python |\n| 1 100 | NA | 0 |"
    assert diagnose(rows + processes) == [("0,1", "910B1", "OK", "dav-2201")]


def test_first_error_comes_first():
    log = "sync failed: 507035\nbash: atc: command not found\nsync failed: 507035"
    assert diagnose(log) == ["kernel_crashed", "not_sourced"]


@pytest.mark.parametrize(
    "text",
    [
        "Hello World from core 0 of 8",
        "bash: nvidia-smi: command not found",
        "bash: mosaic: command not found",
        "No module named 'tensorflow'",
        "libcudart.so.12: cannot open shared object file",
        "|   0  NVIDIA A100-SXM4-40GB   On  | 00000000:07:00.0 Off |",
        "copied 507035 bytes",
        "-- Loading /opt/cann/asc_modules/FindASC.cmake",
    ],
)
def test_other_text_is_not_recognised(text):
    assert diagnose(text) == []


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["cmake", str(LESSON.folder / "hello")], "cmake_package"),
        (["g++", "-fsyntax-only", str(LESSON.folder / "hello/hello.h")], "wrong_compiler"),
        (["g++", str(LESSON.folder / "hello/main.asc")], "wrong_compiler"),
        (["bash", "-c", "source ./set_env.sh"], "wrong_script"),
    ],
)
def test_real_tools_errors_are_diagnosed(command, name, tmp_path):
    if not shutil.which(command[0]) or "ASCEND_HOME_PATH" in os.environ:
        pytest.skip(f"needs {command[0]}, and no CANN")
    english = os.environ | {"LC_ALL": "C"}
    failure = subprocess.run(command, cwd=tmp_path, env=english, text=True, capture_output=True)
    assert diagnose(failure.stderr) == [name], failure.stderr


@pytest.mark.parametrize("piece", ["| 0 ", "Ascend-", "error ", "\n", "lib", "\x1b[1"])
def test_longest_paste_is_quick(piece):
    start = time.thread_time()
    assert diagnose((piece * MOST_CHARACTERS)[:MOST_CHARACTERS]) == []
    assert time.thread_time() - start < 1


def paste(text):
    app = open_step(LESSON, LESSON.steps["errors"], example="laptop")
    return app.text_area[0].set_value(text).run()


def test_pasted_text_replaces_the_example_and_stays_text_and_out_of_the_url():
    line = "<b>**secret**</b> bash: atc: command not found"
    app = paste(line)
    assert [each.value for each in app.code] == [line]
    assert not any("secret" in each.value for each in app.markdown)
    assert set(app.query_params) == {"step"}


def test_unknown_and_overlong_text_get_a_message():
    assert "Not recognised" in paste("good morning").info[0].value
    assert "20,001 characters" in paste("x" * (MOST_CHARACTERS + 1)).error[0].value
