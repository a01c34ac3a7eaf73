"""Parsimony and the bootstrap in a real browser, against a real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible

pytestmark = pytest.mark.usefixtures("server")
BIRDS, APES = "/examples/birds-and-crocodiles", "/examples/hominoid-bootstrap"
SANKOFF = "analysis=parsimony&costs=2.5,1,2.5,2.5,1,2.5"


@pytest.mark.parametrize("size", [(1366, 768), (390, 760)], ids=["desk", "phone"])
def test_the_steps_are_accessible_and_fit(new_page, size):
    page = new_page(viewport=dict(zip(("width", "height"), size, strict=True)))
    for address in (f"{BIRDS}/down", f"{BIRDS}/result", f"{APES}/costs?{SANKOFF}", f"{APES}/replicates"):
        page.goto(address)
        expect(page.locator("#step")).to_be_visible()
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address


@pytest.mark.parametrize("has_script", [True, False])
def test_editing_the_costs_changes_the_score(new_page, has_script):
    page = new_page(java_script_enabled=has_script)
    page.goto(f"{APES}/costs?{SANKOFF}")
    for pair in ("A to C", "A to T", "C to G", "G to T"):
        page.get_by_label(pair).fill("1")
    page.get_by_role("button", name="Use these costs").click()
    expect(page.locator("h1")).to_have_text("Every change costs 1")
    page.click("#to-tree-score")
    expect(page.locator("h1")).to_have_text("This tree costs 356")


def test_a_mistyped_tree_comes_back_to_be_corrected(page):
    page.goto(f"{BIRDS}/data")
    page.get_by_text("Score another tree").click()
    page.fill("textarea", typed := "(Frog,(Mouse,(Lizard,(Crocodile,Pidgeon))))")
    page.get_by_role("button", name="Use it").click()
    expect(page.locator(".lead")).to_contain_text("Pidgeon")
    expect(page.locator("textarea")).to_have_value(typed)
    page.fill("textarea", typed.replace("Pidgeon", "pigeon"))
    page.get_by_role("button", name="Try again").click()
    page.click("#to-tree-score")
    expect(page.locator("h1")).to_have_text("This tree needs 18 changes")


def test_a_replicate_opens_as_a_walkthrough(page):
    page.goto(f"{APES}/first-ten")
    page.fill("#number-field", "4")  # the first that lacks Human and Chimpanzee
    page.get_by_role("button", name="Open as a walkthrough").click()
    page.click("#to-result")
    expect(page.locator("#newick")).to_have_text(re.compile(r"\(Chimpanzee:[\d.]+,Gorilla"))


def test_practice_names_a_wrong_set_and_takes_a_right_one(page):
    page.goto(f"{BIRDS}/practice")
    page.get_by_role("button", name="Start").click()
    page.get_by_label("the informative characters").fill("1 2 3 5 6 7 14")
    page.click("#check")
    page.click("#next")
    page.get_by_label("set(Node 6)").fill("no")
    page.click("#check")
    expect(page.locator("#feedback")).to_contain_text("The choice is made on the way down")
    page.get_by_label("set(Node 6)").fill("Yes or no")
    page.get_by_label("changes(Node 6)").fill("1")
    page.click("#check")
    expect(page.locator("#feedback")).to_contain_text("All correct")
