"""`ascend-lab grade EXERCISE FOLDER`: marks a class's submissions into a CSV file."""

import argparse
import csv
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from loky import cpu_count

from ascend_core.compiler.sources import SOURCE_SUFFIXES
from ascend_core.exercises.exercise import Exercise, load_exercises
from ascend_core.exercises.grading import as_bytes, grade
from ascend_core.findings import KernelError
from ascend_core.pool import NoAnswerError, Pool
from ascend_core.text import say
from ascend_core.workbench.command import BAD_INPUT, read_path
from ascend_core.workbench.errors import InputError
from ascend_core.workers import APP_LIMITS

COLUMNS = ("submission", "passed", "medal", "estimated_us", "failure", "case", "place", "message")

Row = dict[str, object]


def grade_command(options: argparse.Namespace, exercises: Path) -> int:
    known = load_exercises(exercises)
    if options.exercise not in known:
        print(f"error: the exercises are {', '.join(known)}.", file=sys.stderr)
        return BAD_INPUT
    pool = Pool(cpu_count(), niceness=0, seconds=120)
    job = partial(mark, known[options.exercise], options.seed, options.lang)

    def marked(path: Path) -> Row:
        try:
            return {"submission": path.name} | pool.run(job, path)
        except NoAnswerError as failure:
            return {"submission": path.name} | _unreadable(say(options.lang, failure.phrase))

    try:
        paths = sorted(
            path
            for path in options.folder.iterdir()
            if not path.name.startswith((".", "__MACOSX")) and path.suffix != ".csv"
        )
        # "x": marks that a teacher has worked on must not be overwritten. Excel needs the BOM.
        with (
            options.csv.open("x", encoding="utf-8-sig", newline="") as file,
            ThreadPoolExecutor(cpu_count()) as threads,
        ):
            table = csv.DictWriter(file, COLUMNS)
            table.writeheader()
            for number, row in enumerate(threads.map(marked, paths), 1):
                table.writerow({name: _as_text(cell) for name, cell in row.items()})
                verdict = row.get("failure") or row.get("medal") or "passed"
                print(f"{number}/{len(paths)} {row['submission']!r}: {verdict}", flush=True)
    except FileExistsError:
        print(say(options.lang, "command.exists", name=options.csv), file=sys.stderr)
        return BAD_INPUT
    except OSError as cause:
        print(f"error: {cause}", file=sys.stderr)
        return BAD_INPUT
    return 0


def mark(exercise: Exercise, seed: int, language: str, path: Path) -> Row:
    try:
        files = dict(read_path(path))
    except KernelError as failure:
        return _unreadable(failure.findings[0].text(language))
    except InputError as problem:
        return _unreadable(problem.text(language))
    except OSError as cause:
        return _unreadable(str(cause))

    # A lone file may have any name, and the headers that the exercise supplies may be left out.
    given = as_bytes(exercise.files(exercise.starter))
    own_names = {}
    if len(files) == 1 and exercise.kind != "exam":
        own_names = {next(iter(given)): next(iter(files))}
        files = {next(iter(given)): next(iter(files.values()))}
    if not any(name.endswith(SOURCE_SUFFIXES) for name in files):
        return _unreadable(say(language, "input.nothing_to_run"))
    if exercise.kind != "exam":
        files = {name: code for name, code in given.items() if name.endswith(".h")} | files

    found = grade(exercise, files, seed, APP_LIMITS)
    row: Row = {"passed": "yes" if found.passed else "no", "medal": found.medal}
    row["estimated_us"] = found.time_us and round(found.time_us, 3)
    if found.failure:
        case = " ".join(f"{name}={value}" for name, value in found.case.items())
        required = ", ".join(exercise.require)
        words = say(language, f"exercises.failed_{found.failure}", required=required)
        for tensor, wrong in list(found.result.flawed.items())[:1]:
            if wrong.first:
                words += " " + wrong.first.text(language, tensor).replace("**", "")
        row |= {"failure": found.failure, "case": case, "message": words}
        for first in [each for each in found.result.findings if each.severity != "hint"][:1]:
            row |= {
                "place": f"{own_names.get(first.file, first.file)}:{first.line}",
                "message": first.text(language),
            }
    return row


def _unreadable(message: str) -> Row:
    return {"passed": "no", "failure": "unreadable", "message": message}


def _as_text(cell: object) -> object:
    """A spreadsheet takes a cell that starts with a sign for a formula. Some split cells at ";"."""
    if not isinstance(cell, str):
        return cell
    cell = " ".join(cell.encode(errors="replace").decode().split())
    cell = re.sub(r';(?=[ "]*[-=+@])', ";'", cell)
    return cell if cell[:1].isalnum() else f"'{cell}"
