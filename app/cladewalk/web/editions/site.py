"""The application as files that any plain host can serve, under any path."""

import json
import shutil
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from flask import Flask

from cladewalk.core.errors import InputError
from cladewalk.examples import Example, examples
from cladewalk.paths import ROOT
from cladewalk.web.addresses.address import Address
from cladewalk.web.editions import runtime
from cladewalk.web.editions.archive import Files, shell_with_runtime
from cladewalk.web.editions.crawl import address, crawl, served
from cladewalk.web.editions.in_browser import IN_BROWSER
from cladewalk.web.editions.scratch import scratch_app

_FRONT_PAGES = ("", "learn", "practice", "walk")


def write_site(folder: Path) -> None:
    """Write the site, in place of an earlier one. Other files in the folder stay."""
    is_earlier_site = (folder / "cladewalk/NOTICE.txt").exists()
    taken = [name for name in ("index.html", "offline.js", "cladewalk") if (folder / name).exists()]
    if taken and not is_earlier_site:
        raise InputError(f"{folder / taken[0]} is there already, and would be lost. Choose another folder.")
    files = _site()
    try:
        shutil.rmtree(folder / "cladewalk", ignore_errors=True)
        (folder / "cladewalk").mkdir(parents=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise InputError(f"The site cannot be written to {folder}: {error.strerror}.") from None


def _site() -> Files:
    with scratch_app(IN_BROWSER) as app:
        built = runtime.build(app.jinja_env)
        pages = {address(name, {}): app.test_client().get(f"/{name}").text for name in _FRONT_PAGES}
        for example in examples().values():
            pages.update(_steps_of(app, example))
        files = shell_with_runtime("site", "Cladewalk", pages, built)
    # A browser installs the service worker anew when its text changes.
    kept = {"version": sha256(files["index.html"]).hexdigest()[:16], "files": list(files)}
    worker = (ROOT / "static/js/editions/offline.js").read_bytes()
    return files | {"offline.js": f"const SITE = {json.dumps(kept)};\n\n".encode() + worker}


def _steps_of(app: Flask, example: Example) -> Iterator[tuple[str, str]]:
    """An example's steps under its own options, by every address that leads to them."""
    folder = f"examples/{example.name}"
    own = Address("examples", example.name, example.dataset, example.options, example)
    steps, options = own.walk.positions, own.query
    first = next(iter(steps)), options
    for found, page in crawl(
        served(app, f"/{folder}/"), first, lambda name, query: name in steps and query == options
    ):
        yield f"{folder}/{found}", page
    for bare in (folder, f"{folder}/"):
        yield address(bare, {}), app.test_client().get(f"/{bare}").text
