"""The chef's kitchen plays in the browser alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import next_paint, settle

PAUSED = "/chef?step=waiting"


def button(page, name):
    return page.locator(".kitchen").get_by_role("button", name=name, exact=True)


def position(page):
    """How far the run has been played, from 0 to 1000."""
    return int(page.locator(".scrubber").input_value())


def test_play_moves_the_clock_and_pause_holds_it(visit):
    page = visit(PAUSED)
    start = position(page)
    button(page, "Play").click()
    expect(page.locator(".narration")).to_contain_text("The chef chops")
    button(page, "Pause").click()
    held = position(page)
    for _ in range(30):  # the clock moves once for each frame
        next_paint(page)
    assert start < held == position(page)


def test_stepping_visits_each_event_and_comes_back(visit):
    page = visit(PAUSED, reduced_motion="reduce")
    story = [
        "The kitchen is opening.",
        "The chef waits: basket 0 is still on its way.",
        "The chef chops basket 0. Basket 1 has no free place yet.",
    ]
    for name, sentences in (("Next event", story[1:]), ("Previous event", story[1::-1])):
        for sentence in sentences:
            button(page, name).click()
            expect(page.locator(".narration")).to_have_text(sentence)


def test_a_click_on_the_timeline_moves_the_cursor_and_the_kitchen_there(visit):
    page = visit(PAUSED)
    bar = page.locator(".lane").nth(1).locator(".bar").nth(3).bounding_box()
    x = bar["x"] + bar["width"] / 2
    page.mouse.click(x, bar["y"] + bar["height"] / 2)
    expect(page.locator(".narration")).to_contain_text("The chef chops basket 3")
    assert page.locator(".cursor").bounding_box()["x"] == pytest.approx(x, abs=3)

    page.locator(".scrubber").press("End")
    expect(page.locator(".narration")).to_contain_text("Served! 49,152 potatoes")
    expect(button(page, "Again")).to_be_visible()


def test_the_switch_renames_everything_and_stays_on(visit):
    page = visit(PAUSED)
    page.locator(".scrubber").fill("500")
    page.get_by_role("switch", name="Hardware names").check()
    assert position(page) == 500
    expect(page.locator(".names > div:not(.note)")).to_have_text(["MTE2", "Vector", "MTE3"])
    for word in ("chef", "basket", "runner", "store", "board", "waiter"):
        expect(page.locator(".kitchen")).not_to_contain_text(word, ignore_case=True)

    page.locator(".st-key-next button").click()
    expect(page.locator("h1")).to_have_text("How big a basket?")
    expect(page.locator(".picture")).to_contain_text("Unified Buffer · 8% full")


def test_playing_sends_nothing_to_the_server(visit):
    page = visit(PAUSED)
    traffic = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda sent: traffic.append(sent)))
    page.on("request", lambda request: traffic.append(request.url))
    page.reload()
    settle(page)
    expect(button(page, "Play")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert any(isinstance(each, bytes) for each in traffic)  # so frames are being heard
    traffic.clear()

    button(page, "Next event").click()
    page.get_by_role("switch").check()
    page.locator(".scrubber").fill("500")
    page.get_by_role("combobox", name="Speed").select_option("4")
    button(page, "Play").click()
    expect(page.locator(".narration")).to_contain_text("Finished")
    assert traffic == []


def test_the_launch_is_labelled_on_the_timeline_and_covers_no_button(visit):
    page = visit(PAUSED)
    track, launch = (page.locator(name).bounding_box() for name in (".track", ".launch"))
    assert (launch["y"], launch["height"]) == (track["y"], track["height"])
