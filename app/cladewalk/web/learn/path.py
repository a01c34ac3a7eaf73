"""The way through one method, from its lesson to a tree built alone.

A page says what it achieves by name, and only the student’s browser remembers that.
"""

from itertools import dropwhile
from typing import Any, NamedTuple

from flask import url_for

from cladewalk.core.clustering.methods import METHODS, MethodName
from cladewalk.lessons import LESSONS
from cladewalk.practice.rules import LEVELS, Level
from cladewalk.procedures import registry

_PROBLEMS: dict[Level, tuple[int, str]] = {  # how many taxa, and what the student does
    "guided": (5, "Do a few values a step"),
    "unaided": (4, "Do every number"),
    "tree": (5, "On paper, as in an exam"),
}


class Materials(NamedTuple):
    lesson: str
    example: str
    shape: str = "noisy"  # of its problems


_FOR_LINKAGE = Materials("averages", "carnivores")
_MATERIALS = dict.fromkeys(METHODS, _FOR_LINKAGE) | {
    "upgma": Materials("clock", "bacteria-5s"),
    "wpgma": Materials("averages", "six-taxa"),
    "ward": Materials("cutting", "dendrogram"),
    "nj": Materials("divisor", "broken-clock"),
    "nj-half-sum": Materials("divisor", "half-sum-trap"),
    "fitch-margoliash": Materials("three-points", "three-points"),
    "additive": Materials("four-points", "limb-by-limb", "additive"),
    "parsimony": Materials("parsimony", "birds-and-crocodiles", "homoplasy"),
    "bootstrap": Materials("bootstrap", "hominoid-bootstrap", "homoplasy"),
}


class Stop(NamedTuple):
    achievement: str
    title: str
    detail: str
    href: str


def paths() -> dict[MethodName, list[Stop]]:
    analyses = (procedure.analysis for procedure in registry.ANALYSES.values() if procedure.analysis)
    offered = (*registry.METHODS.values(), *analyses)
    return {method: stops_for(method.name) for method in offered if method.name in _MATERIALS}


def stops_for(name: str) -> list[Stop]:
    """An analysis builds no tree, so its path is one stop shorter."""
    lesson, example, shape = _MATERIALS[name]
    is_analysis = name in registry.ANALYSES
    chosen: dict[str, Any] = {"analysis" if is_analysis else "method": name}
    walkthrough = url_for("steps.step", shelf="examples", name=example, step_name="data", **chosen)
    stops = [
        Stop(f"lesson/{lesson}", "Lesson", LESSONS[lesson].title, url_for("learn.lesson", name=lesson)),
        Stop(f"{name}/watched", "Worked example", "Watch each step", walkthrough),
    ]
    for level, (taxa, detail) in _PROBLEMS.items():
        href = url_for("practice.starting.draw", **chosen, shape=shape, taxa=taxa, level=level)
        stops.append(Stop(f"{name}/{level}", LEVELS[level].title, detail, href))
    return stops[:-1] if is_analysis else stops


def stop_after(name: str, level: Level) -> Stop | None:
    """None at the end of a path, and for a method that has none."""
    harder = [f"{name}/{each}" for each in dropwhile(level.__ne__, LEVELS)][1:]
    stops = stops_for(name) if name in _MATERIALS else []
    return next((stop for stop in stops if stop.achievement in harder), None)
