"""Worker processes that cannot hurt one another. Each has an executor to itself.

In one shared executor, a worker that died would fail everybody's jobs, and none could be stopped.
"""

import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, LifoQueue
from threading import BoundedSemaphore
from typing import TypeVar

import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor

IDLE_SECONDS = 3600
GLANCE_SECONDS = 0.1
GRACE_SECONDS = 1  # for a job that nobody wants any more; a new worker would cost about as much

Result = TypeVar("Result")


class NoAnswerError(Exception):
    """A job failed for a reason that may not hold next time. `phrase` says which."""

    def __init__(self, phrase: str) -> None:
        super().__init__(phrase)
        self.phrase = phrase


class Pool:
    def __init__(
        self, workers: int, niceness: int, seconds: float, most_waiting: int = 100
    ) -> None:
        """A job may wait for `seconds`, and then run for as long."""
        self.niceness, self.seconds = niceness, seconds
        self.places = BoundedSemaphore(workers + most_waiting)
        # Last in, first out: the worker that has just compiled a kernel gets its next run.
        self.idle: LifoQueue[ProcessPoolExecutor | None] = LifoQueue()
        for _ in range(workers):
            self.idle.put(None)  # started when it is first needed

    def run(
        self, job: Callable[..., Result], *arguments: object, glance: Callable[[], object] = tuple
    ) -> Result:
        """`glance` is called while waiting. If it raises, the job is given up."""
        if not self.places.acquire(blocking=False):
            raise NoAnswerError("lab.queue_full")
        try:
            for _attempt in range(2):  # a worker may have been killed for no fault of this job
                with suppress(BrokenProcessPool):
                    return self._run_on(self._take_worker(glance), job, arguments, glance)
            raise NoAnswerError("lab.worker_died")
        finally:
            self.places.release()

    def _take_worker(self, glance: Callable[[], object]) -> ProcessPoolExecutor:
        deadline = time.monotonic() + self.seconds
        while time.monotonic() < deadline:
            try:
                return self.idle.get(timeout=GLANCE_SECONDS) or self._start_worker()
            except Empty:
                glance()
        raise NoAnswerError("lab.queue_full")

    def _start_worker(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(
            max_workers=1,
            timeout=IDLE_SECONDS,
            initializer=_give_way,
            initargs=(self.niceness,),
            env={"OPENBLAS_NUM_THREADS": "1"},
        )

    def _run_on(
        self,
        worker: ProcessPoolExecutor,
        job: Callable[..., Result],
        arguments: tuple[object, ...],
        glance: Callable[[], object],
    ) -> Result:
        try:
            future: Future[Result] = worker.submit(job, *arguments)
        except BaseException:
            self._replace(worker)
            raise
        try:
            deadline = time.monotonic() + self.seconds
            while not wait([future], GLANCE_SECONDS).done:
                if time.monotonic() > deadline:
                    raise NoAnswerError("lab.too_slow")
                glance()
            return future.result()
        finally:
            has_ended = wait([future], GRACE_SECONDS).done
            if has_ended and not isinstance(future.exception(), BrokenProcessPool):
                self.idle.put(worker)
            else:
                self._replace(worker)

    def _replace(self, worker: ProcessPoolExecutor) -> None:
        worker.shutdown(wait=False, kill_workers=True)
        self.idle.put(None)


def _give_way(niceness: int) -> None:
    """The pages come first, and the lessons' kernels before a reader's own."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
