"""Worksheets, keys and whole walkthroughs as Chromium prints them."""

import io
import re

import numpy as np
import pytest
from matplotlib.image import imread
from pypdf import PdfReader

from tests.accessibility import assert_accessible

pytestmark = pytest.mark.usefixtures("server")

PAPERS = ["A4", "Letter"]
PRINTED_WIDTH = 703  # px: A4, the narrower paper, less its margins
CUT_OFF = """() => [...document.querySelectorAll("main :is(table, svg, math)")]
    .filter((part) => part.getBoundingClientRect().right > innerWidth + 1).length"""
SPILLED = """() => [...document.querySelectorAll("thead th")]
    .filter((cell) => cell.scrollHeight > cell.clientHeight + 1).length"""


def printed(page, paper):
    """Each page's text without its spaces, with the browser's headers and footers switched on."""
    pdf = PdfReader(io.BytesIO(page.pdf(format=paper, display_header_footer=True)))
    return [re.sub(r"\s", "", sheet.extract_text()) for sheet in pdf.pages]


@pytest.fixture
def long_names(page):
    """The folder of a dataset as wide as a worksheet takes."""
    names = [f"Bacillus stearothermophilus {number}" for number in range(14)] + ["W" * 40]
    upper = np.triu(np.random.default_rng(1).uniform(0.1, 0.9, (15, 15)).round(4), 1)
    rows = [["", *names], *([name, *map(str, row)] for name, row in zip(names, upper + upper.T, strict=True))]
    response = page.request.post("/walk", form={"data": "\n".join(map("\t".join, rows))})
    return re.search(r"/walk/[^/?]+", response.url)[0]


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("address", "pages"),
    [
        ("?taxa=4", 1),
        ("?taxa=4&method=nj", 1),
        ("?taxa=5", 1),
        ("?taxa=6", 2),
        ("?taxa=6&method=nj", 2),
        ("/key?taxa=6&shape=tie", 1),
    ],
)
@pytest.mark.usefixtures("font")
def test_each_variant_has_few_pages_and_its_number_on_each(page, paper, address, pages):
    page.goto(f"/worksheets{address}&seed=1&variants=2")
    texts = printed(page, paper)
    taken = len(texts) // 2  # a narrow font on the wider paper can save one
    assert 1 <= taken <= pages
    assert [re.findall(r"Variant(\d)", text) for text in texts] == [["1"]] * taken + [["2"]] * taken


@pytest.mark.parametrize("address", ["?taxa=7", "?taxa=8&method=nj", "/key?method=nj", "/key?shape=dna"])
def test_letter_takes_no_more_pages_than_a4(page, address):
    page.goto(f"/worksheets{address}&seed=1")
    a4, letter = (printed(page, paper) for paper in PAPERS)
    assert len(letter) <= len(a4)
    assert "#" not in "".join(a4)  # nor are the lines for names numbered


@pytest.mark.parametrize("paper", PAPERS)
def test_nothing_printed_on_a_sheet_leads_to_its_key(page, paper):
    page.goto("/examples/four-apes/all")
    assert "127.0.0.1" in printed(page, paper)[0]  # the footer is there unless a page does away with it
    page.goto("/worksheets?seed=987654321&title=Homework")
    for text in printed(page, paper):
        assert "HomeworkVariant1NameDate" in text
        assert not re.search("987654321|127.0.0.1|worksheets|seed|answer", text, re.IGNORECASE)


def test_the_address_steps_aside_while_any_browser_prints(page, server):
    page.goto("/worksheets?seed=987654321")
    address_after = "(event) => (dispatchEvent(new Event(event)), location.href)"
    assert page.evaluate(address_after, "beforeprint") == f"{server}/"
    assert page.evaluate(address_after, "afterprint") == f"{server}/worksheets?seed=987654321"


@pytest.mark.parametrize("method", ["upgma", "nj"])
@pytest.mark.usefixtures("font")
def test_wide_tables_fit_the_paper_and_leave_room_to_write(page, long_names, method):
    page.set_viewport_size({"width": PRINTED_WIDTH, "height": 900})
    page.emulate_media(media="print")
    for address in (
        f"{long_names}/worksheet?",
        f"{long_names}/worksheet-key?",
        f"{long_names}/worksheet-key?decimals=10&",
        "/worksheets?seed=1&taxa=12&shape=dna&",
        "/worksheets/key?seed=1&taxa=12&shape=dna&",
        "/examples/vertebrates/worksheet?",
    ):
        page.goto(f"{address}method={method}")
        assert (page.evaluate(CUT_OFF), page.evaluate(SPILLED)) == (0, 0), address
        sizes = page.locator(".blanks .new").evaluate_all(
            "(all) => all.map((c) => [c.offsetWidth, c.offsetHeight])"
        )
        assert bool(sizes) != ("key" in address.split("/")[-1])
        assert all(width >= 32 and height >= 26 for width, height in sizes), address  # 8.5 by 7 mm


@pytest.mark.parametrize(
    "address", ["/worksheets?seed=1", "/worksheets/key?seed=1", "/examples/six-taxa/all"]
)
def test_a_dark_screen_prints_dark_on_light(new_page, address):
    page = new_page(color_scheme="dark")
    page.goto(address)
    page.emulate_media(media="print")
    ink, ground = page.locator("main .card:visible").first.evaluate(
        "(card) => [getComputedStyle(card).color, getComputedStyle(card).backgroundColor]"
    )
    assert max(map(int, re.findall(r"\d+", ink))) < 64
    assert ground == "rgb(255, 255, 255)"


@pytest.mark.parametrize("paper", PAPERS)
def test_no_step_of_a_walkthrough_is_parted_from_its_heading(page, paper):
    page.goto("/examples/six-taxa/all")
    _, *later = printed(page, paper)
    assert later
    assert all(re.match("ROUND|DATA|RESULT", text) for text in later)


@pytest.mark.usefixtures("font")
def test_no_table_of_a_wide_walkthrough_is_cut_off(page, long_names):
    page.set_viewport_size({"width": 688, "height": 900})  # this page has wider margins
    page.emulate_media(media="print")
    page.goto(f"{long_names}/all?method=nj")
    assert page.evaluate(CUT_OFF) == 0


def test_pages_that_the_form_has_outdated_cannot_be_printed_by_mistake(page):
    page.goto("/worksheets?seed=5")
    page.get_by_label("Variants").fill("3")
    assert page.locator("[inert] [data-print], .paper[inert]").count() == 2
    page.get_by_role("button", name="Update").click()
    page.wait_for_url("**variants=3**")
    assert (page.locator(".paper").count(), page.locator("[inert]").count()) == (3, 0)


@pytest.mark.parametrize("scripts", [True, False])
def test_after_back_the_form_agrees_with_its_pages(new_page, scripts):
    page = new_page(java_script_enabled=scripts)
    page.goto("/worksheets?seed=5&variants=1")
    page.get_by_label("Variants").fill("2")
    page.get_by_role("button", name="Update").click()
    page.wait_for_url("**variants=2**")
    page.go_back()
    assert page.get_by_label("Variants").input_value() == "1"
    assert (page.locator(".paper").count(), page.locator("[inert]").count()) == (1, 0)


def test_the_form_changes_the_set_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/worksheets?seed=5&decimals=3")
    page.get_by_label("Title").fill("Quiz 2")
    page.get_by_label("Variants").fill("3")
    page.get_by_label("Method").select_option("nj")
    page.get_by_role("button", name="Update").click()
    page.get_by_role("link", name="Answer key").click()
    assert page.locator(".paper h2").all_text_contents() == ["Quiz 2"] * 3
    assert all(part in page.url for part in ("/key?", "seed=5", "method=nj", "decimals=3"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", ["/worksheets", "/worksheets/key"])
def test_the_pages_are_accessible_and_fit_a_phone(new_page, path, scheme):
    page = new_page(color_scheme=scheme, viewport={"width": 390, "height": 844})
    page.goto(f"{path}?seed=1&taxa=7&shape=dna&method=nj")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.evaluate(CUT_OFF) == 0


def test_a_root_sign_takes_in_the_whole_fraction(page):
    page.goto("/examples/bacteria-5s/worksheet?method=ward")
    page.emulate_media(media="print")
    formula = page.locator("math", has_text="²").screenshot()
    ink = imread(io.BytesIO(formula))[..., :3].mean(axis=2) < 0.75
    assert ink[len(ink) * 3 // 4 :, :8].any()  # to the left of the denominator
