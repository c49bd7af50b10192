"""The real app in real Chromium, with every request to another host blocked."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.serving import find_chromium, running_app
from tests.browser.reruns import Reruns

expect.set_options(timeout=30_000)

# While it does, what is below it can move away between a press and its release.
FOLD_SLIDES = "[...document.querySelectorAll('details')].some(fold => fold.getAnimations().length)"

# A widget's script loads after its place is on the page. Keys and progress draw nothing.
WIDGETS_ARE_DRAWN = """[...document.querySelectorAll('[data-testid=stBidiComponentIsolated]')]
    .filter(host => !host.closest('.st-key-keys, .st-key-progress-read, .st-key-progress-write'))
    .every(host => host.shadowRoot?.querySelector('div[class]:not(:empty)'))"""
CHARTS_ARE_DRAWN = """[...document.querySelectorAll('[data-testid=stBidiComponentRegular]')]
    .every(host => host.querySelector('.chart[aria-busy=false]'))"""
AT_REST = f"""document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('[data-testid=stSkeleton]') && document.fonts.status === 'loaded'
    && {WIDGETS_ARE_DRAWN} && {CHARTS_ARE_DRAWN} && !({FOLD_SLIDES})"""

_reruns = {}  # of each open page


@pytest.fixture(scope="session")
def browser():
    path = find_chromium()
    if path is None:
        refuse = pytest.fail if os.environ.get("CI") else pytest.skip
        refuse("no Chromium on PATH; install it, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def address(browser, tmp_path_factory):
    with running_app(tmp_path_factory.mktemp("elsewhere")) as address:
        yield address


@pytest.fixture
def visit(browser, address):
    """`visit("/lab?tile=1024")` opens a page in a new browser profile, at 1366 x 768."""
    contexts, outside, errors = [], [], []

    def block(route):
        outside.append(route.request.url)
        route.abort()

    def open_page(path, **options):
        defaults = {"viewport": {"width": 1366, "height": 768}, "base_url": address}
        contexts.append(browser.new_context(**defaults | options))
        contexts[-1].route(lambda url: urlsplit(url).hostname != "127.0.0.1", block)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        _reruns[page] = Reruns(page)
        page.goto(path)
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    _reruns.clear()
    assert outside == []
    assert errors == []


def next_paint(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")


def settle(page):
    """Wait until the page has been drawn, and see that nothing went wrong in drawing it."""
    page.wait_for_function("!!document.querySelector('h1')")  # `expect` would look less often
    reruns, asked = _reruns[page], None
    while asked != reruns.asked:  # a widget may ask for a rerun as soon as it is drawn
        asked = reruns.asked
        reruns.wait()
        next_paint(page)
        page.wait_for_function(AT_REST)
        next_paint(page)
    expect(page.locator("h1")).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)
