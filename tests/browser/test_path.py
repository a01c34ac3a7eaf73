import pytest
from playwright.sync_api import expect

from cladewalk.drills import ask
from tests.accessibility import assert_accessible
from tests.browser.test_practice import PHONE
from tests.browser.test_tree_builder import start

pytestmark = pytest.mark.usefixtures("server")


def test_the_browser_ticks_off_what_was_done_until_that_is_cleared(page):
    page.goto("/examples/bacteria-5s/data")
    page.keyboard.press("End")
    expect(page.locator("#step")).to_have_attribute("data-step", "result")
    start(page).click("#to-type")
    page.fill("#newick", "(((A:2,B:2):4,D:6):1,C:7);")
    page.click("#check")
    page.click("#next")
    expect(page.locator("#headline")).to_contain_text("first try")

    page.goto("/learn")
    expect(page.locator(".done b")).to_have_text(["Worked example", "Tree only"])
    assert_accessible(page)
    assert page.context.cookies() == []
    page.click("#forget")
    page.reload()
    expect(page.locator(".done")).to_have_count(0)


@pytest.mark.parametrize("options", [PHONE, {"java_script_enabled": False}], ids=["phone", "plain"])
def test_a_drill_goes_from_question_to_question(new_page, options):
    page = new_page(**options)
    page.goto("/practice")
    page.click("text=The same tree, drawn differently")
    for number in (1, 2):
        expect(page.locator("#drill-heading")).to_contain_text(f"Question {number}")
        [right] = ask("same-tree", number).question.right
        page.click(f"#option-{'b' if right == 'a' else 'a'}")
        expect(page.locator("#drill-verdict")).to_contain_text("Not quite.")
        page.click(f"#option-{right}")
        expect(page.locator("#drill-verdict")).to_contain_text("Right.")
        if options is PHONE:
            assert_accessible(page)
        page.click("#next-question")
