"""The methods that handouts add, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible

PHONE = {"width": 390, "height": 800}


@pytest.mark.parametrize(
    "address",
    [
        "/examples/limb-by-limb/regrow-2-attach",
        "/examples/three-points/round-2-three-point",
        "/examples/bacteria-5s/quartets?analysis=conditions",
        "/examples/dendrogram/cut",
        "/examples/limb-by-limb/result?method=given",
    ],
)
def test_a_step_is_accessible_and_fits_a_phone(server, new_page, address):
    page = new_page(viewport=PHONE)
    page.goto(address)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)


def test_a_tree_of_ones_own_is_mistyped_mended_and_fitted(server, page):
    page.goto("/examples/bacteria-5s/result?method=given")
    field, use = (
        page.get_by_label("Newick, or a list of edges"),
        page.get_by_role("button", name="Use it"),
    )
    typed = "((Bacillus subtilis,Bacillus stearothermophilus),Micrococcus luteus,"
    typed += "(Lactobacillus viridescens,Acholeplasma modicum)"
    field.fill(typed)
    use.click()
    expect(page.get_by_text("This bracket is never closed")).to_be_visible()
    expect(field).to_have_value(typed)
    field.fill(f"{typed});")
    use.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your tree joins five taxa, with no root")
    page.get_by_role("link", name="Fit", exact=True).click()
    expect(page.get_by_role("heading", name="Sum of squares")).to_be_visible()


def test_selecting_a_distance_lights_its_path(server, page):
    page.goto("/examples/tree-to-matrix/distances")
    page.get_by_role("link", name="18", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The path from C to D is 18 long")
    expect(page.locator(".explained").first).to_contain_text("9+5+4")
