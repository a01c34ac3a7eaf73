"""One generated question: its choices, the misconception behind each wrong one, and the worked answer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase
from typing import NamedTuple

from cladewalk.drawing.geometry import Drawing
from cladewalk.drawing.layout import lay_out
from cladewalk.drills.material import Material
from cladewalk.lessons.pictures import Picture
from cladewalk.practice.questions.choice import ChoiceQuestion
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.panels import Table


class Option(NamedTuple):
    text: str
    misconception: str = ""  # only the right one has none


@dataclass(frozen=True)
class Drill:
    prompt: str
    options: Sequence[Option]
    why: str  # the worked answer
    pictures: Sequence[Picture] = ()
    table: Table | None = None

    @cached_property
    def drawn(self) -> list[tuple[Picture, Drawing]]:
        """A picture that stands alone has room for all its numbers."""
        if len(self.pictures) == 1:
            return [(each, lay_out(each.scene, 400, 290, in_full=True)) for each in self.pictures]
        return [
            (each, lay_out(each.scene, 250, 60 + 26 * len(each.scene.tree.taxa))) for each in self.pictures
        ]

    @property
    def question(self) -> ChoiceQuestion:
        options = dict(zip(ascii_lowercase, self.options, strict=False))
        return ChoiceQuestion(
            "answer",
            "this question",
            {letter: option.text for letter, option in options.items()},
            [letter for letter, option in options.items() if not option.misconception],
            [WrongAnswer(letter, says) for letter, (_, says) in options.items() if says],
        )


class Topic(NamedTuple):
    name: str  # stored in links and exercises
    title: str
    group: str
    draft: Callable[[Material], Drill | None]  # None, or no options, for a draw that does not suit
    lessons: Sequence[str] = ()  # those that it ends
    needs: str = "at least four taxa"  # what data must have to give such a question


def mixed(material: Material, right: str, wrong: Iterable[Option]) -> list[Option]:
    """Up to four different options in random order, or none if there would be under three."""
    options = {right: Option(right)}
    for option in wrong:
        options.setdefault(option.text, option)
    return material.dice.shuffled([*options.values()][:4]) if len(options) >= 3 else []
