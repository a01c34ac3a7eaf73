"""A homework of several parts, and students who work on it, as a browser without JavaScript would."""

import io
import re
from urllib.parse import urlsplit

from werkzeug.datastructures import MultiDict

from cladewalk.store.secrecy import part_secret
from tests.classroom import UNEVEN, Class, Member, csv_rows, value_of
from tests.web.pages import fields_of

FOUR_PARTS = f'''
[[parts]]
title = "UPGMA"
data = "four"
level = "unaided"
points = 6

[[parts]]
kind = "choice"
prompt = "What does UPGMA assume?"
choices = ["No gaps", "* A clock", "Four taxa"]
explanation = "All tips stand at one height."
points = 1

[[parts]]
kind = "number"
prompt = "How many rooted trees have seven tips?"
answer = 10395
points = 1

[[parts]]
kind = "text"
prompt = "When would you not trust UPGMA?"
explanation = "When lineages change at unequal rates."
points = 2

[data.four]
text = """
{UNEVEN}"""
'''
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (71),Trees (72),Current Score\r\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\r\n"
    '"Zoe, Z",501,00410001,zoe@school.example,Lab 10,4.37,,87.40\r\n'
    '"Émile, E",502,00410002,emile@school.example,Lab 2,3.00,,60.00\r\n'
    '"Díaz, Ana",503,00410003,ana@school.example,Lab 2,EX,,\r\n'
    '"Student, Test",999,,0f3a9c,Lab 2,,,\r\n'
).encode()


def upload(content, name="file.csv"):
    return io.BytesIO(content.encode() if isinstance(content, str) else content), name


def text_of(page):
    return " ".join(re.sub("<[^>]*>", " ", page).split())


def form_of(page):
    """What the page's first form sends, with each ticked step."""
    steps = re.findall(r'name="(part-\d+-steps)" value="([^"]*)" checked', page)
    return MultiDict([*(item for item in fields_of(page).items() if not item[0].endswith("-steps")), *steps])


def opened(client, toml):
    """The builder's page for an exercise's file."""
    return client.post("/teach", data={"intent": "open", "exercise": upload(toml)})


class Homework(Class):
    """Made by opening its file in the builder. `terms` are lines that go at the top of the file."""

    def __init__(self, client, terms="", parts=FOUR_PARTS):
        builder = opened(client, f"{terms}\n{parts}")
        assert builder.status_code == 200, text_of(builder.text)
        created = client.post("/teach/homework", data=form_of(builder.text))
        assert created.status_code == 303, re.findall('role="alert">(.*?)</p>', created.text)
        self.client, self.links = client, client.get(created.location).text
        self.link = urlsplit(value_of(self.links, "student-link")).path
        self.results = urlsplit(value_of(self.links, "results-link")).path

    def get(self, page):
        return self.client.get(self.results + page)

    def post(self, page, **fields):
        return self.client.post(self.results + page, data=fields)

    def enrol(self, gradebook=CANVAS):
        """Give the path of each student's personal link, by name."""
        assert self.post("class", file=upload(gradebook)).status_code == 303
        return self.personal_links()

    def personal_links(self):
        return {row["Name"]: urlsplit(row["Link"]).path for row in csv_rows(self.get("links.csv").data)}

    def start(self, name):
        return Solver(self.client, self.client.post(self.link, data={"name": name}))

    def start_at(self, personal_link):
        seen = self.client.get(personal_link).text.count("<b>Attempt ")
        return Solver(self.client, self.client.post(personal_link, data={"seen": seen}))

    def marks(self):
        return {row["Name"]: row for row in csv_rows(self.get("marks.csv").data)}

    def page_of(self, name):
        return re.search(rf'href="(students/\d+)"[^>]*>{name}<', self.get("?part=all").text)[1]

    def change(self, page, **changes):
        """Send the first form of a page as it stands, but for some fields."""
        return self.client.post(self.results + page, data=fields_of(self.get(page).text) | changes)


class Solver:
    def __init__(self, client, started):
        assert started.status_code == 303, text_of(started.text)
        self.client, self.secret = client, re.search(r"/(?:work|attempts)/([\w.-]+)", started.location)[1]
        self.link = f"/work/{self.secret}/"

    @property
    def overview(self):
        return text_of(self.client.get(self.link).text)

    def part(self, number):
        return Member(self.client, part_secret(self.secret, number - 1))

    def answer(self, number, text):
        seen = len(self.part(number).saved.attempt.work.answers)
        return self.client.post(
            f"{self.link}{number}", data={"answer": text, "seen": seen}, follow_redirects=True
        )

    def do_all(self):
        self.part(1).work_until()
        for number, text in (2, "2"), (3, "10,395"), (4, "When rates differ."):
            assert self.answer(number, text).status_code == 200
        return self
