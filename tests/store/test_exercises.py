import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from cladewalk.exercises.students import Student
from cladewalk.practice.attempt import Answer
from cladewalk.store import Quota, StoreFullError, exercises, students, submissions
from cladewalk.store.attempts import add_answers, load_attempt, load_attempt_in, start_attempt
from cladewalk.store.results import class_results
from cladewalk.store.tables import metadata
from cladewalk.store.uploads import load_upload, save_upload
from tests.quotas import usage
from tests.store.posting import DRAWN, EXERCISE, join, new_exercise

WRONG = Answer("round-1-pick", "pair", "0.2", "wrong")


@pytest.fixture
def secret(store):
    return exercises.create_exercise(store, EXERCISE)


@pytest.fixture
def exercise(store, secret):
    return exercises.by_secret(store, secret)


def first_parts(store, exercise):
    return [
        each.parts[0] for mark in class_results(store, exercise, {}).students for each in mark.submissions
    ]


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
    assert (exercises.with_data(store, exercise), exercise.is_closed) == (EXERCISE, False)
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
    assert new_exercise(store).code == "bcdfgh"


def test_replacing_the_secret_ends_the_old_links_and_can_be_sent_twice(store, secret, exercise):
    new = exercises.replace_secret(store, secret, "ticket")
    assert exercises.replace_secret(store, secret, "ticket") == new
    assert exercises.by_secret(store, exercises.replace_secret(store, secret, "another ticket")) is None
    for candidate, expected in ((secret, None), (new, exercise.code)):
        found = (
            exercises.by_secret(store, candidate),
            exercises.by_projector_key(store, exercises.projector_key(candidate)),
        )
        assert [posted and posted.code for posted in found] == [expected] * 2


def test_one_ticket_sent_many_times_at_once_makes_one_attempt(store, exercise):
    before = usage(store)[Quota.EXERCISES]
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: join(store, exercise), range(8)))) == 1
    (header,) = first_parts(store, exercise)
    submissions.delete_submission(store, exercise, header.id)
    assert usage(store)[Quota.EXERCISES] == before


def test_a_used_ticket_never_opens_work_that_was_done(store, exercise):
    first = join(store, exercise)
    answer(store, first)
    second = join(store, exercise)
    assert join(store, exercise) == second
    assert len({first, second, join(store, exercise, "S2"), join(store, exercise, ticket="other")}) == 4
    assert [each.progress.is_begun for each in first_parts(store, exercise)] == [True, False, False, False]


def test_the_revision_changes_with_everything_that_the_results_show(store, secret, exercise):
    revisions = []

    def note():
        revisions.append(exercises.revision_of(store, exercises.by_secret(store, secret)))

    note()
    join(store, exercise)
    note()
    submissions.delete_submission(store, exercise, first_parts(store, exercise)[0].id)
    student = join(store, exercise, "S2")
    note()
    answer(store, student)
    note()
    exercises.set_closed(store, exercise, True)
    note()
    students.save_class(store, exercise, secret, [Student("Listed")])
    note()
    submissions.set_mark(store, exercise, first_parts(store, exercise)[0].id, 0.5, "")
    note()
    note()
    assert len(set(revisions)) == 7
    assert revisions[-1] == revisions[-2]


def test_deleting_gives_all_the_quota_back_and_spares_what_other_links_use(store):
    digest, own = save_upload(store, DRAWN[0].problem.packed), start_attempt(store, DRAWN[0])
    kept = new_exercise(store)
    classmate = join(store, kept)
    charged, stored = usage(store), everything_in(store)

    doomed = new_exercise(store)
    answer(store, join(store, doomed))
    submissions.delete_submission(store, doomed, first_parts(store, kept)[0].id)
    for _ in range(2):
        exercises.delete_exercise(store, doomed)

    assert (usage(store), everything_in(store)) == (charged, stored)
    assert load_upload(store, digest) == DRAWN[0].problem.packed
    assert {load_attempt(store, each, 1).attempt.problem.packed for each in (own, classmate)} == {
        DRAWN[0].problem.packed
    }


def test_uploads_and_self_study_cannot_take_the_quota_of_exercises(store):
    fill(store, Quota.UPLOADS)
    fill(store, Quota.SELF_STUDY)
    exercise = new_exercise(store)
    assert answer(store, join(store, exercise))


def test_a_full_quota_refuses_what_is_new_and_lets_students_finish(store, exercise):
    at_work = join(store, exercise)
    fill(store, Quota.EXERCISES)
    with pytest.raises(StoreFullError, match="no room left for exercises"):
        exercises.create_exercise(store, EXERCISE)
    with pytest.raises(StoreFullError):
        join(store, exercise, "S2")
    assert answer(store, at_work)


def test_an_exercise_that_closes_meanwhile_takes_no_answer(store, exercise):
    secret = join(store, exercise)
    saved = load_attempt(store, secret, 1)
    exercises.set_closed(store, exercise, True)
    assert not add_answers(store, saved, [WRONG])
    assert load_attempt(store, secret, 1).is_closed


def test_an_instructor_reads_and_marks_only_their_own_exercises_attempts(store, exercise):
    theirs = new_exercise(store)
    id_ = load_attempt(store, join(store, exercise), 1).id
    submissions.set_mark(store, theirs, id_, 1, "Not mine")
    assert load_attempt_in(store, theirs.id, id_) is None
    assert load_attempt_in(store, exercise.id, id_).placement.mark is None


def test_a_listed_student_who_starts_in_many_tabs_at_once_has_one_submission(store, secret, exercise):
    students.save_class(store, exercise, secret, [Student("Ana", "007")])
    [(ana, code)] = students.personal_codes(store, exercise, secret).items()
    with ThreadPoolExecutor(8) as pool:
        [own] = set(
            pool.map(lambda _: submissions.start_listed(store, exercise, DRAWN, ana, code, 0), range(8))
        )
    _, text = submissions.load_submission(store, own)
    assert submissions.save_text(store, text, "First")
    _, text = submissions.load_submission(store, own)
    submissions.set_mark(store, exercise, text.id, 0.5, "Marked meanwhile")
    assert not submissions.save_text(store, text, "Second")
    exercises.delete_exercise(store, exercise)
    assert usage(store)[Quota.EXERCISES] == 0
