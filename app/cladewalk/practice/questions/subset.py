"""A question that is answered by typing some of a few names, such as a set of states."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cladewalk.core.wording import listed, quoted
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer, one_each
from cladewalk.steps.question import Hint, Judgement, Question

_BETWEEN = r"[\s,;.{}()\[\]/|∅]|\b(?:and|or|none)\b"


def in_braces(members: Sequence[str], chosen: Collection[int]) -> str:
    return f"{{{', '.join(members[place] for place in sorted(chosen))}}}"


@dataclass(frozen=True)
class SubsetQuestion(Question):
    """Order, case and punctuation do not matter. Its answers, right and wrong, are places in `members`."""

    widget = "subset.html"
    is_choice = False

    key: str
    name: str
    members: Sequence[str]
    right: frozenset[int]
    instruction: str
    where_to_look: Hint
    wrong_answers: Sequence[WrongAnswer] = ()
    cell: Key | None = None
    needs: Sequence[str] = ()
    takes_braces: bool = False

    @property
    def cells(self) -> list[Key]:
        return [self.cell] if self.cell else []

    @property
    def answer(self) -> str:
        return self.written(self.right)

    @property
    def solution(self) -> str:
        return f"For {self.name}, go on with {self.answer}."

    @property
    def hint(self) -> Hint:
        return self.where_to_look

    def read(self, text: str) -> frozenset[int] | None:
        """None if the text names anything else.

        >>> bases = SubsetQuestion("", "", "ACGT", frozenset(), "", Hint("", {}))
        >>> bases.read("ga") == bases.read("{A, G}") == bases.read("a or g") == {0, 2}, bases.read("A, X")
        (True, None)
        """
        text = " ".join(text.casefold().split())
        found = [*self._pieces.finditer(text)]
        if "".join(piece[0] for piece in found) != text:
            return None
        return frozenset(self._places[piece[1]] for piece in found if piece[1])

    def judge(self, text: str, accepted: Mapping[str, str]) -> Judgement:
        if (given := self.read(text)) is None:
            known = listed(self.members, most=12)
            return Judgement("unreadable", f"{quoted(text)} cannot be read. Choose among {known}.")
        if given == self.right:
            return Judgement("right")
        return Judgement(
            "wrong", matches=one_each(each for each in self.wrong_answers if each.value == given)
        )

    def tempting(self) -> Iterable[str]:
        return (self.written(wrong.value) for wrong in self.wrong_answers)

    def quoted(self, text: str) -> str:
        return text if (given := self.read(text)) is None else self.written(given)

    def about(self, sentence: str) -> str:
        return f"{self.name}: {sentence}" if self.cell else sentence

    def are_same(self, text: str, other: str) -> bool:
        return self.read(text) == self.read(other)

    def written(self, chosen: frozenset[int]) -> str:
        braced = in_braces(self.members, chosen)
        return braced if self.takes_braces else braced[1:-1] or "None"

    @cached_property
    def _places(self) -> dict[str, int]:
        return {" ".join(member.casefold().split()): place for place, member in enumerate(self.members)}

    @cached_property
    def _pieces(self) -> re.Pattern[str]:
        """A member, or what may stand between two. Single letters may run together, but not numbers."""
        members = "|".join(map(re.escape, sorted(self._places, key=len, reverse=True)))
        if all(len(member) == 1 and member.isalpha() for member in self._places):
            return re.compile(rf"{_BETWEEN}|({members})")
        return re.compile(rf"(?<!\w)({members})(?!\w)|{_BETWEEN}")
