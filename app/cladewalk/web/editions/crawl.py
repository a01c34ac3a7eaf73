"""Renders a walkthrough's pages ahead, by following their own links as a reader would."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from html import unescape
from urllib.parse import parse_qsl, urlencode

from flask import Flask
from werkzeug.test import Client

from cladewalk.core.errors import TooLargeError
from cladewalk.core.progress import report_progress

Query = dict[str, str]

_MOST_PAGES = 5000
# A link to a page in the same folder: a step's name, or none for the same step, and a query.
_LINK = re.compile(r'href="([\w-]*)\?([^"#]*)')


def address(name: str, query: Query) -> str:
    """The spelling under which an archive holds a page."""
    return f"{name}?{urlencode(sorted(query.items()))}"


def crawl(
    app: Flask, folder: str, first: tuple[str, Query], is_wanted: Callable[[str, Query], bool]
) -> Iterator[tuple[str, str]]:
    """Each wanted page that can be reached from the first, after its address within the folder."""
    client, waiting, seen = Client(app, use_cookies=False), deque([first]), {address(*first)}

    @cache
    def wanted(name: str, text: str) -> tuple[str, Query] | None:
        query = dict(parse_qsl(unescape(text)))
        return (address(name, query), query) if is_wanted(name, query) else None

    while waiting:
        name, query = waiting.popleft()
        report_progress(1 - (len(waiting) + 1) / len(seen))
        response = client.get(folder + address(name, query))
        if response.status_code != 200:
            raise RuntimeError(f"{address(name, query)} could not be rendered: {response.status}")
        yield address(name, query), response.text
        for linked, text in _LINK.findall(response.text):
            if (found := wanted(linked or name, text)) and found[0] not in seen:
                seen.add(found[0])
                waiting.append((linked or name, found[1]))
        if len(seen) > _MOST_PAGES:
            raise TooLargeError("This walkthrough has too many numbers for one file. Share its link instead.")
