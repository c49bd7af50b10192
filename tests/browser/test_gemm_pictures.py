from playwright.sync_api import expect

from tests.browser.conftest import settle


def test_a_click_explains_a_number_of_the_product(visit):
    page = visit("/gemm")
    page.locator('[data-name="c12"]').click()
    expect(page.locator(".details")).to_contain_text("1 × 4 + 3 × 2 + 2 × 1 = 12")
    page.locator('[data-name="a10"]').click()
    expect(page.locator(".tint-3 .lit")).to_have_count(5)
    expect(page.get_by_text("Done!")).to_be_visible()


def test_the_product_follows_the_back_button(visit):
    page = visit("/gemm")
    for name in ("c12", "c12", "a10"):
        page.locator(f'[data-name="{name}"]').click()
        settle(page)
    page.go_back()
    expect(page.locator('[data-name="c12"]')).to_have_attribute("aria-current", "true")
    settle(page)
    page.go_back()
    expect(page.locator(".lit")).to_have_count(0)


def test_stepping_moves_from_block_to_block(visit):
    page = visit("/gemm?step=blocks", reduced_motion="reduce")
    working = page.locator('.block[data-state="working"]')
    expect(working).to_have_text(["×1", "×1", "1/4"])
    for _ in range(5):
        page.get_by_role("button", name="Next event").click()
    expect(page.locator(".narration")).to_have_text("Tile 1 of C: adding product 1 of 4")
    expect(working).to_have_text(["×2", "×1", "1/4"])
    expect(page.locator('.block[data-state="done"]')).to_have_count(1)


def test_an_overflow_marks_its_memory_and_says_why(visit):
    page = visit("/gemm?step=tune&tile_m=256&tile_n=256")
    expect(page.locator(".gauge.over")).to_have_text("L0C 256 / 128 KiB")
    expect(page.get_by_text("the L0C of the 910B1 holds 128 KiB")).to_be_visible()
