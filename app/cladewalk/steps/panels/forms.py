"""Small forms for numbers, which stand in a step."""

from collections.abc import Sequence
from dataclasses import dataclass

from cladewalk.steps.panels.panel import Panel


@dataclass(frozen=True)
class NumberForm(Panel):
    """Takes a whole number from 1 for an option. With `posts_to`, that page takes it instead."""

    template, area = "number_form.html", "below"

    label: str
    name: str
    value: int
    most: int
    button: str
    posts_to: str = ""


@dataclass(frozen=True)
class CostForm(Panel):
    """Takes the option `costs`, as the upper triangle of a table."""

    template, area = "cost_form.html", "below"

    states: Sequence[str]
    costs: Sequence[Sequence[str]]
    most: int
