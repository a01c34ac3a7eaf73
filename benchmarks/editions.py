"""The editions that need no server. Making the site needs Node.js."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks import visits
from benchmarks.browsing import Browsing
from benchmarks.inputs import Inputs
from benchmarks.report import Column, Table, short, verdict
from benchmarks.timing import percentile
from tests.chromium import launch_chromium
from tests.extended.hosts import file_host
from tests.frames import shown
from tests.servers import CLADEWALK


def measure(inputs: Inputs) -> Iterator[Table | Column]:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        subprocess.run([CLADEWALK, "site", Path(folder, "site")], check=True, capture_output=True)
        browser = launch_chromium(playwright)
        with file_host(folder) as host:
            visit = percentile([_first_visit(browser, f"{host.url}/site/", inputs) for _ in range(3)], 50)
            with browser.new_context(bypass_csp=True) as context:
                (page := context.new_page()).goto(f"{host.url}/site/")
                shown(page).locator("main").wait_for()
                visitor = Browsing(page)
                timings = [
                    *visits.features(visitor, inputs, has_server=False),
                    *visits.homework(visitor, inputs, has_server=False),
                ]
    what = "A first visit to the static site, to the first step of one’s own 8 taxa"
    row = [what, f"{short(visit)} s", verdict("under 4 s", visit < 4)]
    yield Table("Without a server", ["What", "Measured", "Target"], [row])
    yield Column("Static site", timings)


def _first_visit(browser: Browser, site: str, inputs: Inputs) -> float:
    """With an empty cache, and with no time spent on typing."""
    with browser.new_context() as context:
        page, started = context.new_page(), time.monotonic()
        page.goto(f"{site}#/walk")
        shown(page).locator("#data").fill(inputs.table(8).decode())
        shown(page).get_by_role("button", name="Show the steps").click()
        shown(page).locator("#step").wait_for(timeout=60_000)
        return time.monotonic() - started
