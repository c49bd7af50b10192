"""The part of the C library that is easier in Python: numbers as text, rarer maths, and ending."""

import math
import re
from functools import partial

import numpy as np

from ascend_core.findings import Site, fatal
from ascend_core.host.files import Folder
from ascend_core.host.process import Handler, Process

# The format flags of include/asc_host/streambuf.h.
HEX, OCT, FIXED, SCIENTIFIC = 2, 4, 8, 16
SHOW_BASE, SHOW_POINT, SHOW_SIGN, UPPER_CASE = 256, 512, 1024, 2048

_REAL = re.compile(r"\s*[-+]?(inf(inity)?|nan|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)", re.I | re.A)
_WHOLE = re.compile(r"\s*[-+]?(0x(?=[0-9a-f]))?", re.I | re.A)


class ExitError(Exception):
    """The program has called exit()."""

    def __init__(self, code: int) -> None:
        self.code = code


def _exit(site: Site, code: int) -> None:
    raise ExitError(code)


def _format(
    process: Process,
    folder: Folder,
    site: Site,
    file: int,
    buffer: int,
    size: int,
    form: str,
    words: list[int],
) -> int:
    text = process.format(form, words)
    if file >= 0:
        return folder.write_bytes(site, file, text)
    if size:
        process.store(buffer, text[: size - 1] + b"\0")
    return len(text)


def _format_number(
    process: Process,
    site: Site,
    buffer: int,
    room: int,
    value: float,
    size: int,
    flags: int,
    precision: int,
) -> int:
    """As operator<< does."""
    options = "+" if flags & SHOW_SIGN else ""
    if isinstance(value, float):
        letter = "f" if flags & FIXED else "e" if flags & SCIENTIFIC else "g"
        options += f"{'#' if flags & SHOW_POINT else ''}.{min(max(precision, 0), 100)}"
    elif flags & (HEX | OCT):
        letter, value = "x" if flags & HEX else "o", value % 2 ** (8 * min(size, 8))
        options = "#" if flags & SHOW_BASE and value else ""
    else:
        letter = "d"
    text = (f"%{options}{letter}" % value).replace("0o", "0")[:room]
    process.store(buffer, (text.upper() if flags & UPPER_CASE else text).encode())
    return len(text)


def _strtod(process: Process, site: Site, start: int, end: int) -> float:
    match = _REAL.match(process.sandbox.text_at(start, 400))
    if end:
        process.store_pointer(end, start + (match.end() if match else 0))
    return float(match[0]) if match else 0.0


def _strtoll(process: Process, site: Site, start: int, end: int, base: int) -> int:
    text = process.sandbox.text_at(start, 400)
    lead = _WHOLE.match(text)
    assert lead  # it can match nothing
    is_hex = bool(lead[1]) and base in (0, 16)
    length = lead.end() - (2 if lead[1] and not is_hex else 0)
    base = 16 if is_hex else base or (8 if text[length:].startswith("0") else 10)
    digits = re.match(f"[{'0123456789abcdefghijklmnopqrstuvwxyz'[:base]}]+", text[length:], re.I)
    length = length + digits.end() if digits else 0
    if end:
        process.store_pointer(end, start + length)
    return int(text[:length], base) if digits else 0


_FROM_NUMPY = """log log2 log10 log1p exp2 cbrt sin cos tan asin acos atan asinh acosh atanh
    pow fmod atan2 hypot ldexp"""
_FUNCTIONS = {name: getattr(np, name) for name in _FROM_NUMPY.split()}
_FUNCTIONS |= {"erf": math.erf, "erfc": math.erfc}


def _math(site: Site, name: str, *numbers: float) -> float:
    with np.errstate(all="ignore"):
        return float(_FUNCTIONS[name](*numbers))


def _throw(site: Site, text: str) -> None:
    raise fatal("crash", site, "thrown", text=text[:200])


def _lacks(site: Site, name: str) -> None:
    raise fatal("unsupported", site, "host_lacks", name=name[:200])


def _bad_free(site: Site) -> None:
    raise fatal("crash", site, "bad_free")


def handlers(process: Process, folder: Folder) -> dict[str, Handler]:
    return {
        **folder.handlers(),
        "format": partial(_format, process, folder),
        "format number": partial(_format_number, process),
        "strtod": partial(_strtod, process),
        "strtoll": partial(_strtoll, process),
        "math": _math,
        "clock": lambda site: round(1000 * sum(run.time_us for run in process.runs)),
        "exit": _exit,
        "throw": _throw,
        "lacks": _lacks,
        "bad free": _bad_free,
    }
