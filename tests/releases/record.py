"""Make this release's fixtures through its own pages: a database, and links with what each must show."""

import json
import random
import sqlite3
import tempfile
import time
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urljoin

from cladewalk.web import create_app
from cladewalk.web.settings import Settings
from tests.classroom import OWN, UNEVEN, Class, Member, secret_in, value_of
from tests.homeworks import Homework
from tests.releases.contents import attempt_contents, problem_started_at
from tests.web.pages import folder_for

TAXA = ("Owl", "Émeu", "Kiwi", "Wren")
SIMILARITIES = """\
,Owl,Émeu,Kiwi,Wren
Owl,100,60,55,80
Émeu,60,100,90,50
Kiwi,55,90,100,45
Wren,80,50,45,100
"""
CHARACTERS = """\
taxon,flies,hunts,nocturnal,large
Owl,yes,yes,yes,no
Émeu,no,no,no,yes
Kiwi,no,no,yes,no
Wren,yes,no,no,no
"""
MEASUREMENTS = "bird,mass,wingspan\nOwl,0.45,95.5\nÉmeu,36.2,40.1\nKiwi,2.8,10.4\nWren,0.01,15.2\n"
TREE = "((Owl:1,Wren:2):1.5,(Émeu:3,Kiwi:1):0.5);"


def alignment(sites):
    dice = random.Random(1)
    ancestor = dice.choices("ACGT", k=sites)
    rows = ("".join(dice.choice("ACGT") if dice.random() < 0.2 else base for base in ancestor) for _ in TAXA)
    return "".join(f">{name}\n{row}\n" for name, row in zip(TAXA, rows, strict=True))


def walkthroughs(client):
    matrix, stored = folder_for(client, UNEVEN), folder_for(client, alignment(3000))
    assert "/stored-" in stored
    measured = folder_for(client, MEASUREMENTS)
    links = {
        "example": "/examples/six-taxa/round-3-reduce?method=wpgma",
        "tie choices": "/examples/six-taxa/round-1-branches?method=upgma&ties=1.2.4",
        "ties drawn by seed": "/examples/vertebrates/result?method=within&seed=3",
        "inline matrix": f"{matrix}/round-1-transform?method=nj&notation=q&paper=1",
        "similarities": f"{folder_for(client, SIMILARITIES)}/round-2-pick?method=upgma&view=similarity",
        "characters": f"{folder_for(client, CHARACTERS)}/similarities?method=complete",
        "alignment": f"{folder_for(client, alignment(40))}/distances?method=nj&model=k2p&gaps=complete",
        "measurements": f"{measured}/cut?method=ward&standardise=yes&heights=full&cut=2",
        "a tree as data": f"{folder_for(client, TREE)}/result?method=additive",
        "Fitch–Margoliash": f"{matrix}/round-1-pick?method=fitch-margoliash",
        "parsimony": "/examples/hominoid-mtdna/result?method=nj&analysis=parsimony",
        "bootstrap": "/examples/hominoid-mtdna/result?method=nj&analysis=bootstrap&seed=5",
        "stored data": f"{stored}/result?method=nj",
    }
    for name, url in links.items():
        path, query = url.split("?")
        newick = client.get(urljoin(url, f"tree.nwk?{query}")).text.strip()
        yield name, {"url": url, "step": path.rpartition("/")[2], "newick": newick}


def courses(client):
    """An exercise of each kind, with attempts that have every verdict between them."""
    own = Class(
        client, **OWN, title="Own data", instructions="By Friday.\nÀ bientôt.", tries="2", solution="no"
    )
    own.join("Student 1").work_until()
    stuck = own.join("student 1")
    for typed in ({"help": "hint"}, {"pair": "2.3"}, {"pair": "1.3"}):
        stuck.answer(typed)
    stuck.work_until("round-2-reduce").answer({"d.3.5": "13"})
    yield "own data", own, stuck

    example = Class(client, source="example", example="six-taxa", title="An example", method="wpgma")
    tied = example.join("007")
    tied.work_until("round-1-pick").answer({"pair": "2.4"})
    tied.answer({"help": "shown"})
    yield "example", example, tied

    generated = Class(client, title="Generated", method="nj", notation="q", hints="no")
    yield "generated", generated, generated.join("Student 2").work_until("round-2-totals")

    large = Class(client, source="own", data=alignment(3000), title="Large and closed", level="pairs")
    finished = large.join("Student 3").work_until()
    client.post(f"{large.results}close")
    yield "large, closed", large, finished


def homework(client):
    """Four parts and a class list, with one student who has done it all and one who has not begun."""
    course = Homework(client)
    personal = course.enrol()
    student = course.start_at(personal["Díaz, Ana"]).do_all()
    marks = {name: row["Mark"] for name, row in course.marks().items()}
    return {"results": course.results, "work": student.link, "unused": personal["Zoe, Z"], "marks": marks}


def links(client, scratch):
    """Problems are started on `scratch`, which leaves the recorded database as it is."""
    starts = {
        "practice": f"{folder_for(client, UNEVEN)}/practice?method=nj&level=unaided",
        "practice on an example": "/examples/four-apes/practice?method=upgma",
        "generated problem": "/practice/noisy/5/4711?method=upgma&level=pairs",
        "tree only": "/practice/additive/5/11?method=nj&level=tree",
        "generated DNA": "/practice/dna/4/7?method=nj&model=k2p",
    }
    alone = Member(client, secret_in(client.post(starts["practice"]).location)).work_until("round-1-pick")
    attempts, exercises = {"self-study": alone}, {}
    for name, course, student in courses(client):
        attempts[name] = student
        exercises[name] = {"student": course.link, "results": course.results, "projector": course.projector}
        exercises[name] |= {"problem": attempt_contents(student)["problem"], "rows": course.rows()}
        exercises[name] |= {"closed": student.saved.is_closed, "generated": name == "generated"}
        if 'id="practice-link"' in course.links:
            exercises[name]["self-contained"] = value_of(course.links, "practice-link")
    return {
        "walkthroughs": dict(walkthroughs(client)),
        "practice": {
            name: {"url": url, "problem": problem_started_at(scratch, url)} for name, url in starts.items()
        },
        "attempts": {
            name: {"url": member.link, **attempt_contents(member)} for name, member in attempts.items()
        },
        "exercises": exercises,
        "homeworks": {"four parts": homework(client)},
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        client, scratch = (create_app(Settings(f"sqlite:///{place}/{name}")).test_client() for name in "ab")
        recorded = links(client, scratch) | {"made": int(time.time())}
        with closing(sqlite3.connect(f"{place}/a")) as database:
            dump = "".join(f"{statement}\n" for statement in database.iterdump())
    (folder := Path(__file__).with_name(version("cladewalk"))).mkdir()
    (folder / "database.sql").write_text(dump, encoding="utf-8")
    (folder / "links.json").write_text(
        json.dumps(recorded, indent=1, ensure_ascii=False) + "\n", encoding="utf-8"
    )
