"""The set-up lesson, with real clicks and a real paste."""

from playwright.sync_api import expect

from tests.browser.conftest import settle


def test_choices_rewrite_the_steps_and_survive_a_reload(visit):
    page = visit("/environment?step=install")
    page.get_by_text("Windows", exact=True).click()
    expect(page.get_by_text("wsl --install")).to_be_visible()
    page.reload()
    expect(page.get_by_text("wsl --install")).to_be_visible()


def test_own_output_replaces_an_example(visit):
    page = visit("/environment?step=npu_smi")
    page.get_by_text("A developer board").click()
    expect(page.get_by_text("--npu-arch=dav-3002")).to_be_visible()
    settle(page)

    page.get_by_role("textbox").fill("me@secret:~$ npu-smi info\r\n| 5\xa0910B4 | OK | 90.0 |")
    page.get_by_role("button", name="Diagnose").click()
    expect(page.get_by_text("NPU 5: 910B4")).to_be_visible()
    settle(page)
    assert page.url.endswith("?step=npu_smi")

    page.get_by_text("A developer board").click()
    expect(page.get_by_text("NPU 0: 310B4")).to_be_visible()
