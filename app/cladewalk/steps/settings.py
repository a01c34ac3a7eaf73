"""An option that a page offers to change in place."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cladewalk.steps.options import Options


class Alternative(NamedTuple):
    text: str
    options: Options
    is_current: bool


class Setting(NamedTuple):
    title: str
    alternatives: list[Alternative]
    help: str = ""


def alternatives(options: Options, name: str, texts: Mapping[Any, str]) -> list[Alternative]:
    """One for each value of the option `name` that `texts` has words for."""
    current = getattr(options, name)
    return [
        Alternative(text, replace(options, **{name: value}), value == current)
        for value, text in texts.items()
    ]
