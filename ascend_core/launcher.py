"""The `ascend-lab` command."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from ascend_core.chips import CHIPS
from ascend_core.text import LANGUAGES
from ascend_core.workbench.command import run_command

LOOPBACK = "127.0.0.1"


def app_file() -> Path:
    """The app: in a clone, beside the package; in a wheel, inside it."""
    package = Path(__file__).parent
    return (package / "_app" if (package / "_app").is_dir() else package.parent) / "app.py"


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def _seed(text: str) -> int:
    return abs(int(text))


def parse(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ascend-lab", description="Open Ascend C Lab.")
    parser.add_argument("--port", type=_port, help="default: 8501, or the next free port")
    parser.add_argument(
        "--host", default=LOOPBACK, help="address to listen on; default: %(default)s"
    )
    parser.add_argument("--proxied", action="store_true", help="accept any host name, from a proxy")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    commands = parser.add_subparsers(dest="command", title="instead of opening the app")

    about = "run a kernel, an operator project or a program"
    run = commands.add_parser("run", help=about, description=about)
    run.add_argument("path", type=Path, help="a file, a folder or a zip")
    pair: dict[str, Any] = {"action": "append", "default": [], "metavar": "NAME=VALUE"}
    run.add_argument("-D", dest="defines", help="define a macro", **pair)
    run.add_argument("--set", dest="values", help="a number, attribute or tiling field", **pair)
    run.add_argument("--setup", type=Path, metavar="FILE", help="use this in place of run.toml")
    run.add_argument("--chip", choices=CHIPS)
    run.add_argument("--blocks", type=int, metavar="N", help="a kernel's block_dim")
    run.add_argument("--entry", help="which __global__ function, such as 'add<half>'")
    run.add_argument("--json", action="store_true", help="print JSON")
    run.add_argument("--trace", type=Path, metavar="FILE", help="write the last launch's trace")
    run.add_argument("--html", type=Path, metavar="FILE", help="write a report")
    run.add_argument("--output", type=Path, metavar="FOLDER", help="save the files a program wrote")
    run.add_argument("--strict", action="store_true", help="fail on a warning too")

    about = "mark a folder of answers to an exercise"
    grade = commands.add_parser("grade", help=about, description=about)
    grade.add_argument("exercise", help="its name, as in its page's address")
    grade.add_argument("folder", type=Path, help="with a file, a folder or a zip for each student")
    grade.add_argument(
        "--csv", type=Path, default="marks.csv", metavar="FILE", help="default: %(default)s"
    )
    grade.add_argument("--seed", type=_seed, default=0, help="chooses the random cases")
    for command in (run, grade):
        command.add_argument("--lang", choices=LANGUAGES, default="en")
    return parser.parse_args(arguments)


def streamlit_arguments(options: argparse.Namespace) -> list[str]:
    command = ["run", str(app_file()), f"--server.address={options.host}"]
    if options.port:
        command.append(f"--server.port={options.port}")
    if options.no_browser:
        command.append("--server.headless=true")
    if options.proxied or options.host not in (LOOPBACK, "localhost"):
        # Others will reach it by names that we cannot know. Giving the address to show also keeps
        # Streamlit from asking an outside service for it.
        shown = "localhost" if options.host in ("0.0.0.0", "::") else options.host
        command += ["--server.allowedHosts=*", f"--browser.serverAddress={shown}"]
    return command


def _run_or_grade(options: argparse.Namespace) -> int:
    if options.command == "run":
        return run_command(options)
    from ascend_core.exercises.marking import grade_command

    return grade_command(options, app_file().parent / "lessons" / "exercises")


def main() -> None:
    options = parse()
    if options.command:
        sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
        try:
            status = _run_or_grade(options)
            sys.stdout.flush()
        except BrokenPipeError:  # as after `| head`. Python would flush again on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            status = 1
        sys.exit(status)
    from streamlit.web import cli  # slow to import, and only the app needs it

    cli.main(streamlit_arguments(options), prog_name="ascend-lab")
