"""Runs experiments for the app in other processes, and remembers what came of them.

A server is threaded and wasmtime's binding is not; and a slow kernel must not slow the pages.
"""

import pickle
import threading
from collections.abc import Callable, Generator, Hashable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import nan

import cachetools
from loky import cpu_count

from ascend_core.analysis.tuning import Trial, Untried
from ascend_core.course.experiment import Experiment, Settings
from ascend_core.course.trial import Outcome, time_experiment, try_experiment
from ascend_core.findings import Finding
from ascend_core.limits import MIB, Limits
from ascend_core.pool import NoAnswerError, Pool

APP_LIMITS = Limits(
    file_bytes=64 * MIB,
    compile_seconds=10,
    run_seconds=8,
    global_memory_bytes=256 * MIB,
    printed_bytes=64 * 1024,
    instructions=100_000,
)
CACHE_BYTES = 96 * MIB  # a class fills it in a minute or two, and from then on memory is flat
CACHED_TRIALS = 4000  # of about 1 KiB each
WORKERS = min(max(cpu_count(), 2), 8)
JOB_SECONDS = 30  # the limits above end a job well before this

# Three pools, so that neither a heat map nor somebody's endless loop holds up a lesson.
LESSONS = Pool(WORKERS, niceness=2, seconds=JOB_SECONDS)
ADVICE = Pool(WORKERS, niceness=10, seconds=JOB_SECONDS)
OWN_CODE = Pool(2 * WORKERS, niceness=10, seconds=JOB_SECONDS)


def _size(outcome: Outcome) -> int:
    """In memory, it takes about half as much again as when it is pickled."""
    return len(pickle.dumps(outcome, pickle.HIGHEST_PROTOCOL)) * 3 // 2


def _key(experiment: Experiment, settings: Settings) -> Hashable:
    return experiment.path, tuple(sorted(settings.items()))


def _check_in_time(findings: Iterable[Finding | None]) -> None:
    """A lesson's kernel runs out of time only on a busy machine, so that is not remembered."""
    if any(each and each.phrase.endswith("time_limit") for each in findings):
        raise NoAnswerError("lab.too_slow")


# With a condition, a class that asks for one setting at once waits for a single run.
@cachetools.cached(cachetools.LRUCache(CACHE_BYTES, _size), _key, condition=threading.Condition())
def simulate(experiment: Experiment, settings: Settings) -> Outcome:
    outcome = LESSONS.run(try_experiment, experiment, settings, APP_LIMITS)
    _check_in_time(outcome.findings)
    return outcome


@cachetools.cached(cachetools.LRUCache(CACHED_TRIALS), _key, condition=threading.Condition())
def _estimate(experiment: Experiment, settings: Settings) -> Trial:
    trial = ADVICE.run(time_experiment, experiment, settings, APP_LIMITS)
    _check_in_time([trial.error])
    return trial


def estimate(experiment: Experiment, settings: Settings, change: Settings) -> Trial:
    return _estimate(experiment, settings | change)._replace(settings=change)


def in_parallel(
    work: Callable[[Settings], Trial], changes: Sequence[Settings]
) -> Generator[Trial, None, None]:
    """A trial for each change, in order. Closing it drops those not yet begun."""

    def attempt(change: Settings) -> Trial:
        try:
            return work(change)
        except NoAnswerError:
            return Untried(change, nan)

    # Two at a time, so that other readers' runs get in between.
    threads = ThreadPoolExecutor(2)
    try:
        yield from threads.map(attempt, changes)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
