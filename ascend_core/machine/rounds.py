"""Finds a loop in the call log: rounds of the same calls, with addresses that move evenly."""

from typing import NamedTuple

import numpy as np

from ascend_core.isa.vocabulary import Array
from ascend_core.machine.memory import GLOBAL_BASE

REPLAYED_ROUNDS = 3  # the first two and the last: see replay.py
FEWEST_WORDS = 1000  # in the others. Below this, repeating them would cost more than it saves.
MOST_CANDIDATES = 16


class Rounds(NamedTuple):
    times: int
    step: Array  # what each word gains from one round to the next

    @property
    def words(self) -> int:
        return len(self.step)


def find_rounds(log: Array, in_pairs: bool) -> Rounds | None:
    """The shortest round that starts with the log's first call, and comes often enough."""
    ahead = log[: len(log) // (REPLAYED_ROUNDS + 1) // (1 + in_pairs) + 2]
    same_call = np.flatnonzero((ahead[:-1] == log[0]) & (ahead[1:] == log[1]))
    for words in (same_call[1 : 1 + MOST_CANDIDATES] * (1 + in_pairs)).tolist():
        first, second = log[:words], log[words : 2 * words]
        if ((first == second) | (first >= GLOBAL_BASE)).all():
            steps = np.diff(log[: len(log) // words * words].reshape(-1, words), axis=0)
            times = 1 + int(np.append((steps != steps[0]).any(axis=1), True).argmax())
            if (times - REPLAYED_ROUNDS) * words >= FEWEST_WORDS:
                return Rounds(times, steps[0])
    return None
