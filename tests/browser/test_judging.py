"""The pages that judge a tree, in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible

PHONE = {"width": 390, "height": 800}
ADDRESSES = [
    "carnivores/fit?method=upgma",
    "bacteria-5s/compare",
    "vertebrates/ties",
    "bacteria-5s/topologies",
    "vertebrates/topologies",
    "bacteria-5s/tree?method=nj&root=midpoint",
]


def tips(picture):
    """Each tip's name and its box, from the top down."""
    boxes = {tip.text_content(): tip.bounding_box() for tip in picture.locator(".tips text").all()}
    return dict(sorted(boxes.items(), key=lambda item: item[1]["y"]))


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE, "color_scheme": "dark"}], ids=["desk", "phone"])
@pytest.mark.parametrize("address", ADDRESSES)
def test_a_page_is_accessible_and_leads_with_its_picture(server, new_page, address, options):
    page = new_page(**options)
    page.goto(f"/examples/{address}")
    expect(page.locator(".tree").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)


@pytest.mark.usefixtures("font")
def test_the_result_step_has_room_for_the_links(server, page):
    page.goto("/examples/carnivores/result?method=upgma")
    assert page.locator("#work").evaluate("work => work.scrollHeight <= work.clientHeight")
    page.get_by_role("link", name="Try every tree").click()
    expect(page.locator("h1")).to_contain_text("10,395")
    page.get_by_role("link", name="Neighbor-joining", exact=True).click()
    expect(page).to_have_url(re.compile(r"/result\?method=nj$"))


@pytest.mark.parametrize("has_script", [True, False])
def test_selecting_a_pair_lights_its_path(server, new_page, has_script):
    page = new_page(java_script_enabled=has_script)
    page.goto("/examples/six-taxa/fit")
    before = page.locator(".lit").get_attribute("d")
    page.locator('a[href$="residual.0.3"]').click()
    expect(page.locator(".pinned figcaption")).to_have_text("The path from A to D")
    assert page.locator(".lit").get_attribute("d") != before


def test_selecting_keeps_the_place_and_shows_the_working_on_a_phone(server, new_page):
    page = new_page(viewport=PHONE)
    page.goto("/examples/carnivores/fit")
    cell = page.locator('a[href$="path.1.2"]')
    cell.evaluate("cell => cell.scrollIntoView({block: 'center'})")
    place = page.evaluate("window.placeBefore = scrollY")
    cell.click()
    expect(page.locator("#explained")).to_contain_text("bear, raccoon")
    expect(page.locator("#explained")).to_be_in_viewport(ratio=1)
    expect(cell).to_be_focused()
    assert page.evaluate("[window.placeBefore, scrollY]") == [place, place]


def test_the_broken_clock_shows_as_level_tips_beside_uneven_ones(server, page):
    page.goto("/examples/broken-clock/compare")
    level, uneven = (tips(page.locator(f"#picture-{number}")) for number in (1, 2))
    assert len({round(box["x"]) for box in level.values()}) == 1
    assert uneven["3"]["x"] > uneven["1"]["x"] + 200
    page.locator("#side-2").click()
    page.locator(".side").last.get_by_role("link", name=re.compile("^WPGMA")).click()
    expect(page.locator("h1")).to_contain_text("UPGMA and WPGMA")


def test_a_tied_tree_opens_its_walkthrough(server, page):
    page.goto("/examples/six-taxa/ties")
    page.get_by_role("link", name="Tree 2").click()
    expect(page.locator("#newick")).to_contain_text("(C:0.1,E:0.1)")


def test_rooting_rotating_downloading_and_going_back(server, page):
    page.goto("/examples/broken-clock/tree?method=nj")
    page.locator("#outgroup").select_option(label="4")
    page.get_by_role("button", name="Root").click()
    expect(page.locator("h1")).to_contain_text("outgroup 4")
    assert list(tips(page.locator("#picture"))) == ["4", "1", "3", "2"]

    page.get_by_role("link", name="Rotate 1 + 3", exact=True).click()
    expect(page).to_have_url(re.compile("outgroup=3&rotate=0.2$"))
    assert list(tips(page.locator("#picture"))) == ["4", "3", "1", "2"]
    expect(page.locator("#check")).to_contain_text("6 of 6")
    with page.expect_download() as download:
        page.get_by_role("link", name="Newick").click()
    assert Path(download.value.path()).read_text().strip() == page.locator("#newick").text_content()

    page.go_back()
    expect(page.locator("#newick")).to_contain_text("(1:0.1,3:0.4)")
    page.locator("#branch-2 text").click()
    expect(page.locator("h1")).to_contain_text("on the branch to 3")


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE}], ids=["desk", "phone"])
def test_every_branch_can_be_pointed_at_however_short(server, new_page, options):
    page = new_page(**options)
    page.goto("/examples/carnivores/tree?method=nj")
    page.locator("#picture").scroll_into_view_if_needed()
    hits = page.locator("[id^=branch-] > path:first-child").evaluate_all("""paths => paths.map((path) =>
      Array.from({length: 20}, (_, step) => step / 20).some((share) => {
        const point = path.getPointAtLength(path.getTotalLength() * share);
        const {x, y} = point.matrixTransform(path.getScreenCTM());
        const move = new PointerEvent("pointermove", {clientX: x, clientY: y, bubbles: true});
        document.elementFromPoint(x, y).dispatchEvent(move);
        return path.parentNode.matches(".nearest");
      }))""")
    assert hits == [True] * 13


def test_the_working_does_not_cover_the_tree_on_a_phone(server, new_page):
    page = new_page(viewport={"width": 390, "height": 660})
    page.goto("/examples/carnivores/fit")
    tree, working = (page.locator(part).bounding_box() for part in ("#picture", "#explained"))
    assert working["y"] > tree["y"] + tree["height"]
