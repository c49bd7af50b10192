import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import settle


def test_a_clicker_reveals_and_then_goes_on(visit):
    page = visit("/add?present=on")
    expect(page.locator(".st-key-curtain")).to_be_visible()
    page.wait_for_function("'presenterKeys' in document")
    page.keyboard.press("PageDown")
    expect(page.get_by_text("Yes.", exact=True)).to_be_visible()
    settle(page)
    beside = page.locator(".st-key-gantt").bounding_box()["width"]
    page.keyboard.press("f")
    expect(page.get_by_text("Yes.", exact=True)).to_be_hidden()
    settle(page)
    assert page.locator(".st-key-gantt").bounding_box()["width"] > 1.4 * beside

    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"(?=.*step=room)(?=.*present=stage)"))
    settle(page)
    page.keyboard.press("PageUp")
    expect(page).to_have_url(re.compile("step=journey"))


@pytest.mark.parametrize(
    "step",
    [
        "gemm?step=tune&present=on",
        "swish?step=against_add&answer1=1&present=on",
        "add?step=compute&answer1=2&present=stage",
    ],
)
def test_the_fullest_steps_show_their_charts_whole(visit, step):
    page = visit(f"/{step}")
    last = page.locator(".chart .main-svg").last.bounding_box()
    assert last["y"] + last["height"] <= page.get_by_test_id("stBottom").bounding_box()["y"]


def test_the_link_under_the_qr_code_gives_the_same_numbers(visit):
    page = visit("/lab?kernel=swish&tile=512&present=on")
    page.get_by_role("button", name="Present").click()
    expect(page.get_by_role("dialog").locator("img")).to_be_visible()
    settle(page)
    other = visit(page.get_by_role("dialog").locator("pre code").inner_text())
    assert "present" not in other.url
    for each in ('[data-testid="stMetricValue"]', ".st-key-verdict"):
        expect(page.locator(each).first).to_be_visible()
        expect(other.locator(each)).to_have_text(page.locator(each).all_text_contents())


def test_on_a_page_with_no_steps_the_arrow_keys_move_between_tabs(visit):
    page = visit("/lab?present=on")
    page.wait_for_function("'presenterKeys' in document")
    page.get_by_role("tab").first.press("ArrowRight")
    expect(page.get_by_role("tab").nth(1)).to_be_focused()
