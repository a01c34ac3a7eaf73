"""Reads the values of options, form fields and settings, and words the refusal of a bad one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from cladewalk.core.errors import InputError
from cladewalk.core.wording import quoted

T = TypeVar("T")
Default = TypeVar("Default")
Word = TypeVar("Word", bound=str)


@dataclass(frozen=True)
class Field(Generic[T]):
    parse: Callable[[str], T]  # raises ValueError
    expected: str  # follows "Use"
    choices: Sequence[str] = ()

    def read(self, name: str, text: str) -> T:
        try:
            return self.parse(text.strip())
        except ValueError:
            message = f"The option {name} cannot be {quoted(text)}. Use {self.expected}."
            raise InputError(message, options=[name]) from None

    def get(self, values: Mapping[str, str], name: str, default: Default) -> T | Default:
        """A value that is missing or empty gives the default."""
        text = values.get(name, "")
        return self.read(name, text) if text.strip() else default

    def or_default(self, values: Mapping[str, str], name: str, default: Default) -> T | Default:
        """For what only a page fills in, such as a position: a bad value gives the default too.

        >>> [COUNT.or_default({"row": text}, "row", 0) for text in ("12", "-1", "x", "")]
        [12, 0, 0, 0]
        """
        try:
            return self.get(values, name, default)
        except InputError:
            return default


def one_of(*words: Word) -> Field[Word]:
    return Field(lambda text: words[words.index(text.lower())], f"one of {', '.join(words)}", words)


def whole_number(allowed: range) -> Field[int]:
    expected = f"a whole number from {allowed[0]:,} to {allowed[-1]:,}"
    return Field(lambda text: allowed[allowed.index(int(text))], expected)


def as_typed(value: object) -> str:
    """A value as a field reads it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


YES_OR_NO = Field(lambda text: bool(("no", "yes").index(text.lower())), "yes or no", ("yes", "no"))
SEEDS = range(1_000_000_000)
SEED = whole_number(SEEDS)
COUNT = whole_number(range(10**18))
