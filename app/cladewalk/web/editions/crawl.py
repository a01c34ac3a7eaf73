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
Render = Callable[[str, Query], str]  # gives a page, from its name and its query

_MOST_PAGES = 5000
# A link to a page in the same folder: a step's name, or none for the same step, and a query.
_LINK = re.compile(r'href="([\w-]*)\?([^"#]*)')


def address(name: str, query: Query) -> str:
    """The spelling under which an archive holds a page."""
    return f"{name}?{urlencode(sorted(query.items()))}"


def served(app: Flask, folder: str) -> Render:
    """Renders the pages of a folder as the server does."""
    client = Client(app, use_cookies=False)

    def render(name: str, query: Query) -> str:
        response = client.get(folder + address(name, query))
        if response.status_code != 200:
            raise RuntimeError(f"{address(name, query)} could not be rendered: {response.status}")
        return response.text

    return render


def crawl(
    render: Render, first: tuple[str, Query], is_wanted: Callable[[str, Query], bool]
) -> Iterator[tuple[str, str]]:
    """Each wanted page that can be reached from the first, after its address within the folder."""
    waiting, seen = deque([first]), {address(*first)}

    @cache
    def wanted(name: str, text: str) -> tuple[str, Query] | None:
        query = dict(parse_qsl(unescape(text)))
        return (address(name, query), query) if is_wanted(name, query) else None

    while waiting:
        name, query = waiting.popleft()
        report_progress(1 - (len(waiting) + 1) / len(seen))
        page = render(name, query)
        yield address(name, query), page
        for linked, text in _LINK.findall(page):
            if (found := wanted(linked or name, text)) and found[0] not in seen:
                seen.add(found[0])
                waiting.append((linked or name, found[1]))
        if len(seen) > _MOST_PAGES:
            raise TooLargeError("This walkthrough has too many numbers for one file. Share its link instead.")
