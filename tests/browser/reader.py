"""What a reader does on a page, and sees."""

from playwright.sync_api import expect

from tests.browser.conftest import settle

_BARS = """pipe => [...document.querySelectorAll('.st-key-gantt .js-plotly-plot')]
    .flatMap(plot => plot.data ?? []).filter(trace => trace.name === pipe)"""


def expect_bars(page, pipe, count):
    page.wait_for_function(
        f"([pipe, count]) => ({_BARS})(pipe).flatMap(trace => trace.x).length === count",
        arg=[pipe, count],
    )
    settle(page)


def bar_spans(page, pipe):
    """The start and end of each bar in a lane."""
    return [
        (start, start + length)
        for trace in page.evaluate(_BARS, pipe)
        for start, length in zip(trace["base"], trace["x"], strict=True)
    ]


def bars(page, pipe, chart="gantt"):
    plot = page.locator(f".st-key-{chart} .js-plotly-plot")
    trace = plot.evaluate("(plot, pipe) => plot.data.findIndex(each => each.name === pipe)", pipe)
    drawn = plot.evaluate(
        "(plot, n) => plot.data.slice(0, n).filter(t => t.x.length).length", trace
    )
    return plot.locator(".trace.bars:has(.point)").nth(drawn).locator(".point path")


def click_bar(page, pipe, number, chart="gantt"):
    click_middle(page, bars(page, pipe, chart).nth(number))


def click_middle(page, target, across=0.5):
    """Plotly listens on a layer above its bars, and needs the pointer to hover first."""
    settle(page)
    page.mouse.move(0, 0)  # so that the label which is waited for is not an earlier bar's
    expect(page.locator(".hovertext")).to_have_count(0)
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] * across, box["y"] + box["height"] / 2)
    expect(page.locator(".hovertext").first).to_be_visible()
    page.mouse.down()
    page.mouse.up()


def slide(page, label, key="ArrowRight"):
    page.get_by_role("slider", name=label).press(key)


def metric(page, label):
    return page.get_by_test_id("stMetric").filter(has_text=label).get_by_test_id("stMetricValue")


def replace_in_editor(page, code, everything=True):
    """Puts `code` in place of the open file, or else at its start."""
    settle(page)
    page.locator(".cm-content").click()
    page.keyboard.press("Control+a" if everything else "Control+Home")
    page.keyboard.insert_text(code)
