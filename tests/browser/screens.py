"""A walkthrough on several screens at once: each step is fetched once, and shown in a frame of each size."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.browser.real_names import DATASETS, table_of
from tests.fonts import font_script


class Screen(NamedTuple):
    width: int
    height: int
    least_type: float  # px, of the numbers in tables
    is_whole: bool = True  # nothing may scroll; or else only what the step is about must be in view


PROJECTOR, _PHONE = Screen(1366, 768, 20), Screen(390, 844, 12, is_whole=False)
WHOLE_SCREENS = [Screen(1366, 768, 15), Screen(1280, 800, 14), Screen(1920, 1080, 20), _PHONE]
SCROLLING_SCREENS = [Screen(width, height, 13, is_whole=False) for width, height, *_ in WHOLE_SCREENS[:-1]]
SCROLLING_SCREENS.append(_PHONE)

_MEASURING = Path(__file__).with_name("legibility.js").read_text(encoding="utf-8")
_FRAMING = """([address, screens]) => Promise.all(screens.map(([width, height]) => new Promise((onload) =>
  document.body.append(
    Object.assign(document.createElement("iframe"), { src: address, width, height, onload })))))"""
# The server makes the next step while this one is measured.
_SWEEPING = """async ([address, screens]) => {
  const found = {}, text = (url) => fetch(url).then((reply) => reply.text());
  for (let coming = text(address); coming; ) {
    const page = new DOMParser().parseFromString(await coming, "text/html");
    const next = page.getElementById("next").getAttribute("href");
    coming = next && text(new URL(next, frames[0].location));
    found[page.getElementById("step").dataset.step] = screens.flatMap(([width, , leastType, isWhole], at) =>
      frames[at].faultsOf(page, { leastType, isWhole }).map((fault) => `at ${width} px, ${fault}`));
  }
  return found;
}"""


def open_data(new_page, data, **options):
    """A page in the wide font, and the folder of an example or of one of `DATASETS`."""
    page = new_page(reduced_motion="reduce", **options)
    page.add_init_script(font_script("wide"))
    if data not in DATASETS:
        return page, f"/examples/{data}"
    posted = page.request.post("/walk", form={"data": table_of(DATASETS[data]), "kind": "distance"})
    return page, urlsplit(posted.url).path.removesuffix("/data")


def faults_of(page, address, screens):
    """By step, from the one at `address` to the last."""
    page.route("**/screens", lambda route: route.fulfill(content_type="text/html", body="<body>"))
    page.goto("/screens")
    page.unroute("**/screens")
    page.evaluate(_FRAMING, [address, screens])
    for frame in page.main_frame.child_frames:
        frame.evaluate(_MEASURING)
    found = page.evaluate(_SWEEPING, [address, screens])
    assert list(found)[-1] == "result"
    return {step: faults for step, faults in found.items() if faults}
