"""A walkthrough as one file, opened from disk with no network, and held against the server's pages."""

import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.frames import at_step, shown

# What a reader takes in: the words and numbers, and which of them are marked.
CONTENT = """() => [...document.querySelectorAll("main :is(h1, td, th, .equation, .tips text)")]
    .map((element) => `${element.getAttribute("class")} ${element.textContent}`)"""


@pytest.fixture
def opened(new_page, server):
    """The server's page, and the file that it offers, each on show."""
    served = new_page()
    served.goto("/examples/broken-clock/data?method=nj")
    served.locator("#download").click()
    with served.expect_download() as download:
        served.get_by_role("link", name="This walkthrough as a web page").click()
    file = Path(download.value.path())
    served.reload()
    page = new_page(offline=True)
    page.goto(file.rename(file.with_name(download.value.suggested_filename)).as_uri())
    at_step(page, "data")
    return served, page


def test_steps_numbers_and_present_are_as_on_the_server(opened):
    served, page = opened
    dice = random.Random(1)

    def on_both(act):
        before = served.url
        act(served)
        expect(served).not_to_have_url(before)
        act(shown(page))
        page.wait_for_url(lambda url: url.partition("#/")[2] == served.url.rpartition("/")[2])
        assert shown(page).locator("body").evaluate(CONTENT) == served.evaluate(CONTENT)

    for steps, button in [(2, "#present"), (2, "#enlarge-numbers"), (1, "#ask"), (2, None)]:
        for _ in range(steps):
            on_both(lambda view: view.locator("body").press("ArrowRight"))
            numbers = "td a:not([aria-current])"
            if count := served.locator(numbers).count():
                chosen = dice.randrange(count)
                on_both(lambda view: view.locator(numbers).nth(chosen).click())  # noqa: B023 (called at once)
        if button:
            on_both(lambda view: view.locator(button).click())  # noqa: B023


def test_back_and_reload_keep_the_place_and_nothing_leads_out(opened):
    _, page = opened
    page.keyboard.press("End")
    at_step(page, "result")
    page.wait_for_url("**/result?*")
    page.reload()
    at_step(page, "result")
    expect(shown(page).locator('a[href^="/"], a[download], a[data-leave], #options, form')).to_have_count(0)
    page.go_back()
    at_step(page, "data")


def test_short_names_have_their_key(new_page, client, tmp_path):
    file = tmp_path / "walkthrough.html"
    file.write_bytes(client.get("/examples/bacteria-5s/steps.html").data)
    page = new_page(offline=True)
    page.goto(file.as_uri())
    shown(page).get_by_role("link", name="Key to the short names").click()
    expect(shown(page).get_by_role("dialog")).to_contain_text("= Bacillus stearothermophilus")
