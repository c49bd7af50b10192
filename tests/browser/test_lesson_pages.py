import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import settle
from tests.browser.reader import bars, click_bar, expect_bars
from tests.course.test_lessons import COURSE


def test_a_prediction_reveals_the_run_and_is_still_there_on_going_back(visit):
    page = visit("/add")
    expect(page.locator(".st-key-gantt")).to_have_count(0)
    page.get_by_text("About half").click()
    expect(page.get_by_text("Not quite.")).to_be_visible()
    expect_bars(page, "V", 1)

    page.locator(".st-key-next button").click()
    expect(page).to_have_url(re.compile(r"\?step=room$"))
    settle(page)
    page.locator(".st-key-back button").click()
    expect(page.get_by_text("Not quite.")).to_be_visible()


def test_code_and_chart_are_linked_both_ways(visit):
    page = visit("/add?step=copy_in")
    page.locator(".line", has_text="DataCopy(x").click()
    expect(page.locator(".line.marked")).to_contain_text("DataCopy(x")
    settle(page)
    expect(bars(page, "MTE2").first).to_have_css("stroke-width", "4px")
    expect(bars(page, "MTE2").last).to_have_css("stroke-width", "0.6px")
    click_bar(page, "MTE2", 1)
    expect(page.locator(".line.marked")).to_contain_text("DataCopy(y")
    expect(page.get_by_text("Done!")).to_be_visible()


def test_the_line_that_marks_a_call_shows_on_a_dark_page(visit):
    page = visit("/add?step=buffer", color_scheme="dark")
    ink = page.locator(".ytick text").first.evaluate("text => getComputedStyle(text).fill")
    expect(page.locator(".shapelayer path").last).to_have_css("stroke", ink)


def test_progress_is_kept_in_the_browser(visit):
    page = visit("/add?step=room&tile=32768")
    page.locator(".st-key-next button").click()
    page.wait_for_function("localStorage['ascend-c-lab/1/at/add'] === 'copy_in'")

    page.goto("/")
    expect(page.locator(".st-key-card-add")).to_contain_text("1 of 13 steps done")
    settle(page)
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("h1")).to_have_text("CopyIn: fetch a tile")
    expect(visit("/").locator(".st-key-card-add")).to_contain_text("0 of 13 steps done")


# tests/course runs each step in both languages. A browser is slow, so it gets the one in which
# Markdown most easily fails to close.
@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.name)
def test_next_leads_through_every_step(visit, lesson):
    language = "zh"
    page = visit(f"/{lesson.name}?lang={language}")
    for number, (name, screen) in enumerate(lesson.scripts[language].screens.items()):
        if number:
            page.locator(".st-key-next button").click()
            settle(page)
        expect(page.locator("h1")).to_have_text(screen.title.replace("`", ""))
        if screen.of("predict"):
            page.locator(".st-key-question-1 [role=radiogroup] label").first.click()
            settle(page)
            expect(page.locator(".st-key-curtain")).to_have_count(0)
        # Markdown that did not close, or a placeholder that was not filled.
        assert not re.search(r"\*\*|\{\{|:::", page.get_by_test_id("stMain").inner_text()), name
    page.locator(".st-key-on button").click()
    expect(page).not_to_have_url(re.compile(f"/{lesson.name}"))


def test_an_answer_outlasts_a_change_of_language(visit):
    page = visit("/queues?step=quiz&lang=en")
    page.get_by_text("A race", exact=True).click()
    expect(page).to_have_url(re.compile("answer1=2"))
    settle(page)
    page.get_by_text("中文").click()
    expect(page.get_by_text("A race", exact=True)).to_have_count(0)
    settle(page)
    expect(page.locator(".st-key-question-1 input").nth(1)).to_be_checked()
    page.locator(".st-key-question-2 label").last.click()
    expect(page).to_have_url(re.compile("answer1=2&answer2="))
    settle(page)
    expect(page.locator(".st-key-question-1 input").nth(1)).to_be_checked()
