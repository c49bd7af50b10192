"""Gathers a user's files. The compiler is shown these and nothing else of the user's."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from pathlib import Path

from charset_normalizer import from_bytes

from ascend_core.findings import Site, fatal
from ascend_core.limits import DEFAULT_LIMITS, KIB, MIB, Limits

Files = Mapping[str, bytes]  # by relative name, with / between folders
Source = str | os.PathLike[str] | Files  # a file, a folder, or files in memory
Pairs = tuple[tuple[str, str], ...]  # a dictionary that a cache can use as its key
Finder = Callable[[str, str], str | None]  # a file, and what it includes: which file is that?

UNIT_SUFFIXES = (".asc", ".c", ".cc", ".cpp", ".cxx")  # compiled, rather than included
SOURCE_SUFFIXES = (*UNIT_SUFFIXES, ".h", ".hh", ".hpp", ".inc", ".inl")
DATA_SUFFIXES = (".bin", ".csv", ".dat", ".json", ".npy", ".toml", ".txt")

MOST_INCLUDES = 500  # different ones in one file; any more are not found

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n\0]+)[">]', re.MULTILINE)
_NOTEBOOK_LINE = re.compile(r"\A(\s*)%%writefile\b.*")
_SKIPPED = re.compile(r"\..*|build([-_].*)?|cmake-build-.*|CMakeFiles|__MACOSX|__pycache__|venv")
_UNSAFE_NAME = re.compile(r'(^|/)\.{0,2}(/|$)|[\0-\x1f\\:"\ud800-\udfff]|[^/]{200}|.{400}')


def is_wanted(name: str) -> bool:
    """Whether a file is source or data, and is neither hidden nor part of a build."""
    return name.endswith((*SOURCE_SUFFIXES, *DATA_SUFFIXES)) and not is_clutter(name)


def is_clutter(name: str) -> bool:
    *folders, last = name.split("/")
    return last.startswith((".", "CMake")) or any(map(_SKIPPED.fullmatch, folders))


def read_folder(path: str | os.PathLike[str], limits: Limits = DEFAULT_LIMITS) -> Files:
    """The wanted files in a folder and below. Links are not followed."""
    found: dict[str, Path] = {}
    for count, entry in enumerate(_walk(Path(path))):
        name = Path(entry).relative_to(path).as_posix()
        if entry.is_file(follow_symlinks=False) and is_wanted(name):
            found[name] = Path(entry)
        # Files of other kinds take time to pass over, so they have a wider limit of their own.
        if len(found) > limits.files or count > 20 * limits.files:
            raise fatal("limit", Site(name, 1), "files_limit", most=limits.files)
    check_sizes({name: file.stat().st_size for name, file in found.items()}, limits)
    return {name: found[name].read_bytes() for name in sorted(found)}


def _walk(top: Path) -> Iterator[os.DirEntry[str]]:
    folders = [top]
    while folders:
        with os.scandir(folders.pop()) as entries:
            for entry in entries:
                yield entry
                if entry.is_dir(follow_symlinks=False) and not _SKIPPED.fullmatch(entry.name):
                    folders.append(Path(entry))


def check_sizes(sizes: Mapping[str, int], limits: Limits) -> None:
    source = everything = 0
    for count, (name, size) in enumerate(sizes.items()):
        source += size if name.endswith(SOURCE_SUFFIXES) else 0
        everything += size
        if count == limits.files:
            raise fatal("limit", Site(name, 1), "files_limit", most=limits.files)
        if source > limits.source_bytes:
            raise fatal("limit", Site(name, 1), "source_limit", kib=limits.source_bytes // KIB)
        if everything > limits.file_bytes:
            raise fatal("limit", Site(name, 1), "file_bytes_limit", mib=limits.file_bytes // MIB)


def open_source(source: Source, limits: Limits) -> tuple[Files, str | None]:
    """The files, and the main one's name if `source` is a single file."""
    if isinstance(source, Mapping):
        check_sizes({name: len(data) for name, data in source.items()}, limits)
        if bad := next(filter(_UNSAFE_NAME.search, source), None):
            raise fatal("compile", Site(ascii(bad)[1:-1][:80], 1), "file_name")
        return {name: data for name, data in source.items() if not is_clutter(name)}, None
    path = Path(source)
    if path.is_dir():
        return read_folder(path, limits), None

    folder, files = path.parent.resolve(), {}

    def read(name: str) -> bytes:
        with (folder / name).open("rb") as file:
            files[name] = file.read(limits.source_bytes + 1)
        return files[name]

    def find(name: str, included: str) -> str | None:
        return next(filter(partial(_is_source_within, folder), _places(name, included)), None)

    _gather(path.name, read, find, limits)
    return files, path.name


def _is_source_within(folder: Path, name: str) -> bool:
    if _UNSAFE_NAME.search(name) or not name.endswith(SOURCE_SUFFIXES):
        return False
    try:
        return (folder / name).is_file() and (folder / name).resolve().is_relative_to(folder)
    except OSError:  # a name that this system cannot have; the compiler will say "not found"
        return False


def with_headers(files: Files, main: str, limits: Limits) -> dict[str, str]:
    """The text of `main`, and then of each source file that it includes."""
    return _gather(main, files.__getitem__, finder_for(tuple(files)), limits)


def folders_of(names: Iterable[str]) -> list[str]:
    """Where an #include is looked for, as no build file is read: everywhere, from the top down."""
    folders = {"/".join(name.split("/")[:n]) for name in names for n in range(name.count("/") + 1)}
    return sorted(folders)


def _places(name: str, included: str) -> list[str]:
    return [
        posixpath.normpath(posixpath.join(top, included)) for top in (posixpath.dirname(name), "")
    ]


@lru_cache(maxsize=8)
def finder_for(names: tuple[str, ...]) -> Finder:
    sources = {name for name in names if name.endswith(SOURCE_SUFFIXES)}
    by_ending = {
        name.split("/", skipped)[-1]: name
        for name in sorted(sources, reverse=True)
        for skipped in range(name.count("/") + 1)
    }

    def find(name: str, included: str) -> str | None:
        beside, at_top = _places(name, included)
        return (
            beside if beside in sources else at_top if at_top in sources else by_ending.get(at_top)
        )

    return find


@lru_cache(maxsize=256)
def includes_of(text: str) -> list[str]:
    return list(dict.fromkeys(INCLUDE.findall(text)))[:MOST_INCLUDES]


def _gather(
    main: str, read: Callable[[str], bytes], find: Finder, limits: Limits
) -> dict[str, str]:
    sources: dict[str, str] = {}
    room = limits.source_bytes
    names = [main]
    for name in names:  # grows as includes are found
        data = read(name)
        room -= len(data)
        if room < 0:
            raise fatal("limit", Site(name, 1), "source_limit", kib=limits.source_bytes // KIB)
        sources[name] = decode(name, data)
        headers = dict.fromkeys(find(name, included) for included in includes_of(sources[name]))
        names += [header for header in headers if header and header not in names]
    return sources


@lru_cache(maxsize=64)
def decode(name: str, data: bytes) -> str:
    """A file's text, however it was saved. Each line keeps its number."""
    if data.isascii() and b"\0" not in data:  # the usual case, and far quicker
        match: object = data.decode()
    else:
        match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "gb18030"], threshold=9).best()
    if match is None:
        raise fatal("compile", Site(name, 1), "not_text")
    return _NOTEBOOK_LINE.sub(r"\1", re.sub(r"\r\n?", "\n", str(match)))
