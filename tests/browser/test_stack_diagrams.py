"""The pictures of the lesson /stack, used with a mouse and with a keyboard."""

import re

import pytest
from playwright.sync_api import expect

from ascend_core.chips import CHIPS
from tests.browser.conftest import settle


def box(page, name):
    return page.locator(f'[data-name="{name}"]')


def challenge_met(page):
    return page.get_by_text("Done!")


def test_the_loop_has_barely_started_when_the_race_is_won(visit):
    page = visit("/stack")
    loop, one_core, all_cores = (page.locator(".lane").nth(number) for number in range(3))
    expect(loop.locator("i")).to_have_count(250)
    expect(page.locator("i.done")).to_have_count(0)

    page.get_by_role("button", name="Start the race").click()
    expect(challenge_met(page)).to_be_visible()
    expect(one_core.locator("i.done")).to_have_count(250)
    expect(all_cores.locator("i.done")).to_have_count(250)
    assert loop.locator("i.done").count() < 50
    expect(loop.get_by_role("status")).to_contain_text("minutes to watch")


def test_layers_can_be_read_and_opened_by_keyboard(visit):
    page = visit("/stack?step=layers")
    box(page, "applications").press("Enter")
    for words in ("design and train networks", "is written here", "stream of instructions"):
        page.keyboard.press("Tab")
        expect(page.locator(".details")).to_contain_text(words)
        page.keyboard.press("Enter")
    expect(challenge_met(page)).to_be_visible()
    expect(box(page, "hardware")).to_be_focused()


def test_the_tour_ends_at_the_vector_unit_and_survives_a_reload(visit):
    page = visit("/stack?step=descent")
    for _ in range(8):
        page.get_by_role("button", name="Next hop").click()
    expect(challenge_met(page)).to_be_visible()
    page.reload()
    expect(box(page, "vector")).to_have_attribute("aria-current", "true")
    expect(page.locator("g.lit")).to_have_count(8)


def test_a_walk_keeps_to_the_arrows(visit):
    page = visit("/stack?step=detour")
    box(page, "Vector-1").click()
    expect(page.locator(".details")).to_contain_text("no such arrow: Cube → Vector")
    expect(box(page, "Cube")).to_have_attribute("aria-current", "true")

    for name in ("L0C", "FIX", "GM", "MTE2-2", "UB-2", "Vector-2"):
        box(page, name).click()
    expect(challenge_met(page)).to_be_visible()
    expect(page).to_have_url(re.compile(r"seen=Cube\.L0C\.FIX\.GM\.MTE2-2\.UB-2\.Vector-2"))


def test_each_chip_has_its_own_shape_and_sizes(visit):
    page = visit("/stack?step=chips&chip=unknown&seen=<b>.nothing")
    for name, chip in CHIPS.items():
        page.get_by_role("radio", name=name).click()
        expect(page.locator(".diagram .title")).to_contain_text(name)
        settle(page)
        buffers = page.locator('[data-name^="UB"]')
        expect(buffers).to_have_count(chip.vector_cores // chip.cube_cores)
        expect(buffers.first).to_contain_text(f"{chip.ub_kib} KiB")
        expect(box(page, "L0C")).to_contain_text(f"{chip.l0c_kib} KiB")
        expect(box(page, "FIX")).to_have_count(0 if name in ("910A", "310P") else 1)


@pytest.mark.parametrize("step", ["descent", "core"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_labels_fit_their_boxes_on_a_phone(visit, step, language):
    page = visit(f"/stack?step={step}&lang={language}", viewport={"width": 390, "height": 844})
    expect(page.locator(".box").first).to_be_visible()
    overflowing = page.locator(".box > :is(b, small)").evaluate_all(
        "labels => labels.filter(each => each.offsetWidth > each.parentNode.clientWidth)"
        ".map(each => each.textContent)"
    )
    assert overflowing == []
