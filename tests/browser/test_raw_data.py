import random

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible

pytestmark = pytest.mark.usefixtures("server")

APES, VERTEBRATES = "/examples/hominoid-mtdna", "/examples/vertebrates"
SEQUENCE_STEPS = [
    *("data", "proportions?model=jc69", "proportions?model=k2p", "base-pairs?model=gtr"),
    *(f"distances?model={model}" for model in ("jc69", "k2p", "gtr")),
]
CHARACTER_STEPS = ["data", "coded", "similarities", "distances?view=distance"]
EVERY_KIND = [
    *(f"{APES}/{step}" for step in SEQUENCE_STEPS),
    *(f"{VERTEBRATES}/{step}" for step in CHARACTER_STEPS),
    "/examples/four-apes/distances?model=jc69",
]
NAMES = ['<b>&"', "名前", "Orangutan", "Gibbon", "Macaque", "Tarsier", "Lemur catta", "Mouse"]


def submitted(page, data):
    """The folder of the walkthrough's pages."""
    return page.request.post("/walk", form={"data": data}).url.rpartition("/")[0]


def eight_sequences():
    draw = random.Random(0)
    rows = ([draw.choice("ACGT-") if draw.random() < 0.2 else base for base in "ACGT" * 70] for _ in NAMES)
    return "".join(f">{name}\n{''.join(row)}\n" for name, row in zip(NAMES, rows, strict=True))


@pytest.mark.parametrize("has_script", [True, False])
def test_the_pair_and_the_window_can_be_chosen(new_page, has_script):
    page = new_page(java_script_enabled=has_script)
    page.goto(f"{APES}/data")
    page.locator("#pair-second").select_option("Gibbon")
    if not has_script:
        page.get_by_role("button", name="Show").click()
    expect(page.locator(".tally")).to_contain_text("45 transversions")
    page.get_by_role("link", name="Later sites").click()
    expect(page.locator(".sites thead th").first).to_have_text("61")
    page.locator("#site").fill("891")
    page.locator("#site").press("Enter")
    expect(page.locator(".verdicts td")).to_have_count(6)
    expect(page.locator(".tally")).to_contain_text("45 transversions")


def test_selecting_a_similarity_lines_up_its_taxa(page):
    page.goto(f"{VERTEBRATES}/similarities")
    page.get_by_role("link", name="92.31").click()
    expect(page.locator("h1")).to_have_text("gecko and snake match in 12 of 13 characters")
    expect(page.locator(".traits .differs > *")).to_have_text(["legs", "yes", "≠", "no"])
    expect(page.get_by_role("img", name="match", exact=True)).to_have_count(12)


def test_model_and_gaps_switch_in_place_and_keep_the_pair(page):
    page.goto(f"{APES}/distances?cell=d.0.4")
    page.locator(".switch").get_by_role("link", name="GTR").click()
    expect(page.locator(".result")).to_have_text("0.2145")
    expect(page.locator(".plot-key")).to_contain_text("Human–Gibbon")
    page.locator("#options").click()
    page.locator(".settings").get_by_role("link", name="Raw proportion").click()
    expect(page.locator("h1")).to_have_text("Human and Chimpanzee differ at 78 of 896 sites")
    page.locator(".switch").get_by_role("link", name="Complete deletion").click()
    expect(page.locator(".tally")).to_contain_text("895 sites used")


def test_an_undefined_distance_leads_to_what_would_work(page):
    page.goto("/examples/four-apes")
    page.get_by_role("link", name="Correct as raw DNA proportions").click()
    expect(page.locator(".undefined-pairs li")).to_have_text(["chimp and gorilla"])
    page.get_by_role("link", name="Raw proportion").click()
    expect(page.locator("#step")).to_have_attribute("data-step", "data")
    page.goto("/examples/four-apes?model=jc69")
    page.get_by_role("link", name="Edit the data").click()
    assert "5/6" in page.locator("textarea").input_value()


def test_rounding_to_the_limit_offers_to_stop_rounding(page):
    folder = submitted(page, f">x\n{'A' * 1000}\n>y\n{'A' * 253}{'C' * 747}\n")
    page.goto(f"{folder}/distances?paper=2")
    page.get_by_role("link", name="Stop rounding").click()
    expect(page.locator(".result")).to_have_text("4.141")


def test_names_stay_text(page):
    traits = "\t".join(["taxon", "<b>legs", "fur"]) + "".join(f"\n{name}\t<i>\tno" for name in NAMES[:3])
    for data, steps in ((eight_sequences(), SEQUENCE_STEPS), (traits, CHARACTER_STEPS)):
        folder = submitted(page, data)
        for step in steps:
            page.goto(f"{folder}/{step}")
            assert all(name in page.locator("main").inner_text() for name in NAMES[:2]), step
            assert page.locator(":is(h1, table, math, .picture, select) :is(i, b)").count() == 0, step


@pytest.mark.usefixtures("font")
def test_eight_sequences_and_the_examples_need_no_scrolling(page):
    folder = submitted(page, eight_sequences())
    for address in (*(f"{folder}/{step}" for step in SEQUENCE_STEPS), *EVERY_KIND):
        page.goto(address)
        scrolling = page.evaluate(
            """[...document.querySelectorAll("html, [data-scroll], .scroller")]
                .map(box => [box.id, box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight])
                .filter(([, across, down]) => across > 1 || down > 1)"""
        )
        assert not scrolling, address[-40:]


@pytest.mark.usefixtures("font")
def test_a_phone_never_scrolls_sideways(new_page):
    page = new_page(viewport={"width": 390, "height": 844}, is_mobile=True)
    for address in (*EVERY_KIND, f"{APES}/all", f"{VERTEBRATES}/all"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, address


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(new_page, scheme):
    page = new_page(color_scheme=scheme)
    for address in EVERY_KIND:
        page.goto(address)
        assert_accessible(page)
