"""What a reader waits for, timed inside the page: from the press to the frame that shows its result."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import visits
from benchmarks.browsing import Browsing
from benchmarks.client import own_server
from benchmarks.inputs import Inputs
from benchmarks.report import Column, Table, ms, verdict
from benchmarks.timing import percentile
from tests.chromium import launch_chromium

_READING_PACE, _BRISK_PACE = 400, 100  # milliseconds between presses
_HELD = 60  # milliseconds, as by a finger; it also keeps Playwright's own work out of the frame
_PRESSES = 15
_JUMP = """href => {
    const link = Object.assign(document.createElement("a"), { href });
    document.getElementById("step").append(link);
    watch();
    link.click();
    return waited;
}"""


def measure(inputs: Inputs) -> Iterator[Table | Column]:
    with own_server() as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        with tab(browser, server.url) as page:
            _submit(page, inputs.table(6))
            # Key presses come last, since Chromium is still busy with its own start for some seconds.
            rows = [*_submissions(page, inputs), *_jumps(page, inputs), *_key_rows(page, inputs)]
            rows.append(_row("Practice: Hint to its text, 8 taxa", _hints(page, inputs)))
        rows.extend(_first_visits(browser, server.url, inputs))
        with browser.new_context(base_url=server.url, bypass_csp=True) as context:
            (page := context.new_page()).goto("/")
            visitor = Browsing(page)
            yield Column("Browser", [*visits.features(visitor, inputs), *visits.homework(visitor, inputs)])
        title = f"In the browser (headless Chromium {browser.version}, 1366 × 768)"
    yield Table(title, ["What", "Median", "Slowest", "Target for the median"], rows, is_detail=True)


@contextmanager
def tab(browser: Browser, url: str) -> Iterator[Page]:
    """With an empty cache."""
    with browser.new_context(base_url=url, viewport={"width": 1366, "height": 768}) as context:
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        yield context.new_page()


@contextmanager
def _delayed(page: Page, milliseconds: int) -> Iterator[None]:
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", {"latency": milliseconds, **unlimited})
    yield
    session.send("Network.emulateNetworkConditions", {"latency": 0, **unlimited})
    session.detach()


def key_presses(page: Page, inputs: Inputs, taxa: int, method: str, delay: int = 0) -> list[float]:
    _submit(page, inputs.table(taxa), method)
    waits = []
    with _delayed(page, delay):
        for _ in range(_PRESSES):
            # The odd milliseconds spread the presses over the time between two frames.
            page.wait_for_timeout((_READING_PACE if delay else _BRISK_PACE) + inputs.number(17))
            page.evaluate("watch()")
            page.keyboard.press("ArrowRight", delay=_HELD)
            waits.append(page.evaluate("waited") / 1000)
    return waits


def _key_rows(page: Page, inputs: Inputs) -> Iterator[list[str]]:
    for taxa, method, delay in [(6, "upgma", 0), (12, "upgma", 0), (12, "nj", 0), (12, "nj", 100)]:
        network = f", {delay} ms of network delay" if delay else ""
        waits = key_presses(page, inputs, taxa, method, delay)
        yield _row(f"Key press to next step, {taxa} taxa, {method}{network}", waits, 0.016)


def _submissions(page: Page, inputs: Inputs) -> Iterator[list[str]]:
    for taxa, count, target in [(6, 7, 0.09), (50, 5, 0.3), (500, 3, 2)]:
        waits = [_submit(page, inputs.table(taxa), "nj") for _ in range(count)]
        yield _row(f"Submit to first step, {taxa} taxa, nj", waits, target)
    waits = [_submit(page, inputs.fasta(200, 10_000)) for _ in range(3)]
    yield _row("Submit to first step, 200 sequences of 10,000 sites", waits)


def _jumps(page: Page, inputs: Inputs) -> Iterator[list[str]]:
    """By a link that no pointer has rested on, so that nothing is fetched ahead."""
    tasks = {
        "upgma": ("pick", "branches", "reduce"),
        "nj": ("totals", "transform", "pick", "branches", "reduce"),
    }
    for method, names in tasks.items():
        _submit(page, inputs.table(500), method)
        steps = [f"round-{1 + inputs.number(490)}-{name}" for name in (names * 4)[:10]]
        waits = []
        for step in [*steps, "result"]:
            page.wait_for_timeout(_READING_PACE / 2)
            waits.append(page.evaluate(_JUMP, f"{step}?method={method}") / 1000)
        yield _row(f"Jump to any step of 500 taxa, {method}", waits, 0.15)


def _hints(page: Page, inputs: Inputs) -> list[float]:
    waits = []
    for _ in range(3):
        page.goto(f"/practice/noisy/8/{inputs.number()}?method=nj")
        page.get_by_role("button", name="Start").click()
        page.wait_for_url("**/attempts/**")
        page.wait_for_timeout(_BRISK_PACE)
        page.evaluate("watch()")
        page.click("#hint")
        waits.append(page.evaluate("waited") / 1000)
    return waits


def _first_visits(browser: Browser, url: str, inputs: Inputs) -> Iterator[list[str]]:
    submitted, linked = [], []
    for _ in range(3):
        with tab(browser, url) as page:
            submitted.append(_submit(page, inputs.table(6)))
            link = page.url
        with tab(browser, url) as page, _delayed(page, 100):
            page.goto(link)
            linked.append(page.evaluate("async () => await shown - performance.timeOrigin") / 1000)
    yield _row("Submit to first step, 6 taxa, on a first visit", submitted, 0.09)
    yield _row("Open a shared link on a first visit, 100 ms of network delay", linked)


def _submit(page: Page, data: bytes, method: str = "upgma") -> float:
    page.goto("/")
    page.set_input_files("#file", {"name": "data.txt", "mimeType": "text/plain", "buffer": data})
    page.check(f"[name=method][value={method}]")
    page.wait_for_timeout(_BRISK_PACE)
    page.get_by_role("button", name="Show the steps").click(delay=_HELD)
    page.wait_for_url("**/walk/*/data*")
    waited: float = page.evaluate("async () => await shown - sessionStorage.pressed")
    return waited / 1000


def _row(title: str, waits: Sequence[float], target: float | None = None) -> list[str]:
    median = percentile(waits, 50)
    return [title, ms(median), ms(max(waits)), verdict(ms(target), median < target) if target else ""]
