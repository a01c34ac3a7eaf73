from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import func, select

from cladewalk.practice.attempt import Answer, Attempt, Problem, Work
from cladewalk.practice.rules import Rules
from cladewalk.steps.options import Options
from cladewalk.store import Quota, Store, StoreFullError
from cladewalk.store.attempts import (
    add_answers,
    attempt_headers,
    delete_attempts,
    load_attempt,
    load_attempt_in,
    load_work,
    purge_attempts,
    start_attempt,
)
from cladewalk.store.tables import answers, attempts, exercises
from tests.quotas import usage

DAYS = 90
ATTEMPT = Attempt(
    Problem(b"the data", Options("nj", paper=2), Rules("unaided", False, 2, False), "Wöche 6", "Do\nit"),
    Work({"round-2-pick": 1, "round-10-branches": 3}),
)
WRONG = Answer("round-2-pick", "pair", "0.2", "wrong", ("farthest-pair", "zero-skipped"))
RIGHT = Answer("round-2-pick", "pair", "0.1", "right")


def new_exercise(store, packed=b"the data"):
    """With a blank in each column that attempts do not read."""
    required = (column for column in exercises.c if not (column.nullable or column.primary_key))
    with store.writing() as connection:
        number = connection.scalar(select(func.count()).select_from(exercises))
        blanks = {column.name: f"{number}" if column.type.python_type is str else 0 for column in required}
        row = blanks | {"packed": packed, "closed": False}
        return connection.execute(exercises.insert().values(row)).inserted_primary_key[0]


def answer(store, secret, *given):
    return add_answers(store, load_attempt(store, secret, DAYS), given)


def age(store, days):
    with store.writing() as connection:
        connection.execute(attempts.update().values(touched=attempts.c.touched - days * 86_400))


def everything(store, table):
    with store.reading() as connection:
        return connection.execute(select(table)).all()


def test_an_attempt_comes_back_as_it_was_with_its_answers_in_order(store):
    secret = start_attempt(store, ATTEMPT)
    assert answer(store, secret, WRONG, RIGHT)
    loaded = load_attempt(store, secret, DAYS).attempt
    assert loaded == ATTEMPT.with_answers([WRONG, RIGHT])
    assert list(loaded.work.plan) == ["round-2-pick", "round-10-branches"]


def test_the_secret_is_not_stored_and_nothing_else_opens_the_attempt(store):
    secret = start_attempt(store, ATTEMPT)
    [row] = everything(store, attempts)
    assert secret not in repr(tuple(row))
    assert [load_attempt(store, guess, DAYS) for guess in (row.secret_hash, str(row.id), "")] == [None] * 3


def test_of_answers_to_the_same_page_only_one_is_kept(store, database_url):
    secret = start_attempt(store, ATTEMPT)
    saved = load_attempt(store, secret, DAYS)
    with closing(Store(database_url, 10_000_000)) as other, ThreadPoolExecutor(8) as pool:
        added = list(pool.map(lambda worker: add_answers(worker, saved, [WRONG, RIGHT]), [store, other] * 4))
    assert added.count(True) == 1
    assert load_attempt(store, secret, DAYS).attempt.work.answers == (WRONG, RIGHT)


def test_self_study_expires_and_gives_its_room_back_but_exercises_do_not(store):
    alone, in_class = start_attempt(store, ATTEMPT), start_attempt(store, ATTEMPT, new_exercise(store))
    answer(store, alone, WRONG)
    age(store, DAYS + 1)
    assert load_attempt(store, alone, DAYS) is None
    purge_attempts(store, DAYS)
    assert (usage(store)[Quota.SELF_STUDY], everything(store, answers)) == (0, [])
    assert load_attempt(store, in_class, DAYS).attempt == ATTEMPT


def test_an_answer_puts_off_the_expiry(store):
    secret = start_attempt(store, ATTEMPT)
    age(store, DAYS - 1)
    answer(store, secret, WRONG)
    age(store, DAYS - 1)
    purge_attempts(store, DAYS)
    assert load_attempt(store, secret, DAYS).attempt.work.answers == (WRONG,)


def test_a_full_room_refuses_new_attempts_but_lets_students_finish(store):
    exercise = new_exercise(store)
    secret = start_attempt(store, ATTEMPT)
    store.limits[Quota.SELF_STUDY] = 0
    with pytest.raises(StoreFullError):
        start_attempt(store, ATTEMPT)
    assert answer(store, secret, RIGHT)
    assert start_attempt(store, ATTEMPT, exercise)


def test_an_attempt_copies_its_data_only_if_its_exercise_lacks_it(store):
    secrets = [start_attempt(store, ATTEMPT, new_exercise(store, packed)) for packed in (b"the data", None)]
    assert {row.packed for row in everything(store, attempts)} == {None, b"the data"}
    assert [load_attempt(store, secret, DAYS).attempt for secret in secrets] == [ATTEMPT] * 2


def test_an_exercise_that_closes_meanwhile_takes_no_answer(store):
    secret = start_attempt(store, ATTEMPT, new_exercise(store))
    saved = load_attempt(store, secret, DAYS)
    with store.writing() as connection:
        connection.execute(exercises.update().values(closed=True))
    assert not add_answers(store, saved, [RIGHT])
    assert load_attempt(store, secret, DAYS).is_closed


def test_an_instructor_sees_and_deletes_only_their_own_exercises_attempts(store):
    ours, theirs = new_exercise(store), new_exercise(store)
    for exercise, student in ((ours, "first"), (theirs, "other"), (ours, "second")):
        answer(store, start_attempt(store, ATTEMPT, exercise, student), WRONG, RIGHT)
    first, second = attempt_headers(store, ours)
    assert (first.student, second.student, load_work(store, first.id).answers) == (
        "first",
        "second",
        (WRONG, RIGHT),
    )
    assert load_attempt_in(store, ours, first.id).student == "first"
    assert load_attempt_in(store, theirs, first.id) is None

    with store.writing() as connection:
        delete_attempts(store, connection, theirs, second.id)
        delete_attempts(store, connection, ours, first.id)
    assert (attempt_headers(store, ours), load_work(store, first.id)) == ([second], None)
    with store.writing() as connection:
        delete_attempts(store, connection, ours)
        delete_attempts(store, connection, theirs)
    assert (usage(store)[Quota.EXERCISES], everything(store, answers)) == (0, [])
