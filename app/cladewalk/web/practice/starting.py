"""Where practice starts: on any data, or on a generated problem. Only pressing Start stores anything."""

import secrets
from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cladewalk.core.errors import blaming
from cladewalk.core.fields import SEED, SEEDS, whole_number
from cladewalk.formats.packed import pack
from cladewalk.generator import SHAPES, TAXON_COUNTS, generate, model_for, shape_for
from cladewalk.generator.aiming import aimed_at
from cladewalk.practice.attempt import Problem
from cladewalk.practice.rules import Rules, level_named
from cladewalk.practice.tasks import Tasks, check_size, levels_of
from cladewalk.steps.options import Options
from cladewalk.web.addresses.address import DATA, Address
from cladewalk.web.addresses.titles import words_in
from cladewalk.web.errors import MAY_NOT_SUIT
from cladewalk.web.practice.board import data_board
from cladewalk.web.practice.problems import begin, start_url, title_of, walk_of
from cladewalk.web.runtime.long_jobs import move_to_background
from cladewalk.web.runtime.services import services

blueprint = Blueprint("starting", __name__)


@blueprint.get("/practice")
def generator() -> str:
    return render_template("practice/generator.html", shapes=SHAPES, counts=TAXON_COUNTS, most_seed=SEEDS[-1])


@blueprint.get("/practice/new")
def draw() -> ResponseReturnValue:
    query = request.args.to_dict()
    shape = shape_for(
        Options().updated({name: query.get(name, "") for name in ("method", "analysis")}), query.get("shape")
    )
    taxa = whole_number(TAXON_COUNTS).get(query, "taxa", 5)
    seed = SEED.get(query, "seed", secrets.randbelow(100_000))
    query = {name: value for name, value in query.items() if name not in ("shape", "taxa", "seed", "mistake")}
    if mistake := request.args.get("mistake"):
        move_to_background()
        options, level = Options().updated(query), level_named(query.get("level") or "guided")
        shape, seed, dataset = aimed_at(mistake, shape, taxa, seed, options, level)
        if not shape:
            return redirect(start_url(Problem(pack(dataset), options, Rules(level))))
    return redirect(f"{url_for('.generated', shape=shape, taxa=taxa, seed=seed)}?{urlencode(query)}")


@blueprint.route(f"/practice/<shape>/<int:taxa>/<int(max={SEEDS[-1]}):seed>", methods=["GET", "POST"])
def generated(shape: str, taxa: int, seed: int) -> ResponseReturnValue:
    options = Options().updated(request.args)
    options = replace(options, model=options.model or model_for(shape, None))
    recipe = (taxa, shape, seed, options.method)
    dataset = services().computed.get(("generated", *recipe), lambda: generate(*recipe))
    return _start(Problem(pack(dataset), options, shape=shape, seed=seed))


@blueprint.route(f"{DATA}/practice", methods=["GET", "POST"])
def on_data(shelf: str, name: str) -> ResponseReturnValue:
    address = Address.requested(shelf, name)
    check_size(address.dataset.taxa)
    return _start(Problem(pack(address.dataset), address.options, example=name if address.example else ""))


def _start(problem: Problem) -> ResponseReturnValue:
    words = words_in(request.args)
    with blaming("level"):
        level = level_named(request.form.get("level") or request.args.get("level") or "guided")
    problem = replace(
        problem,
        options=replace(problem.options, ties=(), seed=None),  # ties are the student's to break
        rules=Rules(level),
        title=words["title"],
        instructions=words["instructions"],
    )
    if request.method == "POST":
        return begin(problem)
    with blaming(*MAY_NOT_SUIT):
        walk = walk_of(replace(problem, rules=Rules("tree")))  # which has the steps of all levels
    return render_template(
        "practice/start.html",
        problem=problem,
        title=title_of(problem),
        counts={level: sum(Tasks(walk, level).plan.values()) for level in levels_of(walk)},
        board=data_board(walk),
        link=start_url(problem),
        days=services().settings.attempt_days,
    )
