"""The way through one method, from its lesson to a tree built alone.

A page says what it achieves by name, and only the student’s browser remembers that.
"""

from typing import NamedTuple

from flask import url_for

from cladewalk.core.clustering.methods import METHODS, MethodName
from cladewalk.lessons import LESSONS
from cladewalk.practice.rules import LEVELS, Level
from cladewalk.procedures import registry

PATH_LEVELS: tuple[Level, ...] = ("guided", "unaided", "tree")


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
    "fitch-margoliash": Materials("three-points", "broken-clock"),
    "additive": Materials("four-points", "limb-by-limb", "additive"),
}


class Stop(NamedTuple):
    achievement: str
    title: str
    detail: str
    href: str


def paths() -> dict[MethodName, list[Stop]]:
    return {method: stops_for(name) for name, method in registry.METHODS.items() if name in _MATERIALS}


def stops_for(method: str) -> list[Stop]:
    lesson, example, shape = _MATERIALS[method]
    walkthrough = url_for("steps.step", shelf="examples", name=example, step_name="data", method=method)
    stops = [
        Stop(f"lesson/{lesson}", "Lesson", LESSONS[lesson].title, url_for("learn.lesson", name=lesson)),
        Stop(f"{method}/watched", "Worked example", "Watch each step", walkthrough),
    ]
    details = ("Do a few values a step", "Do every number", "On paper, as in an exam")
    for level, taxa, detail in zip(PATH_LEVELS, (5, 4, 5), details, strict=True):
        href = url_for("practice.starting.draw", method=method, shape=shape, taxa=taxa, level=level)
        stops.append(Stop(f"{method}/{level}", LEVELS[level].title, detail, href))
    return stops


def stop_after(method: str, level: Level) -> Stop | None:
    """None at the end of a path, and for a method that has none."""
    if method not in _MATERIALS or level == PATH_LEVELS[-1]:
        return None
    problems = stops_for(method)[-len(PATH_LEVELS) :]
    return problems[PATH_LEVELS.index(level) + 1 if level in PATH_LEVELS else 0]
