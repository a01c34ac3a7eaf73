"""The sizes and overlaps of every step, with real names, on a laptop, a projector and a phone."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.real_names import SPECIES, genbank_titles, table_of
from tests.browser.test_walkthrough import PHONE, each_step
from tests.fonts import font_script

OWN = {
    "8 binomials": SPECIES[:8],
    "10 binomials": SPECIES[:10],
    "10 titles": genbank_titles(10),
    "20 titles": genbank_titles(20),
    "200 titles": genbank_titles(200),
}
UP_TO_EIGHT = ["carnivores", "hominoid-mtdna", "8 binomials"]
UP_TO_TEN = ["carnivores", "hominoid-mtdna", "vertebrates", "10 binomials", "10 titles"]

SMALLEST_NUMBER = """Math.min(...[...document.querySelectorAll(".sheet tbody td")]
  .map((cell) => parseFloat(getComputedStyle(cell).fontSize)))"""
CLIPPED = """[...document.querySelectorAll("html, [data-scroll]")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
  .map((box) => box.id)"""
# Labels of the tree that overlap, and slanted names that leave their card.
OVERLAPS = """(() => {
  const all = (parts) => [...document.querySelectorAll(parts)], box = (part) => part.getBoundingClientRect();
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const leaves = (inner, outer) => inner.left < outer.left - 1 || inner.top < outer.top - 3;
  const labels = all(".tree text").map(box);
  return [
    ...all(".tree text").filter((_, at) => labels.slice(0, at).some((other) => meet(labels[at], other))),
    ...all(".slanted thead span").filter((name) => leaves(box(name), box(name.closest("table")))),
  ].map((part) => part.textContent);
})()"""
UNDER_THE_STRIP = """[...document.querySelectorAll(".sheet, #explained")].some((part) =>
  part.getBoundingClientRect().bottom > document.querySelector(".picture").getBoundingClientRect().top)"""


@pytest.fixture
def opened(new_page, server):
    """Open a page in the wide font, and give it with the folder of a dataset."""

    def open_page(data, **options):
        page = new_page(reduced_motion="reduce", **options)
        page.add_init_script(font_script("wide"))
        if data not in OWN:
            return page, f"/examples/{data}"
        posted = page.request.post("/walk", form={"data": table_of(OWN[data]), "kind": "distance"})
        return page, urlsplit(posted.url).path.removesuffix("/data")

    return open_page


def faults_of(page, address, least_type):
    faults = {}
    for step in each_step(page, address):
        size, clipped, overlaps = page.evaluate(f"[{SMALLEST_NUMBER}, {CLIPPED}, {OVERLAPS}]")
        if size < least_type - 0.01 or clipped or overlaps:
            faults[step] = round(size, 1), clipped, overlaps
    return faults


@pytest.mark.parametrize("method", ["upgma", "nj"])
@pytest.mark.parametrize("data", UP_TO_TEN)
def test_up_to_ten_taxa_have_numbers_of_15_px_and_nothing_clipped(opened, data, method):
    page, folder = opened(data)
    assert faults_of(page, f"{folder}/data?method={method}", 15) == {}


@pytest.mark.parametrize("method", ["upgma", "nj"])
@pytest.mark.parametrize("data", UP_TO_EIGHT)
def test_up_to_eight_are_presented_at_20_px(opened, data, method):
    page, folder = opened(data)
    assert faults_of(page, f"{folder}/data?method={method}&present=on", 20) == {}


@pytest.mark.parametrize(("width", "height", "least_type"), [(1280, 800, 14), (1920, 1080, 20)])
def test_other_screens_have_type_in_proportion(opened, width, height, least_type):
    page, folder = opened("10 binomials", viewport={"width": width, "height": height})
    assert faults_of(page, f"{folder}/data?method=nj", least_type) == {}


@pytest.mark.parametrize("data", ["20 titles", "200 titles"])
def test_large_tables_scroll_rather_than_shrink_and_leave_the_equation_in_view(opened, data):
    page, folder = opened(data)
    for step in ["data", *(f"round-9-{kind}" for kind in ("totals", "pick", "branches", "reduce")), "result"]:
        page.goto(f"{folder}/{step}?method=nj")
        assert page.evaluate(f"[{SMALLEST_NUMBER} >= 13, {OVERLAPS}]") == [True, []], step
        if step.startswith("round"):
            expect(page.locator("#explained")).to_be_in_viewport(ratio=1)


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


def test_a_wide_tree_that_is_opened_on_a_phone_has_lengths_of_12_px(opened):
    page, folder = opened("carnivores", **PHONE)
    page.goto(f"{folder}/result?method=nj")
    page.locator(".picture").tap()
    size = "label => label.getAttribute('font-size') * label.getScreenCTM().a"
    assert page.locator(".lengths text").first.evaluate(size) >= 12


def test_what_is_folded_can_be_read_and_the_keys_still_move(opened):
    page, folder = opened("vertebrates")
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
