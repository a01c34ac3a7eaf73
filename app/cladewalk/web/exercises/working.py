"""A student's submission: the overview of its parts, and the parts that are one question."""

from typing import NamedTuple

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cladewalk.core.errors import InputError
from cladewalk.core.fields import COUNT
from cladewalk.exercises.parts.one_question import STEP, Asked, OneQuestion
from cladewalk.exercises.parts.own import LONGEST_TEXT
from cladewalk.exercises.students import plain_text
from cladewalk.practice.marking import mark
from cladewalk.steps.question import Question
from cladewalk.store.attempts import Placement, SavedAttempt, add_answers
from cladewalk.store.submissions import load_submission, save_text
from cladewalk.web.exercises.overview import Overview
from cladewalk.web.practice.answering import gone, saved_attempt
from cladewalk.web.practice.board import data_board
from cladewalk.web.practice.problems import walk_of
from cladewalk.web.runtime.services import services

blueprint = Blueprint("working", __name__, url_prefix="/work/<secret>")

_NOT_TAKEN = "This was not saved, since the part has changed or closed meanwhile. Here is where it stands."


class _Step(NamedTuple):
    name: str
    questions: list[Question]


@blueprint.get("/")
def overview(secret: str) -> str:
    return render_template("exercises/overview.html", overview=_overview(secret))


@blueprint.get("/state")
def state(secret: str) -> str:
    place = saved_attempt(secret).placement or gone(secret)
    return place.posted.standing(place.student)


@blueprint.route("/<int(min=1):number>", methods=["GET", "POST"])
def question(secret: str, number: int) -> ResponseReturnValue:
    whole, index, remark = _overview(secret), number - 1, ""
    if index >= len(whole.attempts):
        abort(404, f"This exercise has no part {number}.")
    saved, place = whole.attempts[index], whole.placements[index]
    if place.waits_for or not isinstance(place.part, OneQuestion):
        return redirect(url_for(".overview", secret=secret), 303)
    if request.method == "POST":
        try:
            _answer(saved, place, request.form.get("answer", ""))
            return redirect(url_for(".question", secret=secret, number=number), 303)
        except InputError as error:
            whole, remark = _overview(secret), str(error)
    page = question_page(whole.attempts[index], whole, remark)
    return page, 409 if remark == _NOT_TAKEN else 400 if remark else 200


def question_page(saved: SavedAttempt, whole: Overview | None = None, remark: str = "") -> str:
    """Without the student's overview, it is the instructor's view of their answer and their data."""
    place, problem = saved.placement, saved.attempt.problem
    assert place
    return render_template(
        "exercises/question.html",
        saved=saved,
        asked=(asked := asked_in(saved)),
        secret=whole and whole.secret,
        outcome=saved.attempt.work.outcome(STEP, STEP),
        can_answer=whole and _can_answer(saved, place),
        shows_solution=not whole or whole.shows_solution(place.index),
        board=data_board(walk_of(problem)) if problem.packed and not asked.drill else None,
        remark=remark,
        LONGEST_TEXT=LONGEST_TEXT,
    )


def asked_in(saved: SavedAttempt) -> Asked:
    part = saved.placement and saved.placement.part
    assert isinstance(part, OneQuestion)
    return part.asked(saved.attempt.problem)


def _can_answer(saved: SavedAttempt, place: Placement) -> bool:
    """A text can be changed until it is marked, unless handing it in has opened a part that gives it away."""
    is_revisable = (
        place.part.is_marked_by_hand and place.mark is None and not place.posted.is_awaited(place.index)
    )
    return not saved.is_closed and (is_revisable or not saved.attempt.work.is_finished)


def _answer(saved: SavedAttempt, place: Placement, typed: str) -> None:
    store, work, text = services().store, saved.attempt.work, plain_text(typed)
    if work.answers and work.answers[-1].text.split() == text.split():
        return  # the second click of two
    if not _can_answer(saved, place):
        raise InputError(_NOT_TAKEN)
    if not text:
        raise InputError("There is no answer yet.")
    if question := asked_in(saved).question:
        if COUNT.or_default(request.form, "seen", None) != len(work.answers):
            raise InputError(_NOT_TAKEN)
        marked = mark(saved.attempt, _Step(STEP, [question]), {STEP: text})
        if not marked.answers:
            raise InputError(" ".join(marked.remarks.values()) or "You have tried that answer already.")
        is_saved = add_answers(store, saved, marked.answers)
    elif len(text) > LONGEST_TEXT:
        raise InputError(
            f"There is room for {LONGEST_TEXT:,} characters, and this has {len(text):,}. Shorten it."
        )
    else:
        is_saved = save_text(store, saved, text)
    if not is_saved:
        raise InputError(_NOT_TAKEN)


def _overview(secret: str) -> Overview:
    return Overview(secret, load_submission(services().store, secret) or gone(secret))
