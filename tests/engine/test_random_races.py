"""The race checker against a plain one, on random small programs."""

import random
from collections import Counter
from contextlib import suppress

import numpy as np
import pytest

import ascend_core as ac
from ascend_core.checks import conflicts, races, shortcuts
from ascend_core.checks.order import Order
from ascend_core.findings import Site
from ascend_core.machine.table import Table
from ascend_core.machine.trace import Call, Instruction, Place
from tests.engine.programs import Graph, arguments, interpreter, random_programs


def pairs_found(kernel, programs, monkeypatch):
    """The pairs of steps that race for bytes, and for cache lines; and the run's findings."""
    found, racing_pairs = [], races.racing_pairs

    def listen(table, touches):
        counts, keys = Counter(), {}
        for index, each in enumerate(table.trace):
            if each.reads or each.writes:
                lane = (each.place.block, each.call.pipe)
                keys[index] = (*lane, counts[lane])
                counts[lane] += 1
        results = racing_pairs(table, touches)
        for earlier, later, _ in results:
            indices = zip(touches.instruction[earlier], touches.instruction[later], strict=True)
            found.append({frozenset((keys[a], keys[b])) for a, b in indices})
        return results

    with monkeypatch.context() as patch, suppress(ac.KernelError):
        patch.setattr(races, "racing_pairs", listen)
        kernel.launch(*arguments(programs), block_dim=len(programs))
    return found


@pytest.mark.parametrize(("as_if_large", "seeds"), [(False, range(300)), (True, range(300, 500))])
def test_it_agrees_with_the_plain_checker(as_if_large, seeds, monkeypatch):
    if as_if_large:
        monkeypatch.setattr(conflicts, "MOST_AT_ONCE", 1)
        monkeypatch.setattr(shortcuts, "MANY", 0)
    kernel, verdicts = interpreter(), Counter()
    for seed in seeds:
        programs = random_programs(seed)
        found = pairs_found(kernel, programs, monkeypatch)
        for pairs, real in zip(found, Graph(programs).races(), strict=True):
            # It lists only neighbours in time, but misses no byte that is raced for.
            assert pairs <= real.keys(), seed
            assert set().union(*map(real.get, pairs)) == set().union(*real.values()), seed
        verdicts[bool(found[0])] += 1
    assert min(verdicts[True], verdicts[False]) > len(seeds) / 4


@pytest.mark.parametrize("seed", range(20))
def test_order_follows_chains_of_waits_through_several_cores(seed):
    """Mixed kernels signal to a few cores, not to all. Here any instruction may wait for any."""
    dice, places = random.Random(seed), [Place(n, n, "") for n in range(4)]
    trace, over = [], []  # for each instruction, the indices of those that are over when it starts

    def lane_up_to(last):
        lane, so_far = (last.place, last.call.pipe), trace[: last.index + 1]
        return {each.index for each in so_far if (each.place, each.call.pipe) == lane}

    for index in range(80):
        call = Call("", Site("", 1), dice.choice(["MTE2", "MTE3"]) if index else "S")
        waited = dice.sample(trace, min(index, dice.choice([0, 0, 1, 2])))
        waits = tuple((each, call) for each in waited)
        trace.append(Instruction(call, place=dice.choice(places), index=index, waits=waits))
        known = set().union(*map(lane_up_to, waited))
        over.append(known.union(*(over[n] for n in (known | lane_up_to(trace[-1])) - {index})))

    earlier, later = np.triu_indices(len(trace), 1)
    expected = [first in over[second] for first, second in zip(earlier, later, strict=True)]
    assert Order(Table(trace)).ends_before(earlier, later).tolist() == expected
