"""What a course package holds, and the answers as the course system keeps them."""

import random

import pytest

from cladewalk.generator import generate
from cladewalk.steps.options import Options
from cladewalk.web.editions import learner
from cladewalk.web.editions.suspend_data import ROOM, UnusableError, likely_length, resumed, suspended
from tests.practice.students import Student, right_answer

NUMBER = '[[parts]]\nkind = "number"\nprompt = "How many?"\nanswer = 15\ntries = 9\n'


def struggling(taxa):
    """The attempt of a student who needs a hint and a second try at every question."""
    dice = random.Random(taxa)
    student = Student(generate(taxa, "noisy", 1, "nj"), Options(method="nj"), level="unaided")
    while not student.work.is_finished:
        key, question = next(iter(student.waiting.items()))
        student.ask("hint", key)
        if key == "pair":
            student.answer({key: right_answer(question)})
        else:
            for value in (question.value + dice.uniform(1, 9), question.value):
                student.answer({key: f"{value:.3f}"})
    return student.attempt


@pytest.fixture(scope="module")
def attempt():
    return struggling(6)


def test_answers_come_back_whole_from_no_more_room_than_was_foreseen(attempt):
    text = suspended([attempt])
    assert resumed(text, [attempt.with_answers([])]) == [list(attempt.work.answers)]
    assert len(text) <= likely_length([attempt]) <= ROOM["1.2"]


def test_answers_that_were_cut_or_belong_to_other_numbers_are_not_used(attempt):
    text = suspended([attempt])
    for cut in range(4, len(text), 97):
        with pytest.raises(UnusableError):
            resumed(text[:-cut], [attempt])
    with pytest.raises(UnusableError):
        resumed(text, [struggling(4)])


def test_answers_that_outgrow_the_room_are_withheld_and_the_score_goes_on(app, monkeypatch):
    monkeypatch.setitem(ROOM, "1.2", 130)
    app.register_blueprint(learner.blueprint)
    client = app.test_client()
    client.post("/learner", json={"exercise": NUMBER, "scorm": "1.2", "id": "7", "name": "", "suspended": ""})
    part, kept = client.get("/").location + "1", []
    for seen, answer in enumerate(["1", "271.828182845904 * 314.159265358979 / 161.803398874989", "15"]):
        client.post(part, data={"answer": answer, "seen": seen})
        kept.append(client.get("/learner").json)
    assert kept[0]["suspended"]
    assert kept[-1] == {"suspended": None, "percent": 50, "isFinished": True}


def test_a_long_exercise_is_offered_in_the_version_with_room_for_it(client):
    def chosen(taxa):
        fields = {"intent": "package", "method": "nj", "level": "unaided", "taxa": taxa}
        page = client.post("/teach", data=fields).text
        return [version for version in ROOM if f'value="{version}" checked' in page]

    assert (chosen(5), chosen(9)) == (["1.2"], ["2004"])


def test_an_exercise_of_texts_alone_is_refused(client):
    exercise = '[[parts]]\nkind = "text"\nprompt = "Why?"'
    response = client.post("/teach/course-package", data={"exercise": exercise, "version": "1.2"})
    assert response.status_code == 400
    assert "cannot send you texts to mark" in response.text
