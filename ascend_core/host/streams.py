"""ACL's streams and events.

Work on a stream is done at once. What is remembered is that the host has not waited for it yet.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import numpy as np

from ascend_core.findings import Site, error, fatal
from ascend_core.host.process import TOP_ADDRESS, Handler, Process


@dataclass(eq=False)
class Task:
    """A launch that the host has not waited for."""

    site: Site
    streams: set[int]  # its own, and those that wait for it by an event
    changed: list[range]  # addresses
    printed: bytes


class Streams:
    def __init__(self, process: Process) -> None:
        self.process = process
        self.tasks: list[Task] = []
        self.handles = count(TOP_ADDRESS + 16, 16)
        self._live = {0}  # the default stream
        self._events: dict[int, tuple[int, list[Task]]] = {}  # launches so far; what it waits for
        self._has_device = False

    def handlers(self) -> dict[str, Handler]:
        creating = ("aclrtCreateEvent", "aclrtCreateEventWithFlag", "aclrtCreateEventExWithFlag")
        waiting = ("aclrtSynchronizeStream", "aclrtSynchronizeStreamWithTimeout")
        return {
            "aclrtSetDevice": self._set_device,
            "aclrtCreateContext": self._create_context,
            "aclrtCreateStream": self._create_stream,
            "aclrtDestroyStream": self._destroy_stream,
            **dict.fromkeys(waiting, self._wait_for_stream),
            "aclrtSynchronizeDevice": lambda site: self.finish(),
            **dict.fromkeys(creating, self._new_handle),
            "aclrtRecordEvent": self._record_event,
            "aclrtSynchronizeEvent": self._wait_for_event,
            "aclrtStreamWaitEvent": self._follow_event,
            "aclrtEventElapsedTime": self._elapsed_time,
        }

    def check(self, site: Site, stream: int) -> None:
        if not self._has_device:
            raise fatal("bad-argument", site, "no_device")
        if stream not in self._live:
            raise fatal("bad-argument", site, "no_such_stream")

    def check_is_ready(self, site: Site, read: range, stream: int | None) -> None:
        """A copy may read what a launch wrote only on a stream that waits for that launch."""
        for task in self.tasks:
            clashes = (each.start < read.stop and read.start < each.stop for each in task.changed)
            if stream not in task.streams and any(clashes):
                self.process.report.add(error("race", site, "not_synchronised", other=task.site))

    def finish(self, is_waited_for: Callable[[Task], bool] = lambda task: True) -> None:
        """What a kernel prints appears only when the host waits for it."""
        for task in filter(is_waited_for, self.tasks):
            self.process.print(task.printed)
        self.tasks = [task for task in self.tasks if not is_waited_for(task)]

    def _set_device(self, site: Site, device: int) -> None:
        self._has_device = True

    def _create_context(self, site: Site, out: int, device: int) -> None:
        self._has_device = True
        self._new_handle(site, out)

    def _new_handle(self, site: Site, out: int) -> None:
        self.process.store_pointer(out, next(self.handles))

    def _create_stream(self, site: Site, out: int) -> None:
        self.check(site, 0)
        self._live.add(stream := next(self.handles))
        self.process.store_pointer(out, stream)

    def _destroy_stream(self, site: Site, stream: int) -> None:
        self._wait_for_stream(site, stream)
        self._live -= {stream} - {0}

    def _wait_for_stream(self, site: Site, stream: int) -> None:
        self.check(site, stream)
        self.finish(lambda task: stream in task.streams)

    def _record_event(self, site: Site, event: int, stream: int) -> None:
        self.check(site, stream)
        earlier = [task for task in self.tasks if stream in task.streams]
        self._events[event] = len(self.process.runs), earlier

    def _wait_for_event(self, site: Site, event: int) -> None:
        self.finish(lambda task: task in self._before(event))

    def _follow_event(self, site: Site, stream: int, event: int) -> None:
        """The stream waits. The host goes on."""
        self.check(site, stream)
        for task in self._before(event):
            task.streams.add(stream)

    def _before(self, event: int) -> list[Task]:
        return self._events.get(event, (0, []))[1]

    def _elapsed_time(self, site: Site, out: int, start: int, end: int) -> None:
        if start not in self._events or end not in self._events:
            raise fatal("bad-argument", site, "event_not_recorded")
        between = self.process.runs[self._events[start][0] : self._events[end][0]]
        self.process.store(out, np.float32(sum(run.time_us for run in between) / 1000).tobytes())
