import json

from playwright.sync_api import expect

from tests.browser.conftest import FOLD_SLIDES, settle
from tests.browser.reader import replace_in_editor
from tests.course.test_exercises import EXERCISES

SCALE = EXERCISES["scale"]
EXPORT = {
    "app": "ascend-c-lab",
    "format": 1,
    "entries": {
        "done/add/journey": "1",
        "at/add": "room",
        "solved/scale/passed": "1",
        "draft/exercise/scale": '{"title":"Scale","files":{"kernel.cpp":"// 我的草稿"}}',
    },
}


def submit(page, edits=None):
    replace_in_editor(page, SCALE.files(edits)["kernel.cpp"])
    page.keyboard.press("Control+Enter")


def import_file(page, content):
    file = {"name": "a.json", "mimeType": "application/json", "buffer": content.encode()}
    settle(page)
    page.locator(".transfer input").set_input_files(file)


def stored(page):
    return page.evaluate("({...localStorage})")


def test_failing_then_passing_is_remembered(visit):
    page = visit("/exercises?exercise=scale")
    submit(page, SCALE.wrong["adds_instead"])
    expect(page.get_by_text("The smallest case that fails")).to_contain_text("length = 8")
    expect(page.get_by_text("The first wrong one, y[0], is")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Show hint 1").click()
    expect(page.get_by_text("Its relative with an")).to_be_visible()

    submit(page)
    expect(page.get_by_text("Compare with our solution")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="All exercises").click()
    expect(page.locator(".st-key-group-write")).to_contain_text("Write it · 1 /")


def test_the_buttons_do_not_slide_away_after_a_pass(visit):
    page = visit("/exercises?exercise=scale")
    submit(page, SCALE.wrong["adds_instead"])
    task = page.locator("details").filter(has_text="The task")
    expect(task).to_have_attribute("open", "")
    settle(page)
    page.evaluate(f"void setInterval(() => (window.slid ||= {FOLD_SLIDES}), 5)")

    submit(page)
    expect(task).not_to_have_attribute("open", "")
    settle(page)
    assert not page.evaluate("window.slid")


def test_on_a_phone_the_grade_is_repeated_beside_run(visit):
    page = visit("/exercises?exercise=scale", viewport={"width": 390, "height": 844})
    submit(page)
    again = page.locator(".st-key-grade-again")
    expect(again).to_contain_text("Passed")
    expect(again).to_be_visible()
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(again).to_be_hidden()


def test_what_cann_would_not_compile_blames_no_case(visit):
    page = visit("/exercises?exercise=scale")
    submit(page, {"TPipe pipe;": "TPipe pipe;\nfactor = factor * 0.5 * 2;"})
    expect(page.locator(".st-key-words").get_by_text("CANN would not compile this")).to_be_visible()
    expect(page.get_by_text("This computes with a double").first).to_be_visible()
    expect(page.get_by_text("The smallest case that fails")).to_have_count(0)


def test_a_starter_follows_the_language_and_a_draft_does_not(visit):
    page = visit("/exercises?exercise=scale")
    code = page.locator(".cm-content")
    expect(code).to_contain_text("Your line goes here")
    page.get_by_text("中文", exact=True).click()
    expect(code).to_contain_text("在这里写一行")

    replace_in_editor(page, "// mine\n", everything=False)
    page.get_by_text("English", exact=True).click()
    expect(page.get_by_role("button", name="All exercises")).to_be_visible()
    settle(page)
    expect(code).to_contain_text("// mine")
    expect(code).to_contain_text("在这里写一行")


def test_the_exams_tabs_keep_to_one_row_and_keep_the_keyboard(visit):
    page = visit("/exercises?exercise=exam_sinh")
    replace_in_editor(page, "// mine\n", everything=False)
    expect(page.get_by_role("button", name="Reset")).to_be_visible()
    tabs = page.locator(".editor .tabs button")
    assert len(set(tabs.evaluate_all("tabs => tabs.map(tab => tab.offsetTop)"))) == 1

    tabs.nth(1).press("Enter")
    expect(tabs.nth(1)).to_have_attribute("aria-pressed", "true")
    expect(tabs.nth(1)).to_be_focused()


def test_an_export_of_format_1_opens_whole_and_loses_no_draft(visit):
    page = visit("/exercises?exercise=scale")
    replace_in_editor(page, "// mine")
    page.goto("/exercises")
    import_file(page, "\ufeff" + json.dumps(EXPORT))
    expect(page.locator(".st-key-group-write")).to_contain_text("Write it · 1 /")
    settle(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Export progress").click()
    entries = json.loads(download.value.path().read_text(encoding="utf-8"))["entries"]
    assert entries.items() > EXPORT["entries"].items()
    assert any("// mine" in value for value in entries.values())
    page.goto("/exercises?exercise=scale")
    expect(page.locator(".cm-content")).to_have_text("// 我的草稿")


def test_a_damaged_file_changes_nothing(visit):
    page = visit("/exercises")
    before = stored(page)
    bad_draft = EXPORT | {"entries": EXPORT["entries"] | {"draft/x": '{"files": 3}'}}
    for content, words in (
        (json.dumps(EXPORT)[:-9], "damaged"),
        (json.dumps(EXPORT | {"format": 2}), "newer"),
        (json.dumps(bad_draft), "damaged"),
    ):
        import_file(page, content)
        expect(page.locator(".transfer")).to_contain_text(words)
    assert stored(page) == before
