"""The library, with values, checks and timing on."""

import json
import os
import shlex
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import psutil
from loky import ProcessPoolExecutor

import ascend_core as ac
from ascend_core.course.experiment import load_experiment
from ascend_core.course.trial import try_experiment
from ascend_core.isa.vocabulary import DTYPES

LAB = Path(__file__).parents[1] / "lessons" / "lab"
DEFINES = {"DTYPE": "half", "BUFFER_NUM": 2}


def median_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def add_seconds(dtype: str, length: int, tile: int, cores: int) -> float:
    kernel = ac.load_kernel(LAB / "add.cpp", defines=DEFINES | {"DTYPE": dtype})
    values = np.random.default_rng(0).normal(size=(2, 1_000_003)).astype(DTYPES[dtype])
    x, y, z = (
        np.resize(values[0], length),
        np.resize(values[1], length),
        np.empty(length, values.dtype),
    )
    repeats = 5 if length > 10**7 else 25  # a short run is the more easily disturbed
    return median_seconds(
        lambda: kernel.launch(x, y, ac.output(z), length, tile, block_dim=cores), repeats
    )


def add_seconds_call_by_call(dtype: str, length: int, tile: int, cores: int) -> float:
    """As for a kernel whose rounds differ, or which reads a value in each."""
    with patch("ascend_core.machine.replay.find_rounds", lambda *_: None):
        return add_seconds(dtype, length, tile, cores)


def alone(work: Callable[..., float], *arguments: object) -> tuple[float, int]:
    """The seconds that `work` reports, and its peak memory in MiB, in a process of its own."""
    with ProcessPoolExecutor(1) as executor:
        process = psutil.Process(executor.submit(os.getpid).result())
        job, peak = executor.submit(work, *arguments), 0
        while not wait([job], 0.01).done:
            peak = max(peak, process.memory_info().rss)
        return job.result(), peak >> 20


def peer_rate(command: str) -> float:
    """The best rate of another simulator's tiled Add, over three sizes.

    The command takes the elements, the tile and 0, and prints JSON with `tiles_per_s`.
    """
    runs = (
        subprocess.check_output(
            [*shlex.split(command), str(tiles * tile), str(tile), "0"], stderr=subprocess.DEVNULL
        )
        for tiles, tile in ((16, 1024), (128, 256), (128, 1024))
    )
    return max(float(json.loads(printed)["tiles_per_s"]) for printed in runs)


def edit_seconds() -> float:
    with TemporaryDirectory() as folder:
        source = Path(shutil.copytree(LAB, folder, dirs_exist_ok=True)) / "add.cpp"
        x, y, z = (np.ones(131_072, np.float16) for _ in "xyz")

        def edit_and_run() -> None:
            source.write_text(source.read_text(encoding="utf-8") + "// edited\n", encoding="utf-8")
            kernel = ac.load_kernel(source, defines=DEFINES)
            kernel.launch(x, y, ac.output(z), x.size, 4096, block_dim=4)

        return median_seconds(edit_and_run)


def project_seconds() -> tuple[float, ...]:
    """In a new process, with nothing compiled; after an edit to both halves; for another shape."""
    files, times = dict(ac.read_folder(LAB.parents[1] / "examples" / "operator")), []
    for edit, length in ((b"", 16_384), (b"// edited", 16_384), (b"// edited", 7 * 83)):
        start = time.perf_counter()
        operator = ac.load_operator({name: data + edit for name, data in files.items()})
        operator.run(np.ones(length, np.float32))
        times.append(time.perf_counter() - start)
    return tuple(times)


def gemm_seconds(name: str, side: int) -> float:
    experiment = load_experiment(LAB / f"{name}.toml")
    settings = experiment.settings(dict.fromkeys("mnk", side))
    return median_seconds(lambda: try_experiment(experiment, settings), 3)


def measure() -> Iterator[tuple[str, str]]:
    yield "Source edit to result", f"{edit_seconds():.2f} s"
    with ProcessPoolExecutor(1) as executor:
        figures = "; ".join(f"{each:.2f} s" for each in executor.submit(project_seconds).result())
    yield "Operator project: first run; after an edit; another shape", figures
    peer = peer_rate(os.environ["PEER"]) if "PEER" in os.environ else None
    if peer:
        yield "The peer's best, on floats", f"{peer:,.0f} tiles/s"
    for how, work, dtype, counts in (
        ("", add_seconds, "float", (200, 2_000, 20_000)),
        ("", add_seconds, "half", (200, 2_000, 20_000)),
        (", call by call", add_seconds_call_by_call, "float", (2_000,)),
    ):
        for tiles in counts:
            seconds, mib = alone(work, dtype, tiles * 1024, 1024, 1)
            ahead = f", {tiles / seconds / peer:.0f} x the peer" if peer else ""
            label = f"Add, {tiles:,} tiles of 1,024 {dtype}{how}"
            yield label, f"{tiles / seconds:,.0f} tiles/s, {mib} MiB{ahead}"
    for label, *job in (
        ("Add, 8192 x 8192 halves on 48 cores", add_seconds, "half", 8192**2, 16384, 48),
        ("GEMM on the Cube, 1024 x 1024 x 1024", gemm_seconds, "gemm", 1024),
        ("GEMM by scalar loops, 64 x 64 x 64", gemm_seconds, "gemm_scalar", 64),
    ):
        yield label, "{:.2f} s, {} MiB".format(*alone(*job))  # type: ignore[arg-type]
