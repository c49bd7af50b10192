"""A program's scratch folder. It exists only in memory, so no path leads to a real file."""

import posixpath
import re
from dataclasses import dataclass
from itertools import count

from ascend_core.compiler.sources import Files
from ascend_core.findings import Site, fatal, warning
from ascend_core.host.process import Handler, Process
from ascend_core.limits import MIB

FAILED, IS_FOLDER = -1, -2
STDOUT, STDERR = 1, 2


@dataclass
class _OpenFile:
    data: bytearray
    can_write: bool
    appends: bool
    position: int


def _name(path: str) -> str:
    """Programs expect to run in their folder or in its build/, so ../input/x is input/x too."""
    return re.sub(r"^(\.\./|/)+", "", posixpath.normpath(path.replace("\\", "/")) + "/")[:-1]


class Folder:
    def __init__(self, process: Process, given: Files) -> None:
        self.process = process
        self.given = {_name(name): data for name, data in given.items()}
        self.written: dict[str, bytearray] = {}
        self._written_bytes = 0
        self._open: dict[int, _OpenFile] = {}
        self._numbers = count(STDERR + 1)

    def handlers(self) -> dict[str, Handler]:
        names = ("open", "close", "read", "write", "seek", "size", "remove")
        return {name: getattr(self, name) for name in names}

    def open(
        self, site: Site, path: str, writes: int, creates: int, empties: int, appends: int
    ) -> int:
        name, most = _name(path), self.process.limits.files
        if not creates and self.size(site, path) < 0:
            return FAILED
        if len(self._open) >= most or (name not in self.written and len(self.written) >= most):
            raise fatal("limit", site, "written_files_limit", most=most)
        data = self.written.get(name)
        if data is None:
            data = bytearray(b"" if empties else self.given.get(name, b""))
        self._count(site, 0 if name in self.written else len(data))
        if writes:
            self.written[name] = data
        if empties:
            self._count(site, -len(data))
            data.clear()
        number = next(self._numbers)
        position = len(data) if appends else 0
        self._open[number] = _OpenFile(data, bool(writes), bool(appends), position)
        return number

    def close(self, site: Site, number: int) -> int:
        file = self._open.pop(number, None)
        if file:
            self._release(site, file.data)
        return 0 if file else FAILED

    def read(self, site: Site, number: int, address: int, size: int) -> int:
        if not (file := self._open.get(number)):
            return FAILED
        data = bytes(file.data[file.position : file.position + size])
        self.process.store(address, data)
        file.position += len(data)
        return len(data)

    def write(self, site: Site, number: int, address: int, size: int) -> int:
        return self.write_bytes(site, number, self.process.view(address, size).tobytes())

    def write_bytes(self, site: Site, number: int, data: bytes) -> int:
        if number in (STDOUT, STDERR):
            self.process.print(data)
            return len(data)
        if not (file := self._open.get(number)) or not file.can_write:
            return FAILED
        if file.appends:
            file.position = len(file.data)
        end = file.position + len(data)
        self._count(site, max(end - len(file.data), 0))
        file.data += bytes(max(file.position - len(file.data), 0))
        file.data[file.position : end] = data
        file.position = end
        return len(data)

    def seek(self, site: Site, number: int, offset: int, whence: int) -> int:
        file = self._open.get(number)
        if not file or (position := offset + (0, file.position, len(file.data))[whence]) < 0:
            return FAILED
        file.position = position
        return position

    def size(self, site: Site, path: str) -> int:
        name = _name(path)
        for files in (self.written, self.given):
            if name in files:
                return len(files[name])
        if "." not in posixpath.basename(name).strip("."):
            return IS_FOLDER  # every folder exists
        self.process.report.add(warning("bad-argument", site, "missing_file", tensor=name[:200]))
        return FAILED

    def remove(self, site: Site, path: str) -> int:
        written, given = self.written.pop(_name(path), None), self.given.pop(_name(path), None)
        if written is not None:
            self._release(site, written)
        return FAILED if written is None and given is None else 0

    def _release(self, site: Site, data: bytearray) -> None:
        """A file's bytes count for as long as it has a name or is open."""
        held = (*self.written.values(), *(file.data for file in self._open.values()))
        if not any(data is each for each in held):
            self._count(site, -len(data))

    def _count(self, site: Site, more: int) -> None:
        """Keeps track of the bytes that are held for the program: files written, and files open."""
        self._written_bytes += more
        if self._written_bytes > self.process.limits.file_bytes:
            mib = self.process.limits.file_bytes // MIB
            raise fatal("limit", site, "file_bytes_limit", mib=mib)
