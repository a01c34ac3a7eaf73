"""What the one file leaves out of a page that selects a number must be the same without the selection."""

import base64
import gzip
import json
import random
import re

import pytest

BORROWED = '<div data-borrowed="#step > .picture"></div>'


def part(tag, page):
    return re.search(f"<{tag}.*</{tag}>", page, re.DOTALL)[0]


@pytest.mark.parametrize(("example", "query"), [("four-apes", "method=nj"), ("clock-or-tree", "")])
def test_a_selection_with_what_it_borrows_is_the_servers(client, example, query):
    file = client.get(f"/examples/{example}/steps.html?{query}").text
    archive = json.loads(gzip.decompress(base64.b64decode(re.search('data:;base64,([^"]+)', file)[1])))

    def kept(address):
        return "".join(archive["pieces"][piece] for piece in archive["pages"][address])

    selections = [address for address in archive["pages"] if "cell=" in address]
    for address in random.Random(1).sample(selections, 30):
        picture = part("figure", kept(re.sub("cell=[^&]*&", "", address)))
        completed = part("main", kept(address)).replace(BORROWED, picture)
        served = part("main", client.get(f"/examples/{example}/{address}").data.decode())
        assert completed.replace("\n", "").split() == served.replace("\n", "").split(), address
