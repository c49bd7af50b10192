"""Sixty students on one server, on loopback. They speak the browser's protocol, but paint nothing.

Each moves a control every 5 s or so. One more keeps running an endless loop in the playground.
"""

import asyncio
import json
import os
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urlsplit

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.serving import running_app

STUDENTS = 60
SECONDS = int(os.environ.get("CLASS_SECONDS", 600))
JOINING_SECONDS = 30  # the students arrive during these, and the first runs compile
TILES = (512, 1024, 2048, 4096, 6144, 8192, 12288, 16384)
ENDLESS = '#include "kernel_operator.h"\n__global__ __aicore__ void spin() { while (true) {} }\n'


class Student:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.editor = ""  # its id, once the page has been seen
        self.alerts: list[str] = []
        self.errors = 0

    async def ask(self, page: str, query: dict[str, object], work: object = None) -> float:
        """Seconds until the page has been sent whole."""
        message = BackMsg()
        message.rerun_script.page_name = page
        message.rerun_script.query_string = urlencode(query)
        if work:
            state = json.dumps({"work": work})
            message.rerun_script.widget_states.widgets.add(id=self.editor, json_value=state)
        start, self.alerts = time.perf_counter(), []
        await self.socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await self.socket.recv(decode=False))
            element = answer.delta.new_element
            self.errors += element.HasField("exception")
            if element.HasField("alert") and element.alert.format == element.alert.ERROR:
                self.alerts.append(element.alert.body)
            if element.bidi_component.component_name == "editor":
                self.editor = element.bidi_component.id
            if answer.HasField("script_finished"):
                return time.perf_counter() - start


def _move(number: int, chance: random.Random) -> tuple[str, dict[str, object]]:
    """Half of the class is in the lab, and half at a lesson's tuning step."""
    setting: dict[str, object] = {"tile": chance.choice(TILES), "buffers": chance.choice((1, 2))}
    if number % 2:
        return "add", setting | {"step": "tune"}
    kernel = chance.choice(("add", "swish"))
    return "lab", setting | {"kernel": kernel, "cores": chance.randint(1, 48)}


async def _study(url: str, number: int, start: float, waits: list[float]) -> int:
    chance = random.Random(number)
    await asyncio.sleep(chance.uniform(0, JOINING_SECONDS / 2))
    async with connect(url, max_size=None, proxy=None) as socket:
        student = Student(socket)
        while (now := time.monotonic() - start) < JOINING_SECONDS + SECONDS:
            seconds = await student.ask(*_move(number, chance))
            student.errors += len(student.alerts)
            if now > JOINING_SECONDS:
                waits.append(seconds)
            await asyncio.sleep(max(chance.uniform(3, 7) - seconds, 0))
        return student.errors


async def _spin(url: str, start: float) -> int:
    """How many endless loops were stopped."""
    async with connect(url, max_size=None, proxy=None) as socket:
        student, stopped = Student(socket), 0
        await student.ask("playground", {"draft": "spin"})
        while time.monotonic() - start < JOINING_SECONDS + SECONDS:
            work = {"slot": "spin", "files": {"a.cpp": ENDLESS}, "why": "run", "stamp": time.time()}
            await student.ask("playground", {"draft": "spin"}, work)
            stopped += any("still running" in alert for alert in student.alerts)
        return stopped


async def _watch_memory(port: int | None) -> list[tuple[int, int]]:
    """Of the server, and of its workers, in MiB, at the end of each tenth of the lesson."""
    children = psutil.Process().children()
    server = next(each for each in children if str(port) in each.cmdline())
    await asyncio.sleep(JOINING_SECONDS)
    sizes = []
    for _ in range(10):
        await asyncio.sleep(SECONDS / 10)
        workers = sum(each.memory_info().rss for each in server.children())
        sizes.append((server.memory_info().rss >> 20, workers >> 20))
    return sizes


async def _hold_class(address: str) -> list[tuple[str, str]]:
    url = address.replace("http", "ws") + "/_stcore/stream"
    start = time.monotonic()
    waits: list[float] = []
    students = asyncio.gather(*(_study(url, number, start, waits) for number in range(STUDENTS)))
    errors, stopped, sizes = await asyncio.gather(
        students, _spin(url, start), _watch_memory(urlsplit(address).port)
    )
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    return [
        (f"{len(waits):,} changes: median, 95th percentile", f"{median:.2f} s, {slow:.2f} s"),
        ("Errors; endless loops stopped", f"{sum(errors)}; {stopped}"),
        ("Memory of the server, in MiB", " ".join(str(server) for server, _ in sizes)),
        ("Memory of its workers, in MiB", " ".join(str(workers) for _, workers in sizes)),
    ]


def measure() -> Iterator[tuple[str, str]]:
    with TemporaryDirectory() as folder, running_app(Path(folder)) as address:
        yield from asyncio.run(_hold_class(address))
