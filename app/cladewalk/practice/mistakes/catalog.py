"""What a known mistake is, and how one is added."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from cladewalk.core.clustering.trace import Pair
from cladewalk.practice.mistakes.spot import Spot


class Mistake(NamedTuple):
    name: str  # stored with answers, so it never changes
    title: str
    advice: str  # gives no answer away


class Slip(NamedTuple):
    """What a mistake gives at one question."""

    gives: float | Pair
    says: str  # follows the student's answer: "is the plain mean of 4 and 6"
    variant: str = ""  # if some notes teach this under the name of the method in use, a sentence that says so


Finder: TypeAlias = Callable[[Spot], Iterable[Slip]]

MISTAKES: dict[str, Mistake] = {}
_FINDERS: dict[str, list[tuple[Mistake, Finder]]] = defaultdict(list)


def mistake(name: str, title: str, advice: str, *, at: str) -> Callable[[Finder], Finder]:
    """Register a function that yields what this mistake gives. `at` lists values of `Spot.topic`."""

    def register(finder: Finder) -> Finder:
        MISTAKES[name] = Mistake(name, title, advice)
        for topic in at.split():
            _FINDERS[topic].append((MISTAKES[name], finder))
        return finder

    return register


def slips_at(spot: Spot) -> Iterator[tuple[Mistake, Slip]]:
    for known, finder in _FINDERS.get(spot.topic, ()):
        for slip in finder(spot):
            yield known, slip
