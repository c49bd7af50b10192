"""Runs clang and the linker in a scratch folder, with limits and with no view of other files."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
import ziglang

from ascend_core.compiler.dialect import standard_cpp
from ascend_core.compiler.headers import generated_headers
from ascend_core.compiler.sources import Pairs, folders_of
from ascend_core.findings import Site, fatal
from ascend_core.limits import MIB, Limits

ZIG_FOLDER = Path(ziglang.__file__).parent
ZIG = ZIG_FOLDER / ("zig.exe" if sys.platform == "win32" else "zig")
HOST_HEADERS = Path(__file__).parents[1] / "host" / "include"
SOURCE_FOLDER = "src"  # within the scratch folder, and so in every path that clang reports
LARGEST_OUTPUT_BYTES = 16 * MIB
STACK_BYTES = 1 * MIB

_SYSTEM_HEADERS = (
    "libcxx/include",
    "include",
    "libc/include/wasm-wasi-musl",
    "libc/include/generic-musl",
)
# `zig c++` would set these up, but it also keeps a cache that grows without bound.
_LIBCXX_SETTINGS = {
    "ABI_VERSION": "1",
    "ABI_NAMESPACE": "__1",
    "HAS_THREADS": "0",
    "HAS_MUSL_LIBC": "1",
    "PSTL_BACKEND_SERIAL": "1",
    "HARDENING_MODE": "_LIBCPP_HARDENING_MODE_NONE",
    "ASSERTION_SEMANTIC_DEFAULT": "_LIBCPP_ASSERTION_SEMANTIC_IGNORE",
    "HAS_MONOTONIC_CLOCK": "1",
    "HAS_RANDOM_DEVICE": "1",
    # std::string then comes whole from its header, and not from a library.
    "__STRING_EXTERN_TEMPLATE_LISTS_H": "1",
    "STRING_V1_EXTERN_TEMPLATE_LIST(...)": "",
}
_CLANG_FLAGS = (
    "-x c++ -std=c++17 --target=wasm32-wasip1 -nostdinc -O1 -Wno-everything",
    "-fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-math-errno -fno-strict-aliasing",
    "-Xclang -fnative-half-type -Xclang -fnative-half-arguments-and-returns",
    "-fno-finite-loops",  # an endless loop must run, and be stopped, rather than vanish
    "-fsanitize=integer-divide-by-zero,return,array-bounds,null -fno-sanitize-recover=all",
    "-gline-tables-only -fdebug-compilation-dir=.",  # gives a trap its line
    "-D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_MMAN -D_WASI_EMULATED_PROCESS_CLOCKS",  # only headers
    "-Wno-missing-template-arg-list-after-template-kw",  # the vendor's older clang allows it
    "-fno-gnu-inline-asm",  # .incbin would read any file
    "-fno-crash-diagnostics -fno-caret-diagnostics -fno-color-diagnostics -ferror-limit=10",
)
# Not for host code, where {uint64_t} narrows to a size_t of 32 bits only here.
_KERNEL_FLAGS = ("-Werror=c++11-narrowing",)
# try and catch compile, but a throw ends the run. The standard library is told of no exceptions.
_HOST_FLAGS = (
    "-DASC_HOST -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES",
    "-fexceptions -fignore-exceptions -U__cpp_exceptions",
    "-Werror=shift-count-overflow",  # 1UL << 32 means something on Linux, and nothing here
)
# A kernel is compiled in two steps, so that scalars.py can read what comes between them.
_TO_IR = ("-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes")
_FROM_IR = ("--target=wasm32-wasip1", "-O1", "-Wno-everything", "-fno-crash-diagnostics", "-c")
_EXPORTS = ("asc_launch", "asc_shared", "__global_base", "__data_end", "__stack_pointer")
# For a kernel whose cores wait for each other: see include/asc/watch.h.
_WATCH_FLAGS = (
    "-DASC_WATCHED",
    "-fsanitize-coverage=func,trace-loads,trace-stores",
    "-fno-builtin",
)


class SourceUnit(NamedTuple):
    """A file to compile."""

    sources: Pairs  # (name, text): the file itself, and then its headers
    defines: Pairs = ()
    prelude: str = ""  # our own code, which goes ahead of the user's
    is_host: bool = False  # it is to run as host code, and so may launch kernels


class Toolchain:
    """One source file's scratch folder, and the tools that work in it."""

    def __init__(self, folder: Path, unit: SourceUnit, limits: Limits) -> None:
        self.folder = folder.resolve()
        self.limits = limits
        self.main = unit.sources[0][0]
        self.has_kernel = any("__global__" in text for _, text in unit.sources)
        self.kernel_code = ""  # as LLVM IR, once it is compiled
        self.deadline = time.monotonic() + limits.compile_seconds

        for name, text in unit.sources:
            try:
                self._write(f"{SOURCE_FOLDER}/{name}", standard_cpp(text, unit.is_host))
            except OSError:
                raise fatal("compile", Site(name, 1), "file_name") from None
        for name, text in generated_headers(unit.sources, unit.defines).items():
            self._write(f"generated/{name}", text)
        self._write("generated/prelude.h", unit.prelude)

        ours = [Path(__file__).with_name("include"), HOST_HEADERS, self.folder / "generated"]
        headers = [*ours, *(ZIG_FOLDER / "lib" / name for name in _SYSTEM_HEADERS)]
        self._show_only([self.folder / SOURCE_FOLDER, *headers])
        settings = {f"_LIBCPP_{name}": value for name, value in _LIBCXX_SETTINGS.items()}
        self.clang = [
            "clang",
            *" ".join((*_CLANG_FLAGS, *(_HOST_FLAGS if unit.is_host else _KERNEL_FLAGS))).split(),
            *("-ivfsoverlay", "visible.json", "-I", SOURCE_FOLDER),
            *(f"-iquote{SOURCE_FOLDER}/{name}" for name in folders_of(dict(unit.sources)) if name),
            *(f"-isystem{path}" for path in headers),
            *(f"-D{name}={value}" for name, value in (*settings.items(), *unit.defines)),
            *("-include", "generated/prelude.h"),
        ]

    def preprocess(self) -> tuple[str | None, str]:
        """The main file with its macros expanded, or None; and what clang said."""
        made, said = self._run([*self.clang, "-E", f"{SOURCE_FOLDER}/{self.main}"])
        return None if made is None else made.decode(errors="replace"), said

    def compile(self, is_watched: bool = False, launcher: str = "") -> tuple[bytes | None, str]:
        """An object file, or None; and what clang said. `launcher` follows the user's code."""
        files = [f"{SOURCE_FOLDER}/{self.main}"]
        if launcher:
            files = ["-include", *files, f"{SOURCE_FOLDER}/.launcher"]
            self._write(files[-1], launcher)
        watch = _WATCH_FLAGS if is_watched else ()
        if not self.has_kernel:
            return self._run([*self.clang, *watch, "-c", *files])
        code, said = self._run([*self.clang, *watch, *_TO_IR, *files])
        if code is None:
            return None, said
        self.kernel_code = code.decode(errors="replace")
        self._write("kernel.ll", self.kernel_code)
        return self._run(["clang", *_FROM_IR, *watch, "kernel.ll"])

    def link(
        self, objects: Sequence[bytes], exports: Sequence[str], stack_bytes: int = STACK_BYTES
    ) -> tuple[bytes | None, str]:
        """A WebAssembly module, or None; and what the linker said."""
        names = [f"{number}.o" for number in range(len(objects))]
        for name, data in zip(names, objects, strict=True):
            (self.folder / name).write_bytes(data)
        kept = [f"--export={name}" for name in (*_EXPORTS, *exports)]
        stack = ["--stack-first", "-z", f"stack-size={stack_bytes}"]
        return self._run(["wasm-ld", "--no-entry", "--error-limit=0", *kept, *stack, *names])

    def _write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")

    def _show_only(self, folders: Sequence[Path]) -> None:
        """Replace clang's file system, for #include, #embed and __has_include alike."""
        roots = [
            {"name": str(path), "type": "directory-remap", "external-contents": str(path)}
            for path in folders
        ]
        overlay = {"version": 0, "redirecting-with": "redirect-only", "use-external-names": False}
        self._write("visible.json", json.dumps({**overlay, "roots": roots}, ensure_ascii=False))

    def _run(self, arguments: Sequence[str]) -> tuple[bytes | None, str]:
        output, messages = self.folder / "output", self.folder / "messages"
        command = [str(ZIG), *arguments, "-o", output.name]
        with (
            messages.open("wb") as sink,
            subprocess.Popen(
                command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink
            ) as process,
        ):
            try:
                while process.poll() is None:
                    self._check_limits(process.pid)
                    time.sleep(0.003)
            finally:
                process.kill()
        self._check_limits(None)
        said = messages.read_text(encoding="utf-8", errors="replace")
        return (output.read_bytes() if process.returncode == 0 else None), said

    def _check_limits(self, pid: int | None) -> None:
        site, limits = Site(self.main, 1), self.limits
        if time.monotonic() > self.deadline:
            raise fatal("limit", site, "compile_time_limit", seconds=limits.compile_seconds)
        with suppress(psutil.Error, OSError):  # the tool may end, or delete a file, while we look
            if pid and psutil.Process(pid).memory_info().rss > limits.compile_memory_bytes:
                mib = limits.compile_memory_bytes // MIB
                raise fatal("limit", site, "compile_memory_limit", mib=mib)
            if any(path.stat().st_size > LARGEST_OUTPUT_BYTES for path in self.folder.iterdir()):
                raise fatal("limit", site, "compile_output_limit", mib=LARGEST_OUTPUT_BYTES // MIB)


@contextmanager
def open_toolchain(unit: SourceUnit, limits: Limits) -> Iterator[Toolchain]:
    # Windows may still hold the files of a tool that has just been stopped.
    with TemporaryDirectory(prefix="ascend-lab-", ignore_cleanup_errors=True) as folder:
        yield Toolchain(Path(folder), unit, limits)
