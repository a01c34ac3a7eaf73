"""A lecture hall against the real server, which is then killed."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode, urlsplit

import pytest

from cladewalk.exercises.file import read_exercise
from cladewalk.formats.reader import read_text
from cladewalk.store.attempts import load_attempt
from cladewalk.store.exercises import create_exercise
from tests.classroom import OWN, UNEVEN, csv_rows, right_answers, secret_in, value_of
from tests.homeworks import FOUR_PARTS
from tests.practice.students import Student
from tests.servers import running_server

STUDENTS = 300
RIGHT, WRONG, ALSO_WRONG = "0.1", "0.3", "1.3"  # as the first pair


def send(server, path, form=None):
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=120)) as connection:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = connection.getresponse()
        return response.status, response.getheader("Location"), response.read()


def at_once(act, jobs):
    """Each job has a thread of its own, and none starts until all are ready."""
    ready = threading.Barrier(len(jobs), timeout=120)
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: (ready.wait(), act(*job))[1], jobs))


def in_pairs(server, pairs):
    replies = at_once(lambda path, form: send(server, path, form), [job for pair in pairs for job in pair])
    return list(zip(replies[::2], replies[1::2], strict=True))


def right_path():
    student = Student(read_text(UNEVEN), level="unaided")
    while not student.work.is_finished:
        yield student.work.current, (typed := right_answers(student.attempt))
        student.answer(typed)


@pytest.mark.skipif(os.name == "nt", reason="Windows has one worker and no SIGKILL")
def test_300_students_lose_and_duplicate_no_answer_even_if_the_server_is_killed(store, database_url):
    def stored(secret):
        return [answer.text for answer in load_attempt(store, secret, 1).attempt.work.answers]

    with running_server(database_url, workers=2) as server:
        links = send(server, send(server, "/teach", OWN)[1])[2].decode()
        link, results = (urlsplit(value_of(links, name)).path for name in ("student-link", "results-link"))

        # Everyone double-clicks Start.
        replies = in_pairs(
            server, [[(link, {"name": f"S{n:03}", "ticket": f"t{n}"})] * 2 for n in range(STUDENTS)]
        )
        assert all(first[:2] == second[:2] and first[0] == 303 for first, second in replies)
        pages = [first[1] for first, _ in replies]
        secrets = [*map(secret_in, pages)]
        assert len(set(secrets)) == STUDENTS

        # Everyone double-clicks a wrong pair.
        replies = in_pairs(server, [[(page, {"seen": 0, "pair": WRONG})] * 2 for page in pages])
        assert {reply[0] for pair in replies for reply in pair} == {303}

        # Everyone answers in two tabs at once. One is marked, and the other is told that it was not.
        tabs = (RIGHT, ALSO_WRONG)
        replies = in_pairs(server, [[(page, {"seen": 1, "pair": pair}) for pair in tabs] for page in pages])
        assert {tuple(sorted(reply[0] for reply in pair)) for pair in replies} == {(303, 409)}
        acknowledged = {
            secret: [WRONG, tabs[first[0] != 303]]
            for secret, (first, _) in zip(secrets, replies, strict=True)
        }
        assert {secret: stored(secret) for secret in secrets} == acknowledged

        # Everyone works on, and the server is killed in the thick of it.
        path, in_flight, progress = list(right_path()), {}, threading.Semaphore(0)

        def work(secret):
            given = acknowledged[secret]
            with suppress(OSError, HTTPException):
                for step, typed in path[RIGHT in given :]:
                    in_flight[secret] = list(typed.values())
                    assert send(server, f"/attempts/{secret}/{step}", {"seen": len(given), **typed})[0] == 303
                    given += in_flight.pop(secret)
                    progress.release()

        def kill():
            for _ in range(STUDENTS):
                assert progress.acquire(timeout=120)
            os.killpg(server.process.pid, signal.SIGKILL)

        at_once(lambda job, *arguments: job(*arguments), [(kill,), *((work, secret) for secret in secrets)])
        assert server.process.wait(30) == -signal.SIGKILL
        assert len(in_flight) > STUDENTS / 2
        assert "Traceback" not in server.output()

    with running_server(database_url, workers=2) as server:
        rows = csv_rows(send(server, f"{results}results.csv")[2])
    assert [row["Name"] for row in rows] == [f"S{n:03}" for n in range(STUDENTS)]
    for secret, row in zip(secrets, rows, strict=True):
        # What was on its way is there whole or not at all.
        given, found = acknowledged[secret], stored(secret)
        assert found in (given, given + in_flight.get(secret, []))
        assert int(row["Answered"]) == len(found) - 1 - (ALSO_WRONG in found)


@pytest.mark.skipif(os.name == "nt", reason="Windows has one worker and no SIGKILL")
def test_personal_links_lead_to_whole_submissions_and_saved_texts_after_the_server_is_killed(
    store, database_url
):
    exercise, count = read_exercise(f"attempts = 1\n{FOUR_PARTS}"), 60
    results = f"/results/{create_exercise(store, exercise)}/"
    started, written, progress = {}, set(), threading.Semaphore(0)

    with running_server(database_url, workers=2) as server:
        send(server, f"{results}class", {"names": "\n".join(f"S{n}" for n in range(count))})
        links = {
            row["Name"]: urlsplit(row["Link"]).path
            for row in csv_rows(send(server, f"{results}links.csv")[2])
        }

        def work(name):
            with suppress(OSError, HTTPException):
                started[name] = send(server, links[name], {"seen": 0})[1]
                assert send(server, f"{started[name]}4", {"answer": f"Text by {name}."})[0] == 303
                written.add(name)
                progress.release()

        def kill():
            for _ in range(count // 6):
                assert progress.acquire(timeout=120)
            os.killpg(server.process.pid, signal.SIGKILL)

        at_once(lambda job, *arguments: job(*arguments), [(kill,), *((work, name) for name in links)])
        assert len(written) < count

    with running_server(database_url, workers=2) as server:
        for name, link in links.items():
            overview = send(server, link, {"seen": 0})[1]
            assert overview == started.get(name, overview)
            assert send(server, overview)[2].count(b'class="count"') == 4
            assert name not in written or f"Text by {name}.".encode() in send(server, f"{overview}4")[2]
        assert [row["Attempts"] for row in csv_rows(send(server, f"{results}marks.csv")[2])] == ["1"] * count
