import os
import subprocess
import sys
import tomllib
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from ascend_core.launcher import parse, streamlit_arguments
from pages.widgets import ROOT


def test_it_listens_on_loopback_unless_told_otherwise():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert "--server.address=127.0.0.1" in streamlit_arguments(parse([]))
    assert "--server.address=0.0.0.0" in streamlit_arguments(parse(["--host", "0.0.0.0"]))


@pytest.mark.parametrize("port", ["0", "65536", "http", "-1"])
def test_a_bad_port_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        parse([f"--port={port}"])
    assert "is not a port" in capsys.readouterr().err


def test_the_wheel_runs_a_lesson_kernel_away_from_the_clone(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert [path.name for path in (tmp_path / "site").glob("*[!o]")] == ["ascend_core"]
    script = """
from ascend_core.course.lesson import load_course
from ascend_core.course.trial import try_experiment
from ascend_core.launcher import app_file
app = app_file().parent
step = next(each for each in load_course(app / "lessons") if each.name == "add").steps["journey"]
print(app, (app / ".streamlit/config.toml").exists(), (app / "static/app.css").exists())
print(try_experiment(step.experiment, step.chosen({})).check.wrong)
"""
    printed = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path / "site", text=True
    )
    assert printed.splitlines() == [f"{tmp_path / 'site/ascend_core/_app'} True True", "0"]


def test_a_reader_that_closes_the_pipe_gets_no_traceback():
    launch = [sys.executable, "-c", "from ascend_core.launcher import main; main()", "run", "none"]
    reading, writing = os.pipe()
    os.close(reading)  # before the command starts, or it might print first
    ran = subprocess.run(launch, cwd=ROOT, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (1, b"")
