from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import select

from cladewalk.practice.attempt import Answer, Attempt, Problem, Work
from cladewalk.practice.rules import Rules
from cladewalk.steps.options import Options
from cladewalk.store import Quota, Store, StoreFullError
from cladewalk.store.attempts import (
    add_answers,
    load_attempt,
    purge_attempts,
    start_attempt,
)
from cladewalk.store.tables import answers, attempts, datasets
from tests.quotas import usage
from tests.store.posting import join, new_exercise

DAYS = 90
ATTEMPT = Attempt(
    Problem(b"the data", Options("nj", paper=2), Rules("unaided", False, 2, False), "Wöche 6", "Do\nit"),
    Work({"round-2-pick": 1, "round-10-branches": 3}),
)
WRONG = Answer("round-2-pick", "pair", "0.2", "wrong", ("farthest-pair", "zero-skipped"))
RIGHT = Answer("round-2-pick", "pair", "0.1", "right")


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
    alone, in_class = start_attempt(store, ATTEMPT), join(store, new_exercise(store))
    answer(store, alone, WRONG)
    age(store, DAYS + 1)
    assert load_attempt(store, alone, DAYS) is None
    purge_attempts(store, DAYS)
    assert (usage(store)[Quota.SELF_STUDY], everything(store, answers)) == (0, [])
    assert load_attempt(store, in_class, DAYS)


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
    assert join(store, exercise)


def test_a_class_at_practice_shares_one_copy_of_the_data_until_its_last_attempt_expires(store):
    large = replace(ATTEMPT, problem=replace(ATTEMPT.problem, packed=bytes(500_000)))
    start_attempt(store, large)
    age(store, DAYS - 1)
    secrets = [start_attempt(store, large) for _ in range(30)]
    assert usage(store)[Quota.SELF_STUDY] < 550_000
    age(store, 2)
    purge_attempts(store, DAYS)
    assert load_attempt(store, secrets[0], DAYS).attempt == large
    age(store, DAYS)
    purge_attempts(store, DAYS)
    assert (usage(store)[Quota.SELF_STUDY], everything(store, datasets)) == (0, [])
