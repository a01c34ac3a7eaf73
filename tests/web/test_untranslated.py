"""A browser's own translation must leave names, sequences and formulas alone."""

import re
from html.parser import HTMLParser

import pytest
from markupsafe import escape

from cladewalk.drills import TOPICS
from cladewalk.formats.reader import read_text
from cladewalk.lessons import LESSONS
from cladewalk.web.rendering.untranslated import untranslated
from tests.classroom import Class, Member, questions_now, right_answers, secret_in
from tests.web.pages import folder_for, unmarked

SEQUENCES = {
    "Zqxa": "ACGTACGTAAGGCCTTACGTACGA",
    "Zqxb & co": "ACGTACGTAAGGCCTTACGTTCGG",
    "Zqxcus longissimus of the far north": "ACGAACCTAAGGCTTTACGTACGA",
    "zqxd": "TCGAACCTAGGGCTTTACATACGA",
    "Zqxe": "TCGAGCCTAGGACTTTACATACCA",
}
FASTA = "".join(f">{name}\n{sequence}\n" for name, sequence in SEQUENCES.items())
MUST_STAY = re.compile(r"[Zz]qx|longissimus|Chimpanzee|Gorilla|Node \d|[ACGT]{4}|\b[dMQrs]\(|N − 2|\{\w")


class Translatable(HTMLParser):
    """The texts of a page's main part that a browser would translate."""

    def __init__(self, page):
        super().__init__()
        self.texts, self._open = [], []
        self.feed(re.search("<main.*</main>", page, re.S)[0])

    def handle_starttag(self, tag, attributes):
        # A picture's description and a menu's option are plain text, in which no part can be marked.
        self._open.append((tag, ("translate", "no") in attributes or tag in ("desc", "title", "option")))

    def handle_endtag(self, tag):
        while self._open.pop()[0] != tag:  # past those that have no end tag
            pass

    def handle_data(self, text):
        if not any(is_kept for _, is_kept in self._open):
            self.texts.append(text)


def walkthrough(client):
    folder = folder_for(client, FASTA)
    for name in ("data", "result", "names", "practice", "worksheet", "worksheet-key"):
        yield f"{folder}/{name}"
    for report in ("fit", "compare", "ties", "topologies", "tree"):
        yield f"{folder}/{report}"
    for method in ("upgma", "nj", "fitch-margoliash", "additive"):
        yield f"{folder}/all?method={method}"
    for analysis in ("conditions", "parsimony", "bootstrap", "consensus"):
        yield f"{folder}/all?analysis={analysis}&replicates=10"
    yield from (f"{folder}/questions?topic={topic}&chosen=a" for topic in TOPICS)


def mistakes(member):
    """Each step of an attempt, after two hints and a wrong answer."""
    while questions := questions_now(member.saved.attempt):
        key, question = next(iter(questions.items()))
        page = f"{member.link}/{member.saved.attempt.work.current}"
        choices = [each for each in getattr(question, "candidates", ()) if each not in question.right]
        for typed in [{"help": "hint", "about": key}] * 2 + [{key: choices[0] if choices else "777"}]:
            member.answer(typed)
        yield page
        member.answer(right_answers(member.saved.attempt))
    yield member.link


def practice(client):
    started = client.post(f"{folder_for(client, FASTA)}/practice?method=nj", data={"level": "unaided"})
    return mistakes(Member(client, secret_in(started.location)))


def exercise(client):
    group = Class(client, source="own", data=FASTA, level="unaided")
    yield from mistakes(group.join("Ann"))
    yield from (group.link, group.results, group.projector, f"{group.results}key")


def lessons(client):
    return ["/", "/learn/glossary", *(f"/learn/{name}?answer=1&chosen=a" for name in LESSONS)]


@pytest.mark.parametrize("addresses", [walkthrough, practice, exercise, lessons])
def test_no_name_sequence_or_formula_stands_in_translatable_text(client, addresses):
    exposed = {}
    for address in addresses(client):
        response = client.get(address, follow_redirects=True)
        assert response.status_code == 200 or "topic=" in address, address  # some topics need other data
        exposed |= dict.fromkeys(
            filter(MUST_STAY.search, Translatable(response.data.decode()).texts), address
        )
    assert exposed == {}


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("A bear’s ear is near a Seal pup, not a Seal.", ["ear", "Seal pup", "Seal"]),
        ("A and BC meet. A branch leads to A.", ["A", "BC", "A"]),
        ("Is d(ear, Node 7) = 0.17, for 17 sites?", ["d(ear, Node 7) = 0.17"]),
        ("It’s <b>&</b> & amp.", ["&lt;b&gt;&amp;&lt;/b&gt;", "amp"]),
    ],
)
def test_only_whole_names_are_marked_and_the_text_stays_as_it_was(sentence, kept):
    names = ["ear", "Seal", "Seal pup", "17", "amp", "<b>&</b>"]
    data = read_text("".join(f">{name}\nACGT\n" for name in names))
    page = f'<p title="ear">{escape(sentence)}</p><textarea>ear</textarea>'
    marked = untranslated(page, [data])
    assert re.findall("<var translate=no>(.*?)</var>", marked) == kept
    assert unmarked(marked) == page
