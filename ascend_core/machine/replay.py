"""Reads the sandbox's call log, and hands each call to the function that carries it out."""

from time import monotonic

from ascend_core.findings import Site, fatal
from ascend_core.isa.vocabulary import Array
from ascend_core.machine import copies
from ascend_core.machine.core import Core, Machine
from ascend_core.machine.decoding import Decoder
from ascend_core.machine.loops import Moment, go_round
from ascend_core.machine.rounds import FEWEST_WORDS, REPLAYED_ROUNDS, Rounds, find_rounds
from ascend_core.machine.sandbox import BlockedError

# The sandbox cannot interrupt Python, and one batch of large instructions can take many seconds.
# Calls that were logged before the time ran out get this long to show an earlier mistake.
GRACE_SECONDS = 1

LONGEST_RECORD = 255  # words
# How many words to replay before looking for a loop again. It grows while none is found.
LEAST_PATIENCE, MOST_PATIENCE = 64, 8192


class Replayer:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.sandbox = machine, machine.sandbox
        self.deadline = machine.sandbox.deadline + GRACE_SECONDS
        self._decoders: dict[str, Decoder] = {}  # by the kind of core
        self._patience, self._until_search = LEAST_PATIENCE, 0
        self._in_pairs = False

    def replay(self, core: Core) -> None:
        if core.place.unit not in self._decoders:
            self._decoders[core.place.unit] = Decoder(core)
        log = self.sandbox.take_log() if core.put_aside is None else core.put_aside
        core.put_aside = None
        while words := len(log):
            if words < FEWEST_WORDS:
                log = self._replay(core, log, words)
            elif self._until_search > 0:
                log = self._replay(core, log, self._until_search)
                self._until_search -= words - len(log)
            else:
                log = self._try_loop(core, log)
        self._check_length(self.sandbox.latest_site)

    def _replay(self, core: Core, log: Array, least: int) -> Array:
        """Carry out the calls that start in the first `least` words. Returns the rest."""
        decoded, site = self._decoders[core.place.unit], self.sandbox.latest_site
        words, start, stop = log[: least + LONGEST_RECORD].tolist(), 0, min(least, len(log))
        try:
            while start < stop:
                handler, call, length = decoded[words[start], words[start + 1]]
                site = call.site
                if length == 4:  # queue calls and flags: most of the log, and quick
                    handler(core, call, words[start + 2], words[start + 3])
                elif monotonic() > self.deadline:
                    raise fatal("limit", site, "run_time_limit", seconds=self.sandbox.seconds)
                else:
                    handler(core, call, *words[start + 2 : start + length])
                start += length
        except BlockedError:
            core.put_aside = log[start:]
            self._until_search -= start
            self._check_length(site)
            raise
        except (IndexError, KeyError, OverflowError, StopIteration, TypeError, ValueError) as cause:
            # The log lies in the kernel's own memory, where a stray pointer can reach it.
            raise fatal("crash", site, "crash_log") from cause
        self.sandbox.latest_site = site
        return log[start:]

    def _try_loop(self, core: Core, log: Array) -> Array:
        """If the log starts with a loop: replay two rounds, and repeat the second."""
        self._until_search, self._patience = self._patience, min(4 * self._patience, MOST_PATIENCE)
        if not (rounds := find_rounds(log, self._in_pairs)):
            return log
        before, first_round = Moment(core), log[: rounds.words].tolist()
        log = self._replay(core, log, rounds.words)
        if not self._is_repeatable(core, first_round, rounds):
            return log
        between, core.recording = Moment(core), []
        log = self._replay(core, log, rounds.words)
        # The last round is replayed too, for the calls that leave a result in a register.
        moments = before, between, Moment(core)
        done = go_round(core, moments, rounds.times - REPLAYED_ROUNDS, self.deadline)
        core.recording = None
        if done:
            self._until_search, self._patience = rounds.words, LEAST_PATIENCE
        else:  # a flag may remember an instruction for more than one round
            self._in_pairs = not self._in_pairs
        return log[done * rounds.words :]

    def _is_repeatable(self, core: Core, words: list[int], rounds: Rounds) -> bool:
        """Only a copy's address in global memory may change from round to round."""
        decoded, start, step = self._decoders[core.place.unit], 0, rounds.step.copy()
        while start + 1 < len(words):
            handler, _, length = decoded[words[start], words[start + 1]]
            if start + length > len(words) or handler not in decoded.repeatable:
                return False
            if handler in copies.HANDLERS.values():
                for address in (start + 2, start + 4):
                    step[address] *= words[address + 1] < 0  # the key of an on-chip buffer
            start += length
        return start == len(words) and not step.any()

    def _check_length(self, site: Site) -> None:
        most = self.machine.limits.instructions
        if len(self.machine.trace) > most:
            raise fatal("limit", site, "instruction_limit", most=most)
