from playwright.sync_api import expect

from tests.browser.conftest import settle


def test_a_search_leads_to_the_step_in_the_readers_language(visit):
    page = visit("/glossary?lang=zh")
    page.get_by_label("搜索术语").fill("ping-pong")
    expect(page.locator("tbody tr")).to_have_count(1)
    settle(page)
    link = page.locator("tbody a")
    title = link.inner_text()
    with page.context.expect_page() as lesson:
        link.click()
    expect(lesson.value.locator("h1")).to_have_text(title)


def test_the_truth_is_hidden_until_the_claim_is_opened(visit):
    page = visit("/myths?lang=zh")
    truth = page.get_by_text("它一次处理")
    expect(truth).to_be_hidden()
    page.get_by_text("位宽是 256 bit").click()
    expect(truth).to_be_visible()
    assert "**" not in page.locator(".st-key-myths").text_content()
