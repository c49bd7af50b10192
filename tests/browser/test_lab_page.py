import re

from playwright.sync_api import expect

from ascend_core.text import say
from tests.browser.conftest import settle
from tests.browser.reader import bar_spans, click_bar, click_middle, expect_bars, metric, slide


def test_tile_size_and_buffers_redraw_the_chart(visit):
    page = visit("/lab?length=65536&cores=4&tile=2048")
    expect_bars(page, "V", 8)

    slide(page, "Tile size")
    expect_bars(page, "V", 4)
    expect(page).to_have_url(re.compile("tile=4096"))

    def second_tile_arrives_before_first_is_added():
        return bar_spans(page, "MTE2")[2][0] < bar_spans(page, "V")[0][1] - 1e-4

    assert not second_tile_arrives_before_first_is_added()
    before = page.locator(".st-key-gantt .barlayer").inner_html()
    slide(page, "Buffers")
    page.wait_for_function(
        "old => document.querySelector('.st-key-gantt .barlayer')?.innerHTML !== old", arg=before
    )
    settle(page)
    assert second_tile_arrives_before_first_is_added()
    expect(metric(page, "Against NumPy")).to_have_text("✓ Matches")


def test_controls_and_chart_are_on_the_first_screen(visit):
    page = visit("/lab")
    for key in ("tile", "buffers", "cores", "length", "dtype", "chip", "gantt"):
        expect(page.locator(f".st-key-{key}")).to_be_in_viewport(ratio=1)


def test_one_plot_follows_the_settings_the_width_and_the_theme(visit):
    page = visit("/lab?length=65536&cores=4&tile=2048")
    plot = page.get_by_role("figure", name=say("en", "lab.chart"))
    drawing = plot.locator(".main-svg").first.element_handle()
    slide(page, "Tile size")
    expect_bars(page, "V", 4)

    page.set_viewport_size({"width": 900, "height": 768})
    page.wait_for_function("svg => svg.getBoundingClientRect().right < 900", arg=drawing)
    ink = plot.locator(".ytick text").first
    dark_ink = ink.evaluate("text => getComputedStyle(text).fill")
    page.emulate_media(color_scheme="dark")
    expect(ink).not_to_have_css("fill", dark_ink)
    assert drawing.evaluate("svg => svg.isConnected")


def test_a_bar_marks_its_line(visit):
    page = visit("/lab?length=16384&cores=1&tile=8192")
    expect_bars(page, "MTE3", 2)
    click_bar(page, "MTE3", 1)
    expect(page.locator(".line.marked")).to_contain_text("DataCopy(zGm[at]")
    expect(page.locator(".line.marked")).to_be_in_viewport()
    click_bar(page, "V", 0)
    expect(page.locator(".line.marked")).to_contain_text("Add(z, x, y")


def test_a_time_covers_none_of_its_line_and_the_keyboard_stays_on_a_marked_line(visit):
    page = visit("/lab?kernel=gemm")
    timed = page.locator(".line:has(.note)")
    gaps = timed.evaluate_all(
        """lines => lines.map(({children: [, code, note]}) =>
            note.getBoundingClientRect().left - code.getBoundingClientRect().right)"""
    )
    assert min(gaps) > 0

    timed.first.get_by_role("button").press("Enter")
    expect(page.locator(".line.marked button")).to_be_focused()


def test_pin_compares_two_runs_and_survives_a_reload(visit):
    page = visit("/lab?kernel=swish&length=32768&cores=1&tile=4096")
    expect_bars(page, "MTE2", 8)
    page.get_by_role("button", name="Pin", exact=False).first.click()
    expect_bars(page, "MTE2", 16)
    slide(page, "Buffers")
    expect(metric(page, "Speed-up")).not_to_have_text("1.00×")
    settle(page)
    speed_up = metric(page, "Speed-up").inner_text()
    assert float(speed_up.removesuffix("×")) > 1.1

    page.reload()
    expect(metric(page, "Speed-up")).to_have_text(speed_up)
    settle(page)
    page.go_back()
    expect(metric(page, "Speed-up")).to_have_text("1.00×")


def test_a_long_run_opens_on_a_stretch_and_the_overview_moves_it(visit):
    page = visit("/lab?length=2000000&cores=2&tile=1024")
    expect(page.locator(".st-key-overview .barlayer")).to_be_visible()
    opening = bar_spans(page, "V")
    assert 5 < len(opening) < 100
    click_middle(page, page.locator(".st-key-overview .barlayer"), across=0.7)
    expect(page).to_have_url(re.compile("from="))
    expect(page.get_by_role("button", name="Earlier")).to_be_enabled()
    page.wait_for_function(
        "t => document.querySelector('.st-key-gantt .js-plotly-plot')?.layout?.xaxis.range[0] > t",
        arg=opening[-1][1],
    )


def test_a_click_on_a_core_shows_it_in_detail(visit):
    page = visit("/lab?cores=4")
    click_middle(page, page.locator(".st-key-cores_overview .point path").nth(2))
    expect(page.get_by_text("Estimated time on core 2")).to_be_visible()


def test_language_follows_the_browser_and_the_switch_outlasts_the_page(visit):
    page = visit("/lab", locale="zh-CN")
    expect(page.locator("h1")).to_have_text("流水线实验台")
    page.get_by_text("English").click()
    expect(page.locator("h1")).to_have_text("Pipeline lab")
    settle(page)
    page.get_by_role("link", name="Home").click()
    expect(page.locator("h1")).to_have_text("Ascend C Lab")
