"""An instructor and students, who use the pages as a browser without JavaScript would."""

import csv
import html
import io
import re
from functools import cache
from urllib.parse import urlsplit

from cladewalk.formats.packed import unpack
from cladewalk.practice.marking import open_questions
from cladewalk.practice.tasks import Tasks
from cladewalk.procedures.registry import walk_through
from cladewalk.store.attempts import load_attempt
from tests.practice.students import right_answer

# UPGMA joins A and B, then C. The new d(ABC, D) is 12, where the plain mean gives 13.
UNEVEN = "\tA\tB\tC\tD\nA\t0\t2\t4\t10\nB\t2\t0\t4\t10\nC\t4\t4\t0\t16\nD\t10\t10\t16\t0\n"
OWN = {"source": "own", "data": UNEVEN, "level": "unaided"}


def value_of(page, name):
    """Of the input with this id or name."""
    return html.unescape(re.search(rf'<input[^>]* (?:id|name)="{name}"[^>]* value="([^"]*)"', page)[1])


def secret_in(address):
    return re.search(r"/(?:attempts|results)/([\w.-]{22,})", address)[1]


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@cache
def _task(packed, options, step, level):
    return Tasks(walk_through(unpack(packed), options, asks_tree=level == "tree"), level).at(step)


def questions_now(attempt):
    task = _task(attempt.problem.packed, attempt.options, attempt.work.current, attempt.problem.rules.level)
    return open_questions(attempt, task)


def right_answers(attempt):
    return {key: right_answer(question) for key, question in questions_now(attempt).items()}


class Class:
    """One exercise, made in the builder."""

    def __init__(self, client, **fields):
        self.client = client
        created = client.post("/teach", data=fields)
        assert created.status_code == 303, created.text
        self.links = client.get(created.location).text
        self.link = urlsplit(value_of(self.links, "student-link")).path
        self.results = urlsplit(value_of(self.links, "results-link")).path

    @property
    def projector(self):
        return re.search(r'href="(/projector/[^"]+)"', self.client.get(self.results).text)[1]

    def join(self, name):
        ticket = value_of(self.client.get(self.link).text, "ticket")
        started = self.client.post(self.link, data={"name": name, "ticket": ticket})
        assert started.status_code == 303, started.text
        return Member(self.client, secret_in(started.location))

    def rows(self):
        return csv_rows(self.client.get(f"{self.results}results.csv").data)


class Member:
    def __init__(self, client, secret):
        self.client, self.secret, self.link = client, secret, f"/attempts/{secret}"

    @property
    def saved(self):
        return load_attempt(self.client.application.extensions["cladewalk"].store, self.secret, days=90)

    def answer(self, typed, query=""):
        work = self.saved.attempt.work
        return self.client.post(
            f"{self.link}/{work.current}{query}", data={"seen": len(work.answers), **typed}
        )

    def work_until(self, step="result"):
        while (attempt := self.saved.attempt).work.current != step:
            self.answer(right_answers(attempt))
            assert self.saved.attempt.work.answers != attempt.work.answers
        return self
