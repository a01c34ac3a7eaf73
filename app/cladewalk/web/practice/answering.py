"""An attempt's pages, at an address that only its student has."""

from dataclasses import replace
from typing import NoReturn

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from cladewalk.core.fields import COUNT
from cladewalk.exercises.parts import Steps
from cladewalk.practice.marking import Marked, give_help, mark
from cladewalk.practice.rules import LEVELS, Rules
from cladewalk.steps.outline import TREE
from cladewalk.store.attempts import SavedAttempt, add_answers, load_attempt, purge_attempts
from cladewalk.store.exercises import by_attempt_secret
from cladewalk.web.practice.form import AnswerForm
from cladewalk.web.practice.page import AttemptPage, overview_url
from cladewalk.web.practice.problems import begin, start_url, title_of
from cladewalk.web.runtime.services import Services, services
from cladewalk.web.walkthrough.sharing import Shared

blueprint = Blueprint("answering", __name__, url_prefix="/attempts/<secret>")
blueprint.app_context_processor(lambda: {"LEVELS": LEVELS})

_STALE = (
    "This attempt has moved on, perhaps in another tab or window, so nothing new was marked. "
    "Here is where it stands."
)


@blueprint.record_once
def purge_at_start(state: BlueprintSetupState) -> None:
    shared: Services = state.app.extensions["cladewalk"]
    purge_attempts(shared.store, shared.settings.attempt_days)


@blueprint.after_request
def keep_out_of_caches(response: Response) -> Response:
    response.cache_control.no_store = True
    response.headers["X-Robots-Tag"] = "noindex"
    return response


@blueprint.get("")
@blueprint.get("/<step_name>")
def step(secret: str, step_name: str = "") -> ResponseReturnValue:
    # The tree builder keeps its state in the address.
    page = AttemptPage(_at_work(secret), step_name, secret, request.args if step_name == TREE.name else {})
    return page.render() if page.is_reached else _go_to(secret, page.current)


@blueprint.post("/<step_name>")
def answer(secret: str, step_name: str) -> ResponseReturnValue:
    saved, typed = _at_work(secret), request.form.to_dict()
    seen = COUNT.or_default(request.form, "seen", 0)  # how many answers the form's page knew of
    page = AttemptPage(saved, step_name, secret, typed)
    if not page.is_reached:
        return _go_to(secret, page.current)
    if saved.is_closed or seen != len(page.work.answers):
        return _unmarked(page, secret, seen)
    marked = _marked(page.form)
    if marked.answers and not add_answers(services().store, saved, marked.answers):
        return _unmarked(replace(page, saved=_at_work(secret)), secret, seen)
    saved = saved.with_answers((*page.work.answers, *marked.answers))
    return _after_marking(replace(page, saved=saved, remarks=marked.remarks), secret)


@blueprint.get("/share")
def share(secret: str) -> str:
    page = AttemptPage(_at_work(secret), "", secret)
    if not page.can_share:
        abort(404, "This problem belongs to an exercise. Ask your instructor for its link.")
    shared = Shared(start_url(page.problem), f"Cladewalk: {title_of(page.problem)}")
    return render_template(
        "sharing/share.html", shared=shared, heading="Share this problem", back=page.current
    )


@blueprint.post("/retrace")
def retrace(secret: str) -> ResponseReturnValue:
    """Start an attempt at the rounds, from where a wrong tree first differs."""
    page = AttemptPage(_at_work(secret), TREE.name, secret)
    if not (page.is_reached and (way := page.retrace)):
        return _go_to(secret, page.current)
    options = replace(page.problem.options, ties=way.ties)
    return begin(replace(page.problem, options=options, rules=Rules("unaided")), way.step)


def _marked(form: AnswerForm) -> Marked:
    match form.typed.get("help"):
        case "hint" | "shown" as kind:
            return give_help(form.attempt, form.task, form.typed.get("about", ""), kind)
    return mark(form.attempt, form.task, form.typed)


def _unmarked(page: AttemptPage, secret: str, seen: int) -> ResponseReturnValue:
    """Reply to a stale form. Nothing here depends on what is right, or the form could test guesses."""
    if page.form.repeats(page.work.answers[seen:]):
        return _after_marking(page, secret)
    return replace(page, notice="" if page.saved.is_closed else _STALE).render(), 409


def _after_marking(page: AttemptPage, secret: str) -> ResponseReturnValue:
    if page.form.has_unsaved_text:
        return page.render()
    onward = page.current if page.form.leads_on else page.name
    if request.headers.get("Prefer") != "return=representation":
        return _go_to(secret, onward)
    # The script keeps the history itself, so it can have the page without a second request.
    return AttemptPage(page.saved, onward, secret).render(), {"Content-Location": onward}


def _go_to(secret: str, step_name: str) -> ResponseReturnValue:
    return redirect(url_for(".step", secret=secret, step_name=step_name), 303)


def _at_work(secret: str) -> SavedAttempt:
    """A part of an exercise that is no procedure, or that is not open yet, leads to the overview."""
    saved = saved_attempt(secret)
    if (place := saved.placement) and (place.waits_for or not isinstance(place.part, Steps)):
        abort(redirect(overview_url(secret), 303))
    return saved


def saved_attempt(secret: str) -> SavedAttempt:
    return load_attempt(services().store, secret, services().settings.attempt_days) or gone(secret)


def gone(secret: str) -> NoReturn:
    days, posted = services().settings.attempt_days, by_attempt_secret(services().store, secret)
    abort(Response(render_template("practice/gone.html", days=days, posted=posted), 404))
