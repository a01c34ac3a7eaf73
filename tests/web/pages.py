"""Reads pages as a browser without JavaScript would."""

import html
import re
from urllib.parse import urljoin

from werkzeug.test import TestResponse

FOUR_TAXA = "\tA\tB\tC\tD\nA\t0\t2\t4\t10\nB\t2\t0\t4\t10\nC\t4\t4\t0\t16\nD\t10\t10\t16\t0\n"


def unmarked(page):
    """Without the marks that keep translation away from names, so that sentences can be searched for."""
    return re.sub(r"</?var\b[^>]*>", "", page)


class UnmarkedResponse(TestResponse):
    """Its `text` is unmarked. Its `data` is as it was sent."""

    @property
    def text(self):
        return unmarked(self.get_data(as_text=True))


def headline(response):
    return html.unescape(unmarked(re.search(r"<h1>(.*?)</h1>", response.text, re.S)[1]))


def link(response, marker):
    """Where the first link leads whose tag or text holds `marker`; None if it leads nowhere."""
    tags = (tag for tag in re.findall(r"<a .*?</a>", response.text, re.S) if marker in tag)
    href = re.search(r'href="([^"]*)"', next(tags, ""))
    return href and urljoin(response.request.url, html.unescape(href[1]))


def fields_of(page):
    """What the page's first form sends as it stands."""
    form = re.search("<form.*?</form>", page, re.S)[0]
    fields = re.findall(r'<textarea[^>]* name="([\w-]+)"[^>]*>\n?(.*?)</textarea>', form, re.S)
    for tag in re.findall("<input [^>]*value=[^>]*>", form):
        if not re.search('type="(radio|checkbox)"', tag) or " checked" in tag:
            fields.append(re.search(r'name="([\w-]+)"[^>]* value="([^"]*)"', tag).groups())
    for name, options in re.findall(r'<select[^>]* name="([\w-]+)"[^>]*>(.*?)</select>', form, re.S):
        fields.append(
            (
                name,
                (re.search('value="([^"]*)" selected', options) or re.search('value="([^"]*)"', options))[1],
            )
        )
    return {name: html.unescape(value) for name, value in fields}


def folder_for(client, data, **options):
    """Submit data, and give the address under which its pages stand."""
    response = client.post("/walk", data={"data": data, **options})
    assert response.status_code == 303, response.text
    return response.location.rpartition("/")[0]
