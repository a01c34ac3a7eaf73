import re
import time

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.connection import set_offline

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
pytestmark = pytest.mark.usefixtures("server")


def at_step(page, name):
    expect(page.locator("#step")).to_have_attribute("data-step", name)


def each_step(page, address):
    """Go through a walkthrough by keyboard."""
    page.goto(address)
    while True:
        name = page.locator("#step").get_attribute("data-step")
        yield name
        if name == "result":
            return
        page.keyboard.press("ArrowRight")
        page.wait_for_selector(f'#step:not([data-step="{name}"])')


@pytest.mark.parametrize("address", ["/examples/six-taxa", "/examples/half-sum-trap"])
def test_keys_walk_forward_and_back_without_loading_a_page(page, address):
    loads = []
    page.on("load", lambda _: loads.append(page.url))
    names = list(each_step(page, address))
    for name, key in zip(names[-2::-1], ["ArrowLeft", "PageUp"] * len(names), strict=False):
        page.keyboard.press(key)
        at_step(page, name)
    for key, name in [("PageDown", names[1]), ("End", "result"), ("Home", "data")]:
        page.keyboard.press(key)
        at_step(page, name)
    assert len(loads) == 1


def test_fast_presses_on_a_slow_network_are_neither_lost_nor_reordered(page):
    page.goto("/examples/carnivores")
    page.route("**/round-*", lambda route: (time.sleep(0.05), route.continue_()))
    for key in ["ArrowRight"] * 8 + ["ArrowLeft"] * 2 + ["PageDown"]:
        page.keyboard.press(key)
    for _ in range(3):
        page.locator("#next").click()
    at_step(page, "round-4-pick")
    page.wait_for_timeout(300)
    at_step(page, "round-4-pick")


def test_history_and_reload_keep_the_step_and_the_tie_choice(page):
    page.goto("/examples/six-taxa")
    page.locator("#to-round-1-pick").click()
    page.get_by_role("link", name="C + E").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_have_text("Join C and E at height 0.1")
    expect(page).to_have_title(re.compile("^Join C and E"))
    page.reload()
    expect(page.locator("h1")).to_have_text("Join C and E at height 0.1")
    for headline in ("C and E are closest", "A and D are closest", re.compile("Six taxa")):
        page.go_back()
        expect(page.locator("h1")).to_have_text(headline)


@pytest.mark.parametrize("way", ["pointer", "touch", "keyboard", "no script"])
def test_selecting_a_cell_or_a_branch_explains_it(new_page, way):
    page = new_page(**(PHONE if way == "touch" else {"java_script_enabled": way != "no script"}))
    page.goto("/examples/six-taxa/round-3-reduce?method=upgma")

    def select(link, **where):
        if way == "keyboard":
            link.press("Enter")
        else:
            (link.tap if way == "touch" else link.click)(**where)

    select(page.locator("#sheet-2").get_by_role("link", name="0.5", exact=True))
    equation = page.locator("#explained .equation").first
    expect(equation).to_have_attribute("aria-label", re.compile(r"d\(BEC, F\) = .*2 × 0.55 \+ 1 × 0.4"))
    expect(equation).to_be_in_viewport()
    expect(page.locator("td.source")).to_have_text(["0.55", "0.4"])
    if way == "keyboard":
        expect(page.locator("td.selected a")).to_be_focused()
    if way == "touch":
        page.locator(".picture").tap()
    branch = page.locator("#branch-7")
    box = branch.bounding_box()  # an elbow, whose level part runs along the top
    select(branch, position={"x": box["width"] / 2, "y": 12})
    expect(equation).to_have_attribute("aria-label", re.compile(r"branch\(BE\) = .* = 0.075"))


def test_method_notation_and_decimals_change_in_place(page):
    page.goto("/examples/half-sum-trap/round-1-pick?method=upgma")
    for menu, choice, value in [
        ("#method", re.compile("^Neighbor-joining"), "−20.67"),
        ("#options", "4", "−20.6667"),
        ("#options", re.compile("^Q"), "−62"),
    ]:
        page.locator(menu).click()
        page.locator(".menu[open]").get_by_role("link", name=choice).first.click()
        expect(page.locator("#sheet-2 tbody tr").first.locator("td").nth(2)).to_have_text(value)


def test_present_mode_is_large_and_can_hold_results_back(page):
    page.goto("/examples/broken-clock")
    usual = page.locator("h1").bounding_box()["height"]
    type_size = "parseFloat(getComputedStyle(document.querySelector('.sheet td')).fontSize)"
    usual_size = page.evaluate(type_size)
    page.get_by_role("link", name="Present").click()
    page.get_by_role("link", name="Ask first: off").click()
    expect(page.locator("#ask")).to_have_text("Ask first: on")
    assert page.evaluate("document.fullscreenElement !== null")
    assert page.locator("h1").bounding_box()["height"] > 1.2 * usual
    assert page.evaluate(type_size) > 1.2 * usual_size
    page.keyboard.press("PageDown")
    expect(page.locator("h1")).to_have_text("Which pair is joined next?")
    expect(page.locator(".picked, .as-a")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(page.locator(".picked")).to_have_text("0.3")
    page.keyboard.press("Escape")
    expect(page.locator("#present")).to_have_text("Present")


def test_stray_keys_do_not_show_what_is_held_back(page):
    page.goto("/examples/bacteria-5s/data?present=on")
    page.locator("#ask").press("Enter")
    expect(page.locator("#ask")).to_have_text("Ask first: on")
    page.keyboard.press("PageDown")
    at_step(page, "round-1-pick")
    page.keyboard.press("Enter")
    page.locator("#options").click()
    page.keyboard.press("Escape")
    expect(page.locator(".menu[open]")).to_have_count(0)
    page.evaluate("document.documentElement.requestFullscreen()")
    page.locator("#options").click()
    page.evaluate("document.exitFullscreen()")  # as a real Escape does
    expect(page.locator(".menu[open]")).to_have_count(0)
    page.keyboard.press("PageDown")  # moves are made in order, so any stray one would come first
    expect(page.locator("h1")).to_contain_text("are closest")
    expect(page.locator("#ask")).to_have_text("Ask first: on")


def test_share_copies_the_link_to_this_step(new_page, server):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/examples/six-taxa")
    page.keyboard.press("ArrowRight")
    at_step(page, "normalise")
    page.get_by_role("link", name="Share").click()
    page.get_by_role("button", name="Copy: Link").click()
    assert (
        page.evaluate("navigator.clipboard.readText()")
        == f"{server}/examples/six-taxa/normalise?method=wpgma"
    )
    expect(page.locator("dialog .qr")).to_be_visible()
    assert_accessible(page)


def test_a_lost_connection_is_said_and_the_walk_goes_on_after_it(page):
    page.goto("/examples/six-taxa")
    set_offline(page, True)
    page.keyboard.press("End")
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    set_offline(page, False)
    page.keyboard.press("End")
    at_step(page, "result")


def test_the_form_keeps_its_place_and_text_without_a_connection(page):
    page.goto("/walk")
    page.fill("#data", "A B\nA 0 2\nB 2 0")
    set_offline(page, True)
    page.get_by_role("button", name="Show the steps").click()
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    set_offline(page, False)
    page.get_by_role("button", name="Show the steps").click()
    at_step(page, "data")


def test_the_form_reaches_a_server_on_a_machine_that_has_no_network(page):
    page.add_init_script("Object.defineProperty(navigator, 'onLine', { value: false })")
    page.goto("/walk")
    page.fill("#data", "A B\nA 0 2\nB 2 0")
    page.get_by_role("button", name="Show the steps").click()
    at_step(page, "data")


def test_the_bar_and_the_timeline_are_those_of_a_fresh_load(page):
    def markup():
        return [page.locator(part).evaluate("part => part.outerHTML") for part in ("#bar", "#timeline")]

    page.goto("/examples/vertebrates/data?method=nj")
    for action, title in [("End", "step=result"), ("ArrowLeft", "step=round-8"), ("Home", "step=data")]:
        page.click("#options")
        page.keyboard.press(action)
        expect(page.locator("#share")).to_have_attribute("href", re.compile(title))
        expect(page).to_have_url(re.compile(title.replace("step=", "/")))
        patched = markup()
        page.reload()
        assert patched == markup()


def test_a_table_that_goes_on_past_a_phones_edge_fades_out_there(new_page):
    page = new_page(**PHONE)
    page.goto("/examples/carnivores/round-1-totals?method=nj")
    box = page.locator("#sheet-1")
    box.evaluate("box => box.scrollTo(0, 0)")
    expect(box).to_have_css("mask-image", re.compile("gradient"))
    box.evaluate("box => box.scrollTo(box.scrollWidth, 0)")
    expect(box).to_have_css("mask-image", "none")


def test_back_overrules_a_move_that_is_still_under_way(page):
    page.goto("/examples/carnivores/data")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("round-1-pick"))
    held = []
    page.route("**/result?*", lambda route: held.append(route))
    with page.expect_request("**/result?*"):
        page.keyboard.press("End")
    page.go_back()
    held[0].continue_()
    expect(page).to_have_title(re.compile("^Eight taxa"))
    at_step(page, "data")
    expect(page).to_have_url(re.compile("/data"))


def test_editing_the_data_keeps_the_options(page):
    page.goto("/examples/bacteria-5s/data?method=nj&notation=q&paper=1")
    page.get_by_role("link", name="Edit the data").click()
    page.get_by_role("button", name="Show the steps").click()
    expect(page).to_have_url(re.compile(r"/data\?method=nj&notation=q&paper=1$"))


def test_after_an_upgrade_the_next_page_loads_whole(page):
    page.goto("/examples/six-taxa")
    page.evaluate("document.querySelector('link[rel=stylesheet]').href += '?of-an-older-release'")
    with page.expect_event("load"):
        page.keyboard.press("End")
    at_step(page, "result")


def test_on_a_phone_the_names_of_the_grid_cover_the_headings_that_scroll_by(new_page):
    page = new_page(viewport={"width": 390, "height": 844})
    page.goto("/examples/saitou-nei/edit")
    page.get_by_label("Type into a grid").check()
    page.get_by_label("Row 1, column 8").focus()
    corner, name = (page.locator(f".grid {cell}").first.bounding_box() for cell in ("thead td", "tbody th"))
    assert corner["x"] == name["x"] > page.locator(".grid thead th").first.bounding_box()["x"]


def test_the_grid_mirrors_itself(page):
    page.goto("/")
    page.get_by_label("Type into a grid").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Remove the last").click()
    page.get_by_label("Name of taxon 2").fill("frog")
    for label, value in [("Row 1, column 2", "2/6"), ("Row 3, column 1", "4"), ("Row 2, column 3", "5")]:
        page.get_by_label(label).fill(value)
    expect(page.get_by_label("Row 2, column 1")).to_have_value("2/6")
    expect(page.get_by_label("Row 1, column 3")).to_have_value("4")
    expect(page.locator(".grid thead th")).to_have_text(["A", "frog", "C"])
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator(".sheet tbody tr").first.locator("td")).to_have_text(["0", "2/6", "4"])


@pytest.mark.parametrize("name", ["six-taxa", "carnivores", "bacteria-5s"])
@pytest.mark.parametrize("method", ["upgma", "within&present=on", "nj"])
@pytest.mark.usefixtures("font")
def test_up_to_eight_taxa_need_no_scrolling_and_the_buttons_never_move(page, name, method):
    places = set()
    for step in each_step(page, f"/examples/{name}?method={method}"):
        scrolling = page.evaluate(
            """[...document.querySelectorAll("html, [data-scroll]")]
                .map(box => [box.id, box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight])
                .filter(([, across, down]) => across > 1 || down > 1)"""
        )
        assert not scrolling, step
        places.add(str([page.locator(button).bounding_box() for button in ("#previous", "#next")]))
    assert len(places) == 1


@pytest.mark.parametrize("address", ["carnivores?method=nj", "bacteria-5s", "six-taxa"])
@pytest.mark.usefixtures("font")
def test_a_phone_never_scrolls_sideways(new_page, address):
    page = new_page(**PHONE)
    for step in each_step(page, f"/examples/{address}"):
        assert page.evaluate("document.documentElement.scrollWidth") == 390, step
    for other in ("/", "/examples/carnivores/all?method=nj", "/examples/six-taxa/share"):
        page.goto(other)
        assert page.evaluate("document.documentElement.scrollWidth") == 390, other


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/nowhere",
        "/examples/six-taxa",
        "/examples/six-taxa/round-1-pick",
        "/examples/six-taxa/round-3-reduce",
        "/examples/bacteria-5s/round-2-branches?present=ask&held=1",
        "/examples/carnivores/round-2-pick?method=nj",
        "/examples/negative-branch/round-2-branches",
        "/examples/negative-branch/result",
        "/examples/negative-branch/all",
    ],
)
def test_axe_finds_nothing(new_page, address, scheme):
    page = new_page(color_scheme=scheme)
    page.goto(address)
    assert_accessible(page)


@pytest.mark.parametrize("address", ["/", "/examples/six-taxa/round-3-reduce"])
def test_a_first_visit_is_light_and_asks_no_other_host(page, server, address):
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(address, wait_until="networkidle")
    assert all(request.url.startswith(server) for request in requests)
    assert 10_000 < sum(request.sizes()["responseBodySize"] for request in requests) <= 45_000
