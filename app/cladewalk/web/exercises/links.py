"""Addresses that carry an exercise elsewhere: to practice, back into the builder, and onto paper."""

import re
from dataclasses import replace
from urllib.parse import urlencode, urlsplit

from flask import request, url_for

from cladewalk.core.errors import InputError
from cladewalk.core.fields import as_typed
from cladewalk.exercises.drawing import SAMPLE, draw
from cladewalk.exercises.exercise import Exercise
from cladewalk.practice.attempt import Problem
from cladewalk.steps.options import Options
from cladewalk.web.addresses.tokens import inline_token
from cladewalk.web.practice.problems import address_of, start_url, walk_of

_LONGEST_LINK = 8000  # proxies refuse more
_ON_DATA = re.compile(r"/(?:examples|walk)/[\w-]+(?=(/[^/]*)?$)")
_STUDENT = re.compile(r"/e/\w+(/|/qr)?$")
_GENERATED = re.compile(r"/practice/(?:new|([a-z-]+/\d+)/\d+)$")


def sample_problem(exercise: Exercise) -> Problem:
    """The first part as a problem of its own, on the instructor's numbers or on some that no student gets."""
    return replace(
        draw(exercise, SAMPLE)[0].problem, title=exercise.title, instructions=exercise.instructions
    )


def self_contained_url(problem: Problem) -> str | None:
    """The exercise as ordinary practice, if it fits in a link. Only the builder reads the rules in it."""
    rules = problem.rules
    query = {"hints": as_typed(rules.hints), "tries": rules.tries, "solution": as_typed(rules.solution)}
    if problem.shape:
        recipe = {"shape": problem.shape, "taxa": len(walk_of(problem).taxa)}
        url = f"{url_for('practice.starting.draw', _external=True)}?{urlencode(recipe)}"
        url += f"&{urlsplit(start_url(problem)).query}"
    elif inline_token(problem.packed):
        url = start_url(problem)
    else:
        return None
    return link if len(link := f"{url}&{urlencode(query)}") <= _LONGEST_LINK else None


def builder_href(link: str) -> str:
    """Where this server's builder opens a link to practice or to a walkthrough, made on any server."""
    address, _, query = "".join(link.split()).partition("#")[0].partition("?")
    if found := _ON_DATA.search(address):
        return f"{request.script_root}{found[0]}/teach?{query}"
    if found := _GENERATED.search(address):
        return f"{request.script_root}{f'/practice/{found[1]}' if found[1] else ''}/teach?{query}"
    if _STUDENT.search(address):
        raise InputError(
            "That is a student link, which does not hold the exercise itself. Use its file or its "
            "self-contained link: open the exercise’s results, and choose Links."
        )
    raise InputError(
        "That link holds no exercise. Paste an exercise’s self-contained link, or the link of a walkthrough."
    )


def worksheet_url(problem: Problem, title: str) -> str:
    """The address of numbered variants if the problem is generated, or else of a sheet of its data."""
    words = {"title": title, "instructions": problem.instructions}
    if not problem.shape:
        return address_of(problem, problem.options).url("worksheet", **words)
    recipe = {"shape": problem.shape, "taxa": len(walk_of(problem).taxa)}
    return f"{url_for('worksheets.sheets')}?{urlencode(recipe | problem.options.query(Options()) | words)}"
