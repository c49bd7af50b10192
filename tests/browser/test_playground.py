import re
import zipfile

from playwright.sync_api import expect

from ascend_core.workbench.packing import to_zip
from tests.browser.conftest import settle
from tests.browser.reader import metric, replace_in_editor
from tests.workbench.test_job import SCALE, SETUP


def expect_check(page, words):
    expect(metric(page, "Against NumPy")).to_contain_text(words)
    settle(page)


def test_a_failed_run_is_marked_and_the_draft_survives_a_reload(visit):
    page = visit("/playground")
    expect_check(page, "Matches")
    for key in ("gantt", "verdict"):
        expect(page.locator(f".st-key-{key}")).to_be_in_viewport(ratio=1)
    replace_in_editor(page, "void oops() { <b>加法</b> }\n", everything=False)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".cm-lint-marker-error").first).to_be_visible()

    page.reload()
    expect(page.locator(".cm-content")).to_contain_text("<b>加法</b>")
    settle(page)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset").click()
    expect_check(page, "Matches")

    replace_in_editor(page, "", everything=False)
    page.keyboard.type("DataCopyP")
    expect(page.get_by_role("option", name="DataCopyPad").first).to_be_visible()


def test_reset_loses_no_code(visit):
    page = visit("/playground")
    replace_in_editor(page, "// edited\n", everything=False)
    page.once("dialog", lambda dialog: dialog.accept("mine.h"))
    page.get_by_role("button", name="Add a file").click()
    replace_in_editor(page, "// added")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset").click()
    settle(page)
    code = page.locator(".cm-content")
    expect(code).to_have_text("// added")

    page.locator(".editor").get_by_role("button", name="axpy.cpp").click()
    expect(code).to_contain_text("A kernel on its own")
    expect(code).not_to_contain_text("// edited")
    code.press("Control+z")
    expect(code).to_contain_text("// edited")


def test_the_editor_scrolls_to_an_error_and_the_page_does_not(visit):
    page = visit("/playground")
    expect_check(page, "Matches")
    replace_in_editor(page, "\n" * 80 + "oops" + "\n" * 80, everything=False)
    page.keyboard.press("Control+Home")
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".cm-lint-marker-error").first).to_be_in_viewport()
    settle(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollTop") == 0

    page.locator(".st-key-project input").click()
    page.get_by_role("option", name="Swish").click()
    expect(page.locator(".cm-line", has_text="// y = x / (1 + exp")).to_be_in_viewport()


def test_a_draft_that_this_browser_lacks_leaves_the_editor_working(visit):
    page = visit("/playground?draft=upload/elsewhere")
    expect(page.get_by_text("no such draft")).to_be_visible()
    settle(page)
    expect(page.get_by_test_id("stAlert")).to_have_count(1)
    expect(page.locator(".editor .tabs button")).to_have_text(["+"])

    page.locator(".cm-scroller").click()
    page.once("dialog", lambda dialog: dialog.accept("mine.cpp"))
    page.get_by_role("button", name="Add a file").click()
    expect(page.locator(".editor .tabs button")).to_have_text(["mine.cpp", "+"])


def test_the_editor_and_the_charts_leave_no_listener_behind(visit):
    page = visit("/")
    inspector = page.context.new_cdp_session(page)

    def listeners():
        script = "['storage', 'keyup'].map(name => getEventListeners(window)[name]?.length).join()"
        options = {"expression": script, "includeCommandLineAPI": True}
        return inspector.send("Runtime.evaluate", options)["result"]["value"].split(",")

    storage_before, keyup_before = listeners()
    page.get_by_role("link", name="Playground").first.click()
    expect_check(page, "Matches")
    storage, keyup = listeners()
    assert storage != storage_before
    assert keyup != keyup_before

    page.get_by_role("link", name="Home").click()
    settle(page)
    assert listeners() == [storage_before, keyup_before]


def test_on_a_phone_the_result_comes_before_the_form_and_the_lanes_have_room(visit):
    page = visit("/playground", viewport={"width": 390, "height": 844})
    expect_check(page, "Matches")
    lanes = page.locator(".st-key-gantt .nsewdrag").bounding_box()
    assert lanes["width"] > 0.6 * 390
    assert lanes["y"] < page.locator(".st-key-defines").bounding_box()["y"]


def test_an_upload_runs_and_its_form_travels_in_a_link_and_a_zip(visit):
    page = visit("/playground")
    page.get_by_role("button", name="Upload").click()
    archive = to_zip({"作业/scale.cpp": SCALE.replace(b"\n", b"\r\n"), "作业/run.toml": SETUP})
    upload = {"name": "作业.zip", "mimeType": "application/zip", "buffer": archive}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_label("tiling.factor")).to_have_value("2.5")
    expect_check(page, "Matches")
    page.keyboard.press("Escape")

    page.get_by_label("y: Range, or expected").fill("x * 3")
    page.keyboard.press("Enter")
    expect_check(page, "64 wrong")
    page.wait_for_function("Object.values(localStorage).some(draft => draft.includes('x * 3'))")
    page.reload()
    expect_check(page, "64 wrong")
    expect(page.locator(".st-key-project input")).to_have_value("1. 作业.zip")

    page.get_by_role("button", name="Save or share").click()
    link = page.get_by_text(re.compile(r"\?code=")).inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a zip").click()
    assert zipfile.ZipFile(download.value.path()).read("scale.cpp") == SCALE
    expect_check(visit(link), "64 wrong")


def test_a_lesson_kernel_opens_at_the_readers_settings(visit):
    page = visit("/add?step=room&tile=1024")
    page.goto(page.get_by_role("link", name="Open in playground").get_attribute("href"))
    expect(page.get_by_label("tileLength")).to_have_value("1024")


def test_a_suggestion_changes_the_form(visit):
    page = visit("/playground?draft=lesson/lab/swish")
    promised = re.search(r"at (\S+ µs) \(", page.get_by_text("simulated at").inner_text())[1]
    page.get_by_role("button", name="Try it").click()
    expect(metric(page, "Estimated time")).to_have_text(promised)


def test_an_untouched_template_follows_the_language(visit):
    page = visit("/playground?lang=en")
    expect_check(page, "Matches")
    page.get_by_text("中文").click()
    expect(page.locator(".cm-content")).to_contain_text("单独的核函数")
    expect(page.get_by_text("瓶颈在")).to_be_visible()
    settle(page)
    expect(page.locator(".editor button[hidden]")).to_have_text("还原")
    expect(page.get_by_role("button", name="还原")).to_be_hidden()
