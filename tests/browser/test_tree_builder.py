import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.browser.test_practice import PHONE, Keyboard

pytestmark = pytest.mark.usefixtures("server")

# d(A, ·) = 4, 14, 12, as in the generator’s own example.
CLOCK = "/practice/clock/4/1?method=upgma&level=tree"
HEIGHTS = {"AB": "2", "ABD": "6", "ABCD": "7"}
RIGHT, WRONG = ["A", "B", "AB", "D", "ABD", "C"], ["A", "D", "AD", "B", "ABD", "C"]


def start(page, address=CLOCK):
    page.goto(address)
    page.click(".starting .primary")
    page.wait_for_url("**/tree")
    return page


def build(page, presses, press):
    for name in presses:
        was = page.inner_text("#status")
        press(f"#node-{name}")
        expect(page.locator("#status")).not_to_have_text(was)


def test_by_keyboard_alone(page):
    keyboard = Keyboard(start(page))
    build(page, RIGHT, keyboard.press)
    assert_accessible(page)
    keyboard.reach("#height-AB")
    for name in ("AB", "ABCD", "ABD"):  # Enter goes to the next empty field, and at last checks
        expect(page.locator(f"#height-{name}")).to_be_focused()
        page.keyboard.type(HEIGHTS[name])
        page.keyboard.press("Enter")
    expect(page.locator("#feedback")).to_have_text("Correct.")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator("#headline")).to_have_text("Your tree was right at the first try")


@pytest.mark.parametrize(
    ("options", "action"), [(PHONE, "tap"), ({"java_script_enabled": False}, "click")], ids=["touch", "plain"]
)
def test_a_wrong_tree_is_marked_on_the_drawing_and_mended_by_a_move(new_page, options, action):
    page = start(new_page(**options))
    press = getattr(page, action)
    build(page, WRONG, press)
    press("#check")
    expect(page.locator("#feedback")).to_contain_text("You joined A and D, at 12; in round 1, A and B are")
    expect(page.locator(".wrong > .stem > .handle")).to_have_id("node-AD")
    build(page, ["B", "A"], press)
    for name, height in HEIGHTS.items():
        page.fill(f"#height-{name}", height)
    assert page.locator("html").bounding_box()["width"] == page.viewport_size["width"]
    press("#check")
    expect(page.locator("#feedback")).to_have_text("Correct.")
    press("#next")
    expect(page.locator("#headline")).to_have_text("Your tree scored 82%")


def test_quick_presses_all_count_and_a_reload_keeps_the_tree(page):
    start(page).evaluate("for (const tip of 'ABCD') document.getElementById(`node-${tip}`).click()")
    page.fill("#height-CD", "3/2")
    page.wait_for_url("**height-CD=3%2F2**")
    page.reload()
    expect(page.locator("#node-AB")).to_be_visible()
    expect(page.locator("#height-CD")).to_have_value("3/2")


def test_newick_is_drawn_as_it_is_typed_and_its_faults_are_pointed_at(page):
    start(page).click("#to-type")
    page.fill("#newick", "(((A:2,B:2):4,D:x):1,C:7);")
    expect(page.locator("#preview mark")).to_have_text(":")
    assert_accessible(page)
    page.fill("#newick", "(((A:2,B:2):4,D:6):1,C:7);")
    expect(page.locator("#preview svg")).to_be_visible()
    page.click("#check")
    expect(page.locator("#feedback")).to_have_text("Correct.")


def test_the_slip_is_sought_from_the_round_that_differs(page):
    build(start(page), ["A", "B", "AB", "C", "ABC", "D"], page.click)
    page.click("#check")
    page.click("#find-slip")
    expect(page.locator("#step")).to_have_attribute("data-step", "round-1-reduce")


def test_six_taxa_five_levels_deep_fit_across_a_phone(new_page):
    page = start(new_page(**PHONE), "/practice/noisy/6/3?method=upgma&level=tree")
    build(page, ["A", "B", "AB", "C", "ABC", "D", "ABCD", "E", "ABCDE", "F"], page.tap)
    page.fill("#height-ABC", "11.75")
    for part in "#sketch", "#height-ABC":
        assert page.locator(part).evaluate("part => part.scrollWidth <= part.clientWidth"), part
