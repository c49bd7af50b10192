"""Files in and out: uploads, zips, and links that carry a kernel."""

import base64
import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath, PureWindowsPath

import msgspec

from ascend_core.compiler.sources import SOURCE_SUFFIXES, decode, is_wanted
from ascend_core.findings import KernelError
from ascend_core.limits import KIB, MIB, Limits
from ascend_core.workbench.errors import refusal
from ascend_core.workbench.setup import SETUP_FILE

LONGEST_LINK = 6000  # proxies commonly refuse a request line of over 8 KiB
LINK_FORMAT = "1"

_UTF8_NAME = 0x800  # a zip entry's flag


def unpack(uploads: Iterable[tuple[str, bytes]], limits: Limits) -> dict[str, bytes]:
    """The files that matter, among these and inside any zips, with no folder wrapped round them."""
    files: dict[str, bytes] = {}
    room = limits.file_bytes
    for upload, data in uploads:
        is_zip = upload.lower().endswith(".zip")
        for name, content in _unzip(upload, data, room) if is_zip else [(upload, data)]:
            room -= len(content)
            if is_wanted(name := safe_name(name)):
                files[name] = content
            if room < 0 or len(files) > limits.files:
                raise refusal("too_large", files=limits.files, mib=limits.file_bytes // MIB)
    if not files:
        raise refusal("nothing_to_run")
    wrapper = posixpath.commonpath([posixpath.dirname(name) for name in files])
    return {posixpath.relpath(name, wrapper or "."): content for name, content in files.items()}


def _unzip(upload: str, data: bytes, room: int) -> Iterator[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for entry in archive.infolist():
                name = safe_name(_entry_name(entry))
                if is_wanted(name) and not entry.is_dir():
                    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                        raise NotImplementedError("only Deflate is read")  # no other is bounded
                    with archive.open(entry) as file:
                        yield name, file.read(room + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as cause:
        raise refusal("bad_zip", name=upload, cause=str(cause)) from None


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """Chinese Windows writes GBK names, and macOS writes UTF-8, both without saying so."""
    if entry.flag_bits & _UTF8_NAME:
        return entry.filename
    return _decoded(entry.filename, entry.filename.encode("cp437"))


def _decoded(name: str, data: bytes) -> str:
    try:
        return decode(name, data)
    except KernelError:
        raise refusal("not_text", name=name) from None


def text_and_data(
    files: Mapping[str, bytes], limits: Limits
) -> tuple[dict[str, str], dict[str, bytes]]:
    """The files for an editor, and the rest. A course's answer may be named .txt."""
    names = [name for name in files if name.endswith(SOURCE_SUFFIXES)]
    names = names or [name for name in files if name.endswith(".txt") and b";" in files[name]]
    names += [SETUP_FILE] if names and SETUP_FILE in files else []
    if sum(len(files[name]) for name in names) > limits.source_bytes:
        raise refusal("source_too_long", kib=limits.source_bytes // KIB)
    texts = {name: _decoded(name, files[name]) for name in names}
    return texts, {name: data for name, data in files.items() if name not in texts}


def safe_name(name: str) -> str:
    path = PureWindowsPath(name)  # it takes both kinds of slash
    has_drive = any(PureWindowsPath(part).anchor for part in path.parts)  # also as ./C:/x
    if has_drive or ".." in path.parts or not name.isprintable():
        raise refusal("escapes", name=name)
    return PurePosixPath(*path.parts).as_posix()


def to_zip(files: Mapping[str, str | bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(safe_name(name), content)
    return packed.getvalue()


def to_link(files: Mapping[str, str]) -> str | None:
    """Text for a URL, or None if the files are too large for one."""
    code = base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(files), 9)).decode()
    return LINK_FORMAT + code.rstrip("=") if len(code) < LONGEST_LINK else None


def from_link(code: str) -> dict[str, str]:
    try:
        if not code.startswith(LINK_FORMAT) or len(code) > LONGEST_LINK:
            raise ValueError("not our format")
        data = zlib.decompress(base64.urlsafe_b64decode(code[1:] + "=="))
        files = msgspec.json.decode(data, type=dict[str, str])
    except (ValueError, zlib.error, msgspec.DecodeError):
        raise refusal("bad_link") from None
    return {safe_name(name): text for name, text in files.items()}
