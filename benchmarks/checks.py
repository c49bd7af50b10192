"""What the checks add to a run, in CPU time: on common kernels, and on their worst cases."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from unittest.mock import patch

import numpy as np

import ascend_core as ac
from ascend_core.findings import Finding
from ascend_core.machine.pipes import Guard
from benchmarks.simulator import DEFINES, LAB

AWKWARD = b"""#include "kernel_operator.h"
using namespace AscendC;
__global__ __aicore__ void awkward(GM_ADDR x, GM_ADDR y, int tiles) {
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer((__gm__ float*)x);
    yGm.SetGlobalBuffer((__gm__ float*)y);
    LocalTensor<float> t(TPosition::VECCALC, 0, 2048);
    auto pause = [] { if (!TILING_KEY_IS(2)) PipeBarrier<PIPE_ALL>(); };
    for (int tile = GetBlockIdx(); tile < tiles; tile += GetBlockNum()) {
        bool isColumn = TILING_KEY_IS(1);
        uint32_t size = TILING_KEY_IS(0) ? 500 : 512, gap = isColumn ? 64 * (tiles - 1) : 0;
        uint16_t rows = isColumn ? 128 : 16;
        if (isColumn) size = 64;
        int at = tile * size / 4 * (isColumn ? 1 : rows);
        DataCopyPad(t, xGm[at], {rows, size, gap, 0, 0}, {});
        pause();
        Muls(t, t, 0.5f, 2048);
        Exp(t, t, 2048);
        pause();
        DataCopyPad(yGm[at], t, {rows, size, 0, gap, 0});
        if (TILING_KEY_IS(3)) SyncAll(); else pause();
    }
}"""
CASES = ("garbage in every row's padding", "128 strided rows", "a race on every tile", "SyncAll")


class Unchecked(Guard):
    def __init__(self, *_: object) -> None:
        pass

    def check_trace(self, _: object) -> None:
        pass

    def findings(self, *_: object) -> list[Finding]:
        return []


def cpu_seconds(launch: Callable[[], object]) -> float:
    start = time.process_time()
    with suppress(ac.KernelError):
        launch()
    return time.process_time() - start


def slowdown(launch: Callable[[], object]) -> str:
    """The best of five each, taken in turns so that a busy machine slows both alike."""
    checked, unchecked = [], []
    for _ in range(5):
        checked.append(cpu_seconds(launch))
        with patch("ascend_core.kernel.Inspector", Unchecked):
            unchecked.append(cpu_seconds(launch))
    return f"{min(checked) / min(unchecked):.2f} x"


def measure() -> Iterator[tuple[str, str]]:
    add = ac.load_kernel(LAB / "add.cpp", defines=DEFINES)
    for tiles in (200, 20_000):
        x, z = (np.ones(tiles * 1024, np.float16) for _ in "xz")
        launch = partial(add.launch, x, x.copy(), ac.output(z), x.size, 1024)
        yield f"Checks on Add, {tiles:,} tiles", slowdown(launch)

    gemm = ac.load_kernel(LAB / "gemm.cpp", defines=DEFINES)
    a, c = np.ones((1000, 1000), np.float16), np.ones((1000, 1000), np.float32)
    sizes = (1000, 1000, 1000, 128, 128, 64)
    launch = partial(gemm.launch, a, a.copy(), ac.output(c), *sizes, block_dim=8)
    yield "Checks on GEMM, 1000 x 1000 x 1000", slowdown(launch)

    awkward, tiles = ac.load_kernel({"awkward.cpp": AWKWARD}), 1920
    for key, case in enumerate(CASES):
        source, result = (np.ones(tiles * (2048 if key else 2000), np.float32) for _ in "xy")
        launch = partial(awkward.launch, source, ac.output(result), tiles, tiling_key=key)
        yield f"Checks with {case}", slowdown(partial(launch, block_dim=48))
