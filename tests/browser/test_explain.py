"""The verdict and the tabs under the chart."""

import json
import re

from playwright.sync_api import expect

from tests.browser.conftest import settle
from tests.browser.reader import click_middle, metric


def test_a_suggestion_gives_the_time_that_it_promised(visit):
    page = visit("/lab?kernel=swish")
    promised = re.search(r"simulated at (\S+ µs)", page.locator(".st-key-verdict").inner_text())[1]
    page.get_by_role("button", name="Try it").click()
    expect(metric(page, "Estimated time")).to_have_text(promised)


def test_a_cell_of_the_heat_map_loads_and_the_best_can_be_found(visit):
    page = visit("/lab?length=32768")
    page.get_by_role("tab", name="Heat map").click()
    expect(page.locator(".st-key-sweep .point")).to_have_count(11 * 4)
    click_middle(page, page.locator(".st-key-sweep .point path").nth(5))
    expect(page).to_have_url(re.compile(r"(?=.*tile=2048&)(?=.*buffers=2)"))
    settle(page)

    best = float(page.locator(".st-key-sweep .bartext", has_text="★").text_content()[1:])
    expect(metric(page, "Estimated time")).not_to_have_text(f"{best:.2f} µs")
    page.get_by_role("button", name="Find the best").click()
    expect(metric(page, "Estimated time")).to_have_text(f"{best:.2f} µs")


def test_the_scrubber_follows_a_buffer(visit):
    page = visit("/lab?tab=buffers&cores=1&length=8192")
    page.locator(".scrubber").fill("0")
    holder, values = page.locator(".holder").first, page.locator(".values").first
    expect(holder).to_have_text("Never written yet")
    for state in ("MTE2 writes", "Full, waiting for Add"):
        page.get_by_role("button", name="Next event").click()
        expect(holder).to_contain_text(state)
    expect(values).to_contain_text(re.compile(r"\[0\] -?\d"))


def test_the_path_is_drawn_and_the_trace_downloads(visit):
    page = visit("/lab?tab=download")
    page.get_by_text("Critical path", exact=True).click()
    expect(page.locator(".st-key-gantt .scatter .js-line")).to_have_count(2)
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="trace.json").click()
    events = json.loads(download.value.path().read_text())["traceEvents"]
    assert sum(each["name"] == "Add" for each in events) == 32


def test_a_lesson_explains_a_run_only_once_its_challenge_is_met(visit):
    expect(visit("/add?step=copy_in").get_by_text("Explain this run")).to_have_count(0)
    page = visit("/add?answer1=1")
    page.get_by_text("Explain this run").click()
    expect(page.locator(".st-key-verdict")).to_contain_text("The bottleneck is")
