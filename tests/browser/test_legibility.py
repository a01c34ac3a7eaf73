"""The sizes and overlaps of every step, with real names, on a laptop, a projector and a phone.

The thousand steps of 200 taxa are in tests/extended/.
"""

from functools import partial
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PROJECTOR, SCROLLING_SCREENS, WHOLE_SCREENS, Screen, faults_of, open_data
from tests.browser.test_walkthrough import PHONE, each_step

UP_TO_EIGHT = ["carnivores", "hominoid-mtdna", "8 binomials", "8 titles"]
UP_TO_TEN = ["carnivores", "hominoid-mtdna", "vertebrates", "10 binomials", "10 titles"]
ROUNDS = ["method=upgma", "method=nj"]

SMALLEST_NUMBER = """Math.min(...[...document.querySelectorAll(".sheet tbody td")]
  .map((cell) => parseFloat(getComputedStyle(cell).fontSize)))"""
UNDER_THE_STRIP = """[...document.querySelectorAll(".sheet, #explained")].some((part) =>
  part.getBoundingClientRect().bottom > document.querySelector(".picture").getBoundingClientRect().top)"""


@pytest.fixture
def opened(new_page, server):
    return partial(open_data, new_page)


@pytest.mark.parametrize(
    ("data", "options"),
    [
        *product(UP_TO_TEN, ROUNDS),
        *product(["vertebrates", "vertebrates-printed", "saitou-nei", "hominoid-bootstrap"], [""]),
        ("8 binomials", "method=fitch-margoliash"),
        ("hominoid-mtdna", "analysis=parsimony"),
    ],
)
def test_up_to_ten_taxa_have_numbers_of_15_px_and_nothing_clipped(opened, data, options):
    page, folder = opened(data)
    assert faults_of(page, f"{folder}/data?{options}", WHOLE_SCREENS) == {}


@pytest.mark.parametrize(
    ("data", "options"),
    [*product(UP_TO_EIGHT, ROUNDS), ("8 binomials", "analysis=conditions"), ("hominoid-bootstrap", "")],
)
def test_up_to_eight_are_presented_at_20_px(opened, data, options):
    page, folder = opened(data)
    assert faults_of(page, f"{folder}/data?{options}&present=on", [PROJECTOR]) == {}


@pytest.mark.parametrize("options", ROUNDS)
@pytest.mark.parametrize("data", ["20 binomials", "20 titles"])
def test_large_tables_scroll_rather_than_shrink_and_keep_the_step_in_view(opened, data, options):
    page, folder = opened(data)
    assert faults_of(page, f"{folder}/data?{options}", SCROLLING_SCREENS) == {}


def test_the_sweep_sees_small_type_and_clipping(opened):
    page, folder = opened("20 titles")
    found = faults_of(page, f"{folder}/round-18-totals?method=nj", [Screen(900, 400, 20)])["result"]
    assert [fault.split(":")[0] for fault in found] == ["at 900 px, small", "at 900 px, clipped"]


def test_the_timeline_never_reaches_back_or_next(opened):
    page, folder = opened("200 titles")
    page.goto(f"{folder}/round-120-pick?method=upgma")
    for width in (320, 390, 700, 900, 1000, 1160, 1280, 1350, 1366, 1920):
        page.set_viewport_size({"width": width, "height": 800})
        back, line, onward = (
            page.locator(part).bounding_box() for part in ("#previous", "#timeline ol", "#next")
        )
        assert back["x"] + back["width"] <= line["x"] <= onward["x"] - line["width"], width
        assert onward["x"] + onward["width"] <= width
        assert page.locator("#timeline ol").evaluate("line => line.scrollWidth <= line.clientWidth"), width


@pytest.mark.parametrize(("data", "method"), [("carnivores", "nj"), ("10 titles", "upgma")])
def test_a_phone_shows_table_equation_and_tree_together_under_one_row_of_controls(opened, data, method):
    page, folder = opened(data, **PHONE)
    for step in each_step(page, f"{folder}/data?method={method}"):
        assert page.locator("#bar").bounding_box()["height"] < 60
        if page.locator("#explained").count():
            assert not page.evaluate(UNDER_THE_STRIP), step
        expect(page.locator(".picture")).to_be_in_viewport(ratio=1)


def test_long_column_names_do_not_hide_the_new_number_on_a_small_phone(opened):
    page, folder = opened("bacteria-5s", viewport={"width": 390, "height": 700})
    page.goto(f"{folder}/round-1-reduce")
    assert page.locator(".sheet .selected").evaluate(
        """cell => { const { x, y, width, height } = cell.getBoundingClientRect();
          return cell.contains(document.elementFromPoint(x + width / 2, y + height / 2)); }"""
    )


def test_the_strip_opens_on_a_tap_and_stays_open(opened):
    page, folder = opened("carnivores", **PHONE)
    page.goto(f"{folder}/round-2-branches?method=upgma")
    expect(page.locator(".node-dot.as-new")).to_be_in_viewport()
    assert page.locator(".picture").bounding_box()["height"] < PHONE["viewport"]["height"] / 4
    page.locator(".picture").tap()
    page.locator("#next").tap()
    expect(page.locator("h1")).to_contain_text("Replace")
    expect(page.locator(".tree")).to_be_in_viewport(ratio=1)


def test_a_tree_that_is_opened_on_a_phone_has_lengths_of_12_px(opened):
    page, folder = opened("carnivores", **PHONE)
    page.goto(f"{folder}/result?method=nj")
    page.locator(".picture").tap()
    size = "label => parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a"
    assert page.locator(".lengths text").first.evaluate(size) >= 12


def test_what_is_folded_can_be_read_and_the_keys_still_move(opened):
    page, folder = opened("10 binomials")
    page.goto(f"{folder}/round-1-transform?method=nj")
    rule = page.locator(".telling h1 + p")
    expect(rule).to_be_hidden()
    page.locator(".unfold").click()
    expect(rule).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#step")).to_have_attribute("data-step", "round-1-pick")


def test_one_key_enlarges_the_numbers_or_the_tree(opened):
    page, folder = opened("carnivores")
    page.goto(f"{folder}/round-1-totals?method=nj&present=on")
    name = page.locator(".tree .tips text").first
    number, tip = page.evaluate(SMALLEST_NUMBER), name.bounding_box()["height"]
    page.keyboard.press("n")
    expect(name).to_be_hidden()
    assert page.evaluate(SMALLEST_NUMBER) > 1.25 * number
    page.keyboard.press("t")
    page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_contain_text("Allow")
    assert name.bounding_box()["height"] > 1.25 * tip
    page.keyboard.press("t")
    expect(page.locator(".sheet").first).to_be_visible()
