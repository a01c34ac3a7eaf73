"""The mistakes that students are known to make, and the answers that they lead to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

Context = TypeVar("Context")


class Mistake(NamedTuple):
    name: str  # stored with answers, so it never changes
    title: str
    advice: str  # gives no answer away


class WrongAnswer(NamedTuple):
    """What a mistake gives at one question."""

    value: Any  # a number, or whatever else the question asks for
    says: str  # a sentence, in which $answer stands for what the student gave
    variant: str = ""  # if some notes teach this under the name of the method in use, a sentence that says so
    mistake: Mistake | None = None  # filled in by the catalog

    def said_of(self, answer: str) -> str:
        return self.says.replace("$answer", answer, 1)


def one_each(found: Iterable[WrongAnswer]) -> list[WrongAnswer]:
    """The first wrong answer of each mistake."""
    first: dict[Mistake | None, WrongAnswer] = {}
    for wrong in found:
        first.setdefault(wrong.mistake, wrong)
    return list(first.values())


MISTAKES: dict[str, Mistake] = {}  # those of all catalogs, by name


class Catalog(Generic[Context]):
    """One procedure’s mistakes. Each is a function from the context of a question to its wrong answers."""

    def __init__(self) -> None:
        self._finders: dict[str, list[tuple[Mistake, Callable[[Context], Iterable[WrongAnswer]]]]]
        self._finders = defaultdict(list)

    def add(
        self, name: str, title: str, advice: str, *, at: Iterable[str]
    ) -> Callable[[Callable[[Context], Iterable[WrongAnswer]]], None]:
        """Register a mistake for the kinds of number or question that `at` lists."""
        MISTAKES[name] = mistake = Mistake(name, title, advice)

        def register(finder: Callable[[Context], Iterable[WrongAnswer]]) -> None:
            for kind in at:
                self._finders[kind].append((mistake, finder))

        return register

    def wrong_answers(self, kind: str, context: Context) -> Iterator[WrongAnswer]:
        for mistake, finder in self._finders.get(kind, ()):
            yield from (wrong._replace(mistake=mistake) for wrong in finder(context))
