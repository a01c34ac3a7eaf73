import mimetypes
import re
from pathlib import Path

import pytest

from cladewalk.paths import ROOT


def rules_of(name):
    """The words of a stylesheet, without its comments."""
    first, *rest = (ROOT / f"static/css/{name}.css").read_text(encoding="utf-8").split("/*")
    return " ".join([first, *(part.partition("*/")[2] for part in rest)]).split()


def test_a_page_has_one_stylesheet_that_holds_its_parts_in_order(client):
    [address] = re.findall(r'rel="stylesheet" href="([^"]+)"', client.get("/walk").text)
    response = client.get(address)
    parts = ("base", "controls", "frame", "data-form", "preview")
    assert response.text.split() == [word for name in parts for word in rules_of(name)]
    assert (response.mimetype, response.cache_control.max_age) == ("text/css", 365 * 24 * 60 * 60)


def test_another_version_is_not_kept_and_a_repeated_part_comes_once(client):
    response = client.get("/assets/old/styles/base,base.css")
    assert (response.text.split(), response.cache_control.max_age) == (rules_of("base"), 0)


@pytest.mark.parametrize("names", ["nothing", "base,", "base,.."])
def test_a_stylesheet_with_an_unknown_part_is_not_found(client, names):
    assert client.get(f"/assets/old/styles/{names}.css").status_code == 404


def test_types_do_not_depend_on_the_system(request):
    types = {"js/site.js": "text/javascript", "css/base.css": "text/css", "icon.svg": "image/svg+xml"}
    for name in types:
        mimetypes.add_type("text/plain", Path(name).suffix)  # as Windows’ registry may
    client = request.getfixturevalue("client")
    assert {name: client.get(f"/assets/any/{name}").mimetype for name in types} == types
