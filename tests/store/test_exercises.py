import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from cladewalk.practice.attempt import Answer, Attempt, Problem, Work
from cladewalk.practice.rules import Rules
from cladewalk.steps.options import Options
from cladewalk.store import Quota, StoreFullError, exercises
from cladewalk.store.attempts import add_answers, attempt_headers, load_attempt, load_work, start_attempt
from cladewalk.store.tables import metadata
from cladewalk.store.uploads import load_upload, save_upload
from tests.quotas import usage

PROBLEM = Problem(b"the data", Options("nj", paper=2), Rules("unaided", False, 2, False), "Week 6 \0 ü", "Go")
ATTEMPT = Attempt(PROBLEM, Work({"round-1-pick": 1}))
WRONG = Answer("round-1-pick", "pair", "0.2", "wrong")


@pytest.fixture
def secret(store):
    return exercises.create_exercise(store, PROBLEM)


@pytest.fixture
def exercise(store, secret):
    return exercises.by_secret(store, secret)


def join(store, exercise, student="S1", ticket="ticket"):
    return exercises.join_exercise(store, exercise, ATTEMPT, student, ticket)


def answer(store, secret):
    return add_answers(store, load_attempt(store, secret, 1), [WRONG])


def everything_in(store):
    with store.reading() as connection:
        return repr([connection.execute(table.select()).all() for table in metadata.sorted_tables])


def fill(store, quota):
    free = store.limits[quota] - usage(store)[quota]
    with store.writing() as connection:
        store.reserve(connection, quota, free)


def test_each_address_opens_the_exercise_and_none_stands_in_for_another(store, secret, exercise):
    assert (exercise.problem, exercise.is_closed) == (PROBLEM, False)
    assert re.fullmatch("[a-z2-9]{6}", exercise.code)
    addresses = [exercise.code.upper(), secret, exercises.projector_key(secret)]
    for place, find in enumerate([exercises.by_code, exercises.by_secret, exercises.by_projector_key]):
        assert [find(store, address) for address in addresses] == [
            exercise if other == place else None for other in range(3)
        ]
        assert find(store, "\0") is None


def test_no_secret_is_stored(store, secret, exercise):
    attempt_secret = join(store, exercise)
    stored = everything_in(store)
    assert exercise.code in stored
    for text in (secret, exercises.projector_key(secret), attempt_secret, "ticket"):
        assert text not in stored


def test_a_code_that_is_taken_is_drawn_again(store, exercise, monkeypatch):
    monkeypatch.setattr(exercises, "_new_code", iter([exercise.code, "bcdfgh"]).__next__)
    assert exercises.by_secret(store, exercises.create_exercise(store, PROBLEM)).code == "bcdfgh"


def test_replacing_the_secret_ends_the_old_links_and_can_be_sent_twice(store, secret, exercise):
    new = exercises.replace_secret(store, secret, "ticket")
    assert exercises.replace_secret(store, secret, "ticket") == new
    assert exercises.by_secret(store, exercises.replace_secret(store, secret, "another ticket")) is None
    for candidate, expected in ((secret, None), (new, exercise)):
        assert exercises.by_secret(store, candidate) == expected
        assert exercises.by_projector_key(store, exercises.projector_key(candidate)) == expected


def test_one_ticket_sent_many_times_at_once_makes_one_attempt(store, exercise):
    before = usage(store)[Quota.EXERCISES]
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: join(store, exercise), range(8)))) == 1
    (header,) = attempt_headers(store, exercise.id)
    exercises.delete_attempt(store, exercise, header.id)
    assert usage(store)[Quota.EXERCISES] == before


def test_a_used_ticket_never_opens_work_that_was_done(store, exercise):
    first = join(store, exercise)
    answer(store, first)
    second = join(store, exercise)
    assert join(store, exercise) == second
    assert len({first, second, join(store, exercise, "S2"), join(store, exercise, ticket="other")}) == 4
    assert [len(load_work(store, each.id).answers) for each in attempt_headers(store, exercise.id)] == [
        1,
        0,
        0,
        0,
    ]


def test_the_revision_changes_with_everything_that_the_results_show(store, secret, exercise):
    revisions = []

    def note():
        revisions.append(exercises.revision_of(store, exercises.by_secret(store, secret)))

    note()
    join(store, exercise)
    note()
    exercises.delete_attempt(store, exercise, attempt_headers(store, exercise.id)[0].id)
    student = join(store, exercise, "S2")
    note()
    answer(store, student)
    note()
    exercises.set_closed(store, exercise, True)
    note()
    note()
    assert len(set(revisions)) == 5
    assert revisions[-1] == revisions[-2]


def test_deleting_gives_all_the_quota_back_and_spares_what_other_links_use(store):
    digest, own = save_upload(store, PROBLEM.packed), start_attempt(store, ATTEMPT)
    kept = exercises.by_secret(store, exercises.create_exercise(store, PROBLEM))
    classmate = join(store, kept)
    charged, stored = usage(store), everything_in(store)

    doomed = exercises.by_secret(store, exercises.create_exercise(store, replace(PROBLEM, title="Other")))
    answer(store, join(store, doomed))
    exercises.delete_attempt(store, doomed, attempt_headers(store, kept.id)[0].id)
    for _ in range(2):
        exercises.delete_exercise(store, doomed)

    assert (usage(store), everything_in(store)) == (charged, stored)
    assert load_upload(store, digest) == PROBLEM.packed
    assert load_attempt(store, own, 1).attempt == load_attempt(store, classmate, 1).attempt == ATTEMPT


def test_uploads_and_self_study_cannot_take_the_quota_of_exercises(store):
    fill(store, Quota.UPLOADS)
    fill(store, Quota.SELF_STUDY)
    exercise = exercises.by_secret(store, exercises.create_exercise(store, PROBLEM))
    assert answer(store, join(store, exercise))


def test_a_full_quota_refuses_what_is_new_and_lets_students_finish(store, exercise):
    at_work = join(store, exercise)
    fill(store, Quota.EXERCISES)
    with pytest.raises(StoreFullError, match="no room left for exercises"):
        exercises.create_exercise(store, PROBLEM)
    with pytest.raises(StoreFullError):
        join(store, exercise, "S2")
    assert answer(store, at_work)
