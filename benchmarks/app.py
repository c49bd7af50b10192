"""The app, in Chromium."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.serving import find_chromium, running_app

_CHART = "document.querySelector('.st-key-gantt .barlayer:has(.point)')"
_TITLE = "document.querySelector('h1')"
_RACE = "document.querySelector('.st-key-stage [data-testid=stBidiComponentIsolated]')"
_SLIDERS = {
    "lab": "lab?tile=2048",
    "lab with 4M elements": "lab?tile=2048&length=4000000&cores=48",
    "lesson": "add?step=tune&tile=1024",
}
_EXAMPLES = Path(__file__).parents[1] / "examples"
# Each template's first file, a piece of it, and an edit that changes the chart.
_EDITS = {
    "kernel": ("axpy.cpp", "outQueueZ.EnQue", "for (int n = {}; n--;) Abs(yLocal, yLocal, tile);"),
    "operator": ("op_host/leaky_relu_custom.cpp", "16384", "{} * 16384 + "),
    "program": ("square.asc", "2048", "{} * 512 + "),
}


def seconds_to_change(page: Page, key: str, shown: str) -> float:
    before = page.evaluate(f"{shown}.innerHTML")
    start = time.perf_counter()
    page.keyboard.press(key)
    page.wait_for_function(f"old => ({shown}?.innerHTML ?? old) !== old", arg=before)
    return time.perf_counter() - start


def slider_seconds(page: Page, label: str, keys: list[str], shown: str = _CHART) -> float:
    """From a key press on a slider until what is `shown` has changed."""
    times = []
    for key in keys:
        page.get_by_role("slider", name=label).focus()
        page.wait_for_timeout(1500)
        times.append(seconds_to_change(page, key, shown))
    return statistics.median(times)


def empty_rerun_seconds(page: Page, folder: Path) -> float:
    """The floor that Streamlit sets: the same key press, on a page with a slider and a number."""
    script = folder / "empty.py"
    script.write_text(
        "import streamlit as st\nst.title(st.slider('Tile size'))\n", encoding="utf-8"
    )
    with running_app(folder, script) as address:
        page.goto(address)
        return slider_seconds(page, "Tile size", ["ArrowRight"] * 9, _TITLE)


def edit_seconds(page: Page, address: str, shape: str) -> tuple[float, float]:
    """From Ctrl+Enter, after an edit, until the new chart; and until the page and its advice."""
    file, piece, addition = _EDITS[shape]
    source = (_EXAMPLES / shape / file).read_text(encoding="utf-8")
    page.goto(f"{address}/playground?draft=example/{shape}")
    page.get_by_text("The bottleneck is").wait_for()
    to_chart, to_advice = [], []
    for number in range(1, 6):
        page.locator(".cm-content").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(source.replace(piece, addition.format(number) + piece))
        page.wait_for_timeout(2000)
        to_chart.append(seconds_to_change(page, "Control+Enter", _CHART))
        charted = time.perf_counter()
        page.wait_for_function("document.querySelector('[data-test-script-state=notRunning]')")
        page.get_by_text("The bottleneck is").wait_for()
        to_advice.append(to_chart[-1] + time.perf_counter() - charted)
    return statistics.median(to_chart), statistics.median(to_advice)


def measure() -> Iterator[tuple[str, str]]:
    if (chromium := find_chromium()) is None:
        yield "The app", "not measured: no Chromium"
        return
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=chromium)
        for label, path, shown in (("lesson", "stack", _RACE), ("chart", "lab", _CHART)):
            page, start = browser.new_page(), time.perf_counter()
            with running_app(Path(folder)) as address:  # it keeps no cache on disk
                page.goto(f"{address}/{path}")
                page.wait_for_function(shown)
                yield (
                    f"Start of ascend-lab to first {label}",
                    f"{time.perf_counter() - start:.1f} s",
                )

        floor = empty_rerun_seconds(page, Path(folder))
        yield "Slider to repaint on an empty page", f"{floor:.3f} s"
        with running_app(Path(folder)) as address:
            for name, path in _SLIDERS.items():
                page.goto(f"{address}/{path}")
                page.wait_for_function(_CHART)
                for label, key in (("new", "ArrowRight"), ("known", "ArrowLeft")):
                    seconds = slider_seconds(page, "Tile size", [key] * 4)
                    figure = f"{seconds:.2f} s, {seconds / floor:.1f} x"
                    yield f"Slider to chart, {name}, {label} setting", figure
            for shape in _EDITS:
                figure = "{:.2f} s; {:.2f} s".format(*edit_seconds(page, address, shape))
                yield f"Playground, {shape}: edit to result; to advice", figure
            start = time.perf_counter()
            page.goto(f"{address}/lab?tab=sweep&kernel=swish")
            page.get_by_role("button", name="Find the best").wait_for()
            yield "Page load to a finished heat map, Swish", f"{time.perf_counter() - start:.1f} s"
