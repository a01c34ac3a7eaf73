"""The static site, from a folder deep in a plain file server, held against the real server."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.extended.hosts import file_host
from tests.frames import PATIENCE, at_step, shown

MATRIX = "x,Émeu,Kiwi,Rhea,Moa\nÉmeu,0,5,9,9\nKiwi,5,0,10,10\nRhea,9,10,0,8\nMoa,9,10,8,0"
# Each is something else that the Python in the browser must do as the server's does.
PAGES = [
    "examples/hominoid-bootstrap/replicates?seed=5",
    "examples/carnivores/round-2-reduce?method=nj&cell=d.1.9",
    "examples/hominoid-mtdna/result?method=nj&model=gtr",
    "examples/vertebrates/result?method=within",
    "examples/six-taxa/fit?method=upgma",
    "examples/four-apes/compare?method=nj",
    "examples/four-apes/all",
    "examples/four-apes/worksheet",
    "practice/noisy/6/17?method=nj",
    "practice/dna/5/3",
    "examples/limb-by-limb/result",
    "examples/four-apes/result?method=given&newick=((human,chimp),(gorilla,orang));",
    "learn/objects",
    "learn/saturation",
    "examples/no-such-example/data",
]
STORE_DATABASE = """(content) => new Promise((done) => {
    indexedDB.open("cladewalk at /").onsuccess = ({ target }) => {
        const transaction = target.result.transaction("database", "readwrite");
        transaction.objectStore("database").put(new Uint8Array(content), "content");
        transaction.objectStore("database").put(1, "revision");
        transaction.oncomplete = () => done();
    };
})"""
IS_KEPT = """async (version) => {
    for (let tries = 0; tries < 900; tries++) {
        const names = await caches.keys();
        const { active } = (await navigator.serviceWorker.getRegistration()) ?? {};
        if (active?.state === "activated" && names.length === 1 && names[0].includes(version)) return true;
        await new Promise((later) => setTimeout(later, 100));
    }
}"""


@pytest.fixture
def page(new_page):
    page = new_page()
    page.set_default_timeout(PATIENCE)
    return page


def paste(page, data):
    shown(page).locator("#data").fill(data)
    shown(page).get_by_role("button", name="Show the steps").click()


def words(main):
    return main.locator("main").text_content().split()


def downloaded(page, name):
    shown(page).locator("#download").click()
    with page.expect_download() as download:
        shown(page).get_by_role("link", name=name).click()
    return Path(download.value.path()).read_bytes()


def test_the_site_is_under_15_megabytes(site_files):
    assert sum(path.stat().st_size for path in site_files.rglob("*") if path.is_file()) < 15_000_000


def test_the_examples_need_no_python(page, host, site, site_files):
    largest = max(site_files.rglob("*.bin"), key=lambda path: path.stat().st_size)
    host.withholds = lambda path: path.endswith(largest.name)
    page.goto(site)
    shown(page).get_by_role("link", name="Carnivores").click()
    at_step(page, "data")
    page.keyboard.press("End")
    at_step(page, "result")
    shown(page).locator("#share").click()
    expect(page.get_by_role("alert")).to_contain_text("could not start", timeout=PATIENCE)


def test_pages_and_files_are_those_of_the_server(page, new_page, host, site, server):
    served, asked = new_page(), []
    page.context.on("request", lambda request: asked.append(request.url))
    for address in PAGES:
        served.goto(f"{server}/{address}")
        page.goto(f"{site}#/{address}")
        expect(page).to_have_title(served.title(), timeout=PATIENCE)
        assert words(shown(page)) == words(served), address

    page.goto(f"{site}#/examples/four-apes/result?method=nj")
    at_step(page, "result")
    for name, file in [("Newick", "tree.nwk"), ("CSV", "matrix.csv"), ("SVG", "tree.svg")]:
        with urlopen(f"{server}/examples/four-apes/{file}?method=nj") as response:
            assert downloaded(page, re.compile(f"^{name}")) == response.read(), name
    assert b"<title>Four apes" in downloaded(page, "as a web page")
    expect(shown(page).locator('a[href*=".png"], a[href*=".pdf"]')).to_have_count(0)

    assert [url for url in asked if not url.startswith((site, "blob:", "data:"))] == []
    assert {status for _, status in host.answered} <= {200, 304}


def test_own_data_can_be_corrected_shared_and_printed(page, new_page, site):
    page.goto(f"{site}#/walk")
    paste(page, MATRIX.replace("Kiwi,5", "Kiwi,five"))
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(shown(page).locator(".notice.problem")).to_contain_text("five", timeout=PATIENCE)
    paste(page, MATRIX)
    at_step(page, "data")
    page.wait_for_url("**/data?*")
    page.go_back()
    expect(shown(page).locator("#data")).to_have_value(MATRIX)
    page.go_forward()
    at_step(page, "data")
    page.keyboard.press("ArrowRight")
    at_step(page, "round-1-pick")

    shown(page).locator("#share").click()
    friend = new_page()
    friend.goto(shown(page).locator("#share-link").input_value())
    at_step(friend, "round-1-pick")
    assert words(shown(friend)) == words(shown(page))

    with friend.context.expect_page() as tab:
        shown(friend).locator("#next").click(modifiers=["ControlOrMeta"])
    expect(tab.value).to_have_url(re.compile(f"{site}#/walk/.*/round-1-branches"))
    tab.value.close()

    friend.goto(f"{site}#/examples/carnivores/all")
    expect(friend).to_have_title(re.compile("All steps"), timeout=PATIENCE)
    assert len(re.findall(rb"/Type /Page\b", friend.pdf())) > 5


def test_an_attempt_outlives_the_tab_and_the_connection_with_the_servers_marks(
    page, new_page, site_files, server
):
    def begin(view):
        view.get_by_role("button", name="Start").click()
        view.locator('.pick[value="0.2"]').click()
        expect(view.locator(".pick.wrong")).to_be_visible(timeout=PATIENCE)

    def finish(view):
        for pair in ("0.1", "2.3"):
            step = view.locator("#step").get_attribute("data-step")
            view.locator(f'.pick[value="{pair}"]').click()
            expect(view.locator("#step")).not_to_have_attribute("data-step", step, timeout=PATIENCE)
        expect(view.locator("#step")).to_have_attribute("data-step", "result")

    problem = "examples/four-apes/practice?level=pairs&method=upgma"
    served = new_page()
    served.goto(f"{server}/{problem}")
    begin(served)
    finish(served)

    with file_host(site_files) as host:
        page.goto(f"{host.url}/biology/trees/#/{problem}")
        begin(shown(page))
        assert page.evaluate(IS_KEPT, "")
    later = page.context.new_page()
    later.set_default_timeout(PATIENCE)
    later.goto(page.url)
    expect(shown(later).locator(".pick.wrong")).to_be_visible(timeout=PATIENCE)
    finish(shown(later))
    assert words(shown(later)) == words(served)

    # The first tab is behind, and must not undo what the second did.
    shown(page).locator('.pick[value="0.3"]').click()
    expect(shown(page).locator("#feedback")).to_contain_text("moved on", timeout=PATIENCE)


def test_a_new_version_takes_over_offline_and_opens_what_the_old_one_stored(page, site_files, tmp_path):
    release = Path(__file__).parents[1] / "releases/0.2.0"
    links = json.loads((release / "links.json").read_text("utf-8"))["walkthroughs"].values()
    stored = next(link for link in links if "/stored-" in link["url"])
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((release / "database.sql").read_text("utf-8"))
        content = list(database.serialize())

    folder = shutil.copytree(site_files / "biology/trees", tmp_path / "site")
    with file_host(folder) as host:
        page.goto(host.url)
        assert page.evaluate(IS_KEPT, "")
        page.evaluate(STORE_DATABASE, content)
        for name, old, new in [
            ("index.html", "<body>", "<body id=new>"),
            ("offline.js", 'n": "', 'n": "new'),
        ]:
            (folder / name).write_text((folder / name).read_text("utf-8").replace(old, new, 1), "utf-8")
        page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => {})")
        assert page.evaluate(IS_KEPT, " new")
    page.goto("about:blank")
    page.goto(f"{host.url}/#{stored['url']}")
    at_step(page, stored["step"])
    expect(page.locator("#new")).to_be_attached()

    page.goto(f"{host.url}/#/walk")
    paste(page, "CLUSTAL W\n\nA  ACGT\nB  ACGA\nC  ACCA\n")
    expect(shown(page).locator("main")).to_contain_text("does not run in a browser", timeout=PATIENCE)
