"""For browser tests of the editions without a server, whose pages are in frames."""

from playwright.sync_api import expect

PATIENCE = 120_000  # milliseconds, for Python to start in a browser on a busy machine


def shown(page):
    return page.frame_locator("iframe:not([inert])")


def at_step(page, name):
    expect(shown(page).locator("#step")).to_have_attribute("data-step", name, timeout=PATIENCE)
