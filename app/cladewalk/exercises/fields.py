"""Reads the values of an exercise, whether a file, a form or the store gives them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from cladewalk.core.errors import InputError
from cladewalk.core.fields import YES_OR_NO, Field, as_typed
from cladewalk.core.wording import listed, quoted
from cladewalk.practice.arithmetic import read_number

Description: TypeAlias = dict[str, Any]  # made of what both TOML and JSON can hold
T = TypeVar("T")
Default = TypeVar("Default")


class Fields:
    """One table of a description. It notes what is read, so that a misspelled name can be refused."""

    def __init__(self, values: object) -> None:
        if not isinstance(values, Mapping):
            raise InputError("It must be a table of names and values.")
        self._values, self._unread = values, dict.fromkeys(values)

    def raw(self, name: str) -> Any:
        self._unread.pop(name, None)
        return self._values.get(name)

    def text(self, name: str, longest: int) -> str:
        # A browser counts a line break as one character, but sends two.
        text = self._spelled(name, self.raw(name)).replace("\r\n", "\n").strip()
        if len(text) > longest:
            raise InputError(f"There is room for {longest:,} characters of {name}. Shorten the text.")
        return text

    def lines(self, name: str, longest: int) -> tuple[str, ...]:
        """A list of texts, or one text with an item on each line."""
        value = self.raw(name)
        items = value if isinstance(value, list) else self._spelled(name, value).splitlines()
        return tuple(filter(None, (Fields({name: item}).text(name, longest) for item in items)))

    def get(self, name: str, field: Field[T], default: Default) -> T | Default:
        return field.get({name: self._spelled(name, self.raw(name))}, name, default)

    def flag(self, name: str, default: bool = False) -> bool:
        return self.get(name, YES_OR_NO, default)

    def refuse_others(self) -> None:
        if names := [*map(quoted, self._unread)]:
            raise InputError(f"There is no setting called {listed(names)}. Check the spelling.")

    @staticmethod
    def _spelled(name: str, value: object) -> str:
        if isinstance(value, list | dict):
            raise InputError(f"The setting {name} takes one value.")
        return as_typed(value)


def number_between(least: float, most: float) -> Field[float]:
    def parse(text: str) -> float:
        if (number := read_number(text)) is None or not least <= number <= most:
            raise ValueError
        return int(number) if number.is_integer() else number

    return Field(parse, f"a number from {least:,g} to {most:,g}")


def without_blanks(description: Description) -> Description:
    return {name: value for name, value in description.items() if value not in (None, "", [], {})}


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where in the exercise an error is."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise
