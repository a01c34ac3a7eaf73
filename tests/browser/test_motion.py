"""The reduction happening, and a walkthrough that plays by itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_walkthrough import at_step

pytestmark = pytest.mark.usefixtures("server")

# Holds every animation of a step at its start, so that the test can look at it.
HOLD = """addEventListener("stepshown", () => document.getAnimations().forEach((each) => each.pause()))"""


def sliding_at(page, milliseconds, text):
    page.evaluate(
        "time => document.getAnimations().forEach((each) => (each.currentTime = time))", milliseconds
    )
    box = page.locator(".sliding").get_by_text(text, exact=True).bounding_box()
    return round(box["x"] + box["width"]), round(box["y"] + box["height"] / 2)


@pytest.mark.parametrize(
    ("start", "key", "end", "together", "apart"),
    [("branches", "ArrowRight", "reduce", 299, 0), ("reduce", "ArrowLeft", "branches", 0, 299)],
)
def test_two_rows_slide_into_one_and_part_again(page, start, key, end, together, apart):
    page.goto(f"/examples/six-taxa/round-3-{start}?method=upgma")
    page.evaluate(HOLD)
    page.keyboard.press(key)
    at_step(page, f"round-3-{end}")
    to_f = ["0.55", "0.4"]  # from BE and from C
    assert len({sliding_at(page, apart, text) for text in to_f}) == 2
    assert len({sliding_at(page, together, text) for text in to_f}) == 1
    expect(page.locator(".bead")).to_have_count(2)
    page.keyboard.press("Shift")
    expect(page.locator(".sliding, .bead")).to_have_count(0)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_branches_grow_and_draw_back_unless_motion_is_reduced(new_page, motion, moves):
    page = new_page(reduced_motion=motion)
    page.goto("/examples/six-taxa/round-3-pick?method=upgma")
    page.evaluate(HOLD)
    for key, step in [("ArrowRight", "branches"), ("ArrowLeft", "pick")]:
        page.keyboard.press(key)
        at_step(page, f"round-3-{step}")
        veils = page.evaluate(
            "document.getAnimations().filter((each) => each.effect.target.matches('.veil')).length"
        )
        assert veils == 2 * moves


def test_play_keeps_the_chosen_pace_and_stops_at_a_key_or_at_the_end(page):
    page.clock.install()
    page.goto("/examples/four-apes/round-2-pick?method=upgma")
    page.get_by_role("button", name="Play").click()
    at_step(page, "round-2-branches")
    page.get_by_label("Time a step").select_option("15")
    page.clock.run_for(9000)
    at_step(page, "round-2-branches")
    page.clock.run_for(6100)
    at_step(page, "round-2-reduce")
    page.keyboard.press("ArrowRight")
    at_step(page, "round-3-pick")
    page.get_by_role("button", name="Play").click()
    at_step(page, "round-3-branches")
    page.clock.run_for(15100)
    at_step(page, "result")
    expect(page.locator("#play")).to_have_text("Play")


def test_the_home_page_plays_a_walkthrough_in_its_first_screen_and_stands_still(page):
    page.clock.install()
    page.goto("/")
    demo, headlines, heights = page.locator("#demo"), set(), set()
    expect(demo).to_be_in_viewport(ratio=1)
    for _ in range(14):
        headlines.add(demo.locator(".headline").text_content())
        heights.add(demo.bounding_box()["height"])
        page.clock.fast_forward(2200)
    assert (len(headlines) > 10, len(heights)) == (True, 1)
    demo.get_by_role("button", name="Pause").click()
    paused = demo.locator(".headline").text_content()
    page.clock.fast_forward(5000)
    expect(demo.locator(".headline")).to_have_text(paused)


def test_with_reduced_motion_it_waits_to_be_played(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/")
    expect(page.locator("#demo button")).to_have_text("Play")
