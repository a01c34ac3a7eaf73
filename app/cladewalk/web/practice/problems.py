"""A stored problem's walkthrough, title and addresses."""

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from urllib.parse import urlencode

from flask import redirect, request, url_for
from werkzeug import Response

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.wording import counted
from cladewalk.examples import examples
from cladewalk.formats.packed import unpack
from cladewalk.generator import DNA_SHAPES, TAXON_COUNTS, shape_suiting
from cladewalk.practice.attempt import Attempt, Problem, Work
from cladewalk.practice.tasks import Task, Tasks
from cladewalk.procedures.parsimony.scoring import DNA_COSTS
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.options import Options
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.store import StoreFullError
from cladewalk.store.attempts import SavedAttempt, purge_attempts, start_attempt
from cladewalk.web.addresses.address import Address, walk_in_its_turn
from cladewalk.web.addresses.tokens import inline_token, token_for, token_of_kept
from cladewalk.web.runtime.services import services

_SMALL = 1500  # bytes of packed data
_AIMED_TAXA = range(5, 7)  # fewer leave no room for some mistakes, and more are slow to search


def dataset_of(problem: Problem) -> Dataset:
    return services().computed.get(("data", sha256(problem.packed).digest()), lambda: unpack(problem.packed))


def walk_of(problem: Problem, options: Options | None = None) -> Walkthrough:
    """Shared by all who work on the same data and have made the same choices at ties."""
    digest, options = sha256(problem.packed).digest(), options or problem.options
    asks_tree = problem.rules.level == "tree"
    # Small problems stay out of the queue of long jobs, since a whole class may be at them.
    walk = walk_in_its_turn if len(problem.packed) > _SMALL else walk_through
    return services().computed.get(
        ("walk", digest, options, asks_tree),
        lambda: walk(dataset_of(problem), options, asks_tree=asks_tree),
    )


def tasks_of(problem: Problem, options: Options | None = None) -> Tasks:
    walk, level = walk_of(problem, options), problem.rules.level
    return services().computed.get(("tasks", walk, level), lambda: Tasks(walk, level))


def task_of(attempt: Attempt, step_name: str) -> Task:
    tasks = tasks_of(attempt.problem, attempt.options)
    return services().computed.get(("task", tasks, step_name), lambda: tasks.at(step_name))


def begin(problem: Problem, first_step: str = "") -> Response:
    """Store a new attempt, and send the student to its first question. None comes before `first_step`."""
    walk = walk_of(problem)
    plan, start = tasks_of(problem).plan, walk.positions.get(first_step, 0)
    work = Work({name: count for name, count in plan.items() if walk.positions[name] >= start})
    purge_attempts(services().store, services().settings.attempt_days)
    secret = start_attempt(services().store, Attempt(problem, work))
    return redirect(url_for("practice.answering.step", secret=secret, step_name=work.current), 303)


def title_of(problem: Problem) -> str:
    if problem.title:
        return problem.title
    if example := examples().get(problem.example):
        return example.title
    taxa = counted(len(walk_of(problem).taxa), "taxon").capitalize()
    return f"{taxa}, problem {problem.seed}" if problem.shape else taxa


def address_of(problem: Problem, options: Options) -> Address:
    """Leads to the problem's walkthrough."""
    dataset = dataset_of(problem)
    if example := examples().get(problem.example):
        return Address("examples", example.name, dataset, options, example)
    token = inline_token(problem.packed) or token_for(dataset, services().store)
    return Address("walk", token, dataset, options)


def solution_url(saved: SavedAttempt) -> str | None:
    """None if its data is large and there is no room, which must not keep a student from their score."""
    problem, options = saved.attempt.problem, saved.attempt.options
    if saved.placement:
        return Address("walk", token_of_kept(problem.packed), dataset_of(problem), options).url("data")
    with suppress(StoreFullError):
        return address_of(problem, options).url("data")
    return None


def start_url(problem: Problem) -> str:
    """The whole address at which anyone can start the same problem."""
    framing = {"level": problem.rules.level, "title": problem.title, "instructions": problem.instructions}
    if not problem.shape:
        return address_of(problem, problem.options).url("practice", **framing)
    query = {name: value for name, value in (problem.options.query(Options()) | framing).items() if value}
    taxa = len(walk_of(problem).taxa)
    return f"{request.root_url}practice/{problem.shape}/{taxa}/{problem.seed}?{urlencode(query)}"


def another_href(problem: Problem, mistake: str = "") -> str:
    """Leads to a fresh problem of the same size and sort, or to one that gives room for a mistake."""
    walk = walk_of(problem)
    usual = {"alignment": "dna", "tree": "tree"}.get(walk.dataset.kind, "noisy")
    usual = "presences" if walk.options.model == "jaccard" else usual
    shape = problem.shape or shape_suiting(walk.options) or usual
    taxa = min(max(len(walk.taxa), TAXON_COUNTS[0]), TAXON_COUNTS[-1])
    options = Options(
        method=walk.options.method,
        analysis=walk.options.analysis,
        notation=walk.options.notation,
        heights=walk.options.heights,
        cut=walk.options.cut and min(walk.options.cut, taxa),
    )
    if shape in DNA_SHAPES and walk.options.model not in ("poisson", "jaccard"):
        options = replace(options, model=walk.options.model)
    if walk.options.costs:
        options = replace(options, costs=walk.options.costs if problem.shape else DNA_COSTS)
    query = {"shape": shape, "taxa": taxa, "level": problem.rules.level, **options.query(Options())}
    if mistake:
        query |= {"mistake": mistake, "taxa": min(max(taxa, _AIMED_TAXA[0]), _AIMED_TAXA[-1])}
        query |= {"view": walk.options.view} if walk.options.view != Options.view else {}
    return f"{url_for('practice.starting.draw')}?{urlencode(query)}"
