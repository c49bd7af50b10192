"""A loop whose rounds are repeated gives the same run as one replayed call by call."""

import random
from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import ascend_core as ac
from ascend_core.machine import replay
from tests.engine.kernels import LAB, Cases, mistakes, run_of

TILES, TILE = 100, 64
LOOP = f"for (int n = 0; n < {TILES}; n++)"
# A barrier on all pipes would end the batch of calls, since the scalar unit may then look.
PAUSE = " ".join(
    f"pass<HardEvent::{each}>();" for each in ("MTE2_V", "V_MTE3", "MTE3_MTE2", "MTE2_V")
)
IN, OUT = f"DataCopy(t, xGm[n * 64], 64); {PAUSE}", f"{PAUSE} DataCopy(yGm[n * 64], t, 64); {PAUSE}"
STEPS = [
    "DataCopy(t[a * 16], xGm[b + n * c], 32);",
    "DataCopy(t[a * 16], yGm[b + n * c], 32);",
    "DataCopyPad(t[a * 16], xGm[b + n * c], {2, 20, 6, 0, 0}, {});",
    "DataCopy(yGm[b + n * c], t[a * 16], 32);",
    "Muls(t[a * 16], t[a * 16], half(1.5), 32);",
    "Duplicate(t[a * 16], half(b), 32);",
    PAUSE,
    "PipeBarrier<PIPE_MTE2>();",
    *(
        f"{name}<HardEvent::{event}>(0);"
        for event in ("MTE2_V", "V_MTE3", "MTE3_MTE2", "S_MTE2")
        for name in ("SetFlag", "WaitFlag")
    ),
]
CASES = " ".join(f"case {number}: {code} break;" for number, code in enumerate(STEPS))
# For each loop: its code, whether rounds are repeated, and the kinds of its errors and warnings.
LOOPS = {
    "plain": (f"{LOOP} {{ {IN} Abs(t, t, 64); {OUT} }}", True, []),
    "backwards": (f"for (int n = {TILES}; n--;) {{ {IN} {OUT} }}", True, []),
    "high-level call": (f"{LOOP} {{ {IN} Sigmoid(u, t, 64); Abs(t, u, 64); {OUT} }}", True, []),
    "masked": (f"{LOOP} {{ {IN} Abs(t, t, 7, 1, {{1, 1, 8, 8}}); {OUT} }}", True, []),
    "running sum": (
        f"Duplicate(u, half(0), 64); {LOOP} {{ {IN} Add(u, u, t, 64); Abs(t, u, 64); {OUT} }}",
        True,
        [],
    ),
    "result in a register": (
        f"""{LOOP} {{ {IN} ReduceSum(u, t, u[64], 64); {OUT} }}
        yGm.SetValue(0, GetAccVal<half>());""",
        True,
        [],
    ),
    "atomic": (
        f"""{LOOP} {{ {IN} {OUT} }} SetAtomicAdd<half>(); {LOOP} {{ {IN} {OUT} }}""",
        True,
        [],
    ),
    "reads the round before": (
        f"""DataCopy(t, xGm, 64); {PAUSE} {LOOP} {{ Adds(t, t, half(1), 64); {OUT}
        DataCopy(t, yGm[n * 64], 64); {PAUSE} }}""",
        False,
        [],
    ),
    "a race": (f"{LOOP} {{ DataCopy(t, xGm[n * 64], 64); Abs(t, t, 64); {OUT} }}", True, ["race"]),
    "a late race": (
        f"""DataCopy(t, xGm, 64); {PAUSE} DataCopy(u, yGm[4000], 64);
        {LOOP} {{ DataCopy(yGm[n * 64], t, 64); pass<HardEvent::MTE3_V>(); }}""",
        True,
        ["race"],
    ),
    "off the end": (
        f"{LOOP} {{ DataCopy(t, xGm[n * 128], 64); {OUT} }}",
        True,
        ["global-overrun"],
    ),
    "off the start": (
        f"{LOOP} {{ DataCopy(t, xGm[4000 - n * 64], 64); {OUT} }}",
        True,
        ["global-overrun"],
    ),
    "late garbage": (
        f"""for (int n = 0; n < 50; n++) {{ {IN} {OUT} }}
        {LOOP} {{ DataCopy(t, yGm[n * 64], 64); {OUT} }}""",
        True,
        ["uninitialised"],
    ),
    "garbage in spare lanes": (
        f"{LOOP} {{ {IN} Exp(t, t, 128); {OUT} }}",
        True,
        ["precision"],
    ),
    "garbage that overflows": (
        f"""{LOOP} {{ {IN} DataCopyPad(u, xGm[n * 64 + 5], {{1, 4, 0, 0, 0}}, {{}}); {PAUSE}
        Exp(u, u, 16); {OUT} }}""",
        True,
        [],
    ),
    "garbage that is stored": (
        f"{LOOP} {{ {IN} Add(t, t, u, 16); {OUT} }}",
        False,
        ["uninitialised"],
    ),
    "late overflow": (f"{LOOP} {{ {IN} Exp(t, t, 64); {OUT} }}", True, ["precision"]),
    "a warning in each round": (
        f"{LOOP} {{ DataCopy(t, xGm[n * 64], 70); {OUT} }}",
        False,
        ["rounded-down"],
    ),
    "a changing scalar": (f"{LOOP} {{ Duplicate(t, half(n), 64); {OUT} }}", False, []),
    "a changing mask": (
        f"""{LOOP} {{ {IN} uint64_t mask[2] = {{(1ull << 40) + n, 0}};
        Abs(t, t, mask, 1, {{1, 1, 8, 8}}); {OUT} }}""",
        False,
        [],
    ),
    "a queue that fills": (
        f"""TQue<TPosition::VECIN, 6> queue; pipe.InitBuffer(queue, 1, 32);
        auto one = queue.AllocTensor<half>(); {LOOP} {{ {IN} queue.EnQue(one); }}""",
        False,
        ["queue-misuse"],
    ),
}
KERNEL = Cases(
    {name: code for name, (code, _, _) in LOOPS.items()}
    | {
        "random": f"""Duplicate(t, half(1), 128); {PAUSE} for (int n = 0; n < 80; n++)
        for (int* step = (int*)program; step[0] >= 0; step += 4) {{
            int a = step[1], b = step[2], c = step[3];
            switch (step[0]) {{ {CASES} }}
        }}"""
    },
    "GM_ADDR x, GM_ADDR y, GM_ADDR program",
    before="template <HardEvent event> void pass() { SetFlag<event>(1); WaitFlag<event>(1); }",
    first="""auto xGm = global<half>(x), yGm = global<half>(y);
    auto t = local<half>(128), u = local<half>(128);""",
)


def described(finding):
    return str(finding), finding.count, finding.rows


def both_ways(launch, monkeypatch):
    """The run, and whether it repeated rounds. `launch` returns a run and its output."""
    repeated, go_round = [], replay.go_round

    def listen(*arguments):
        repeated.append(go_round(*arguments))
        return repeated[-1]

    with monkeypatch.context() as patch:
        patch.setattr(replay, "go_round", listen)
        run, output = launch()
        patch.setattr(replay, "find_rounds", lambda *_: None)
        plain, expected = launch()

    assert output.tobytes() == expected.tobytes()
    assert list(map(described, run.findings)) == list(map(described, plain.findings))
    for table, wanted in ((run.columns, plain.columns), (run.accesses, plain.accesses)):
        for name, column in wanted.items():
            if column.dtype.kind == "f":  # a product of cycles rounds otherwise than their sum
                assert_allclose(table[name], column, 0, 1e-9, err_msg=name)
            else:
                assert_array_equal(table[name], column, name)
    return run, any(repeated)


def launcher(name, program=(), is_output=True, **settings):
    def launch():
        x = np.random.default_rng(0).uniform(-1, 1, TILES * TILE).astype(np.float16)
        x[[37 * TILE + 5, 80 * TILE]] = 20
        y, steps = np.zeros_like(x), np.array([*program, (-1,) * 4], np.int32)
        arguments = x, ac.output(y) if is_output else y, steps
        return run_of(KERNEL.launch, name, *arguments, accesses=True, **settings), y

    return launch


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_gives_the_same_run_either_way(name, monkeypatch):
    run, repeated = both_ways(launcher(name), monkeypatch)
    kinds = [each.kind for each in mistakes(run)]
    assert (repeated, kinds) == LOOPS[name][1:]


@pytest.mark.parametrize("values", [True, False])
@pytest.mark.parametrize("buffers", [1, 2, 3])
def test_the_add_of_the_lab_is_repeated_on_each_core(buffers, values, monkeypatch):
    kernel = ac.load_kernel(LAB / "add.cpp", defines={"DTYPE": "half", "BUFFER_NUM": buffers})
    x, y = np.random.default_rng(buffers).normal(size=(2, 64_007)).astype(np.float16)

    def launch():
        z = np.zeros_like(x)
        run = kernel.launch(x, y, ac.output(z), x.size, 64, block_dim=2, values=values)
        assert_array_equal(z, x + y if values else 0)
        return run, z

    assert both_ways(launch, monkeypatch)[1]


def random_round(dice):
    def access():
        step = dice.choice([0, 16, 32, 32, 50, 200, -32])
        return dice.randrange(8), dice.randrange(4), dice.randrange(1500, 1600), step

    steps = [access() for _ in range(dice.randint(2, 6))]
    for first in dice.sample(range(8, len(STEPS), 2), dice.randrange(4)):
        places = sorted(dice.randrange(len(steps) + 1) for _ in range(2))
        pair = (first + 1, first) if dice.random() < 0.8 else (first, first + 1)
        for place, step in zip(places[::-1], pair, strict=True):
            steps.insert(place, (step, 0, 0, 0))
    return steps


def test_random_loops_give_the_same_run_either_way(monkeypatch):
    seen = Counter()
    for seed in range(150):
        dice = random.Random(seed)
        launch = launcher("random", random_round(dice), seed % 3 == 0, block_dim=1 + seed % 2)
        run, repeated = both_ways(launch, monkeypatch)
        seen[repeated, run.finished] += 1
    assert len(seen) == 4
    assert seen[True, True] > 30
