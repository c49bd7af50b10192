from playwright.sync_api import expect

from tests.browser.conftest import settle


def test_a_typed_shape_is_mapped_and_a_bad_one_is_explained(visit):
    page = visit("/tails?step=map&cores=40&tile=16384")
    box = page.get_by_role("textbox", name="Shape")
    box.fill("８１９１，８１９１")
    box.press("Enter")
    picture = page.locator(".tile-map")
    expect(picture).to_contain_text("8191 × 8191 = 67,092,481")
    expect(picture.locator("b")).to_have_text(["Core 0", "Cores 1–38", "Core 39"])
    expect(picture.locator(".share .tail")).to_have_text(["6,160", "6,144", "6,129"])
    settle(page)

    box.fill("8, 0")
    box.press("Enter")
    expect(page.get_by_text("That is not a shape")).to_be_visible()
    expect(picture).to_have_count(0)
