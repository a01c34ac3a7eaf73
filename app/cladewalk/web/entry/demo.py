"""The small walkthrough that plays on the home page."""

from functools import cache

from cladewalk.examples import examples
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.outline import StepEntry
from cladewalk.web.rendering.step_view import StepView

EXAMPLE = "cytochrome-c"  # its distances are small counts, which are read at a glance


@cache
def frames() -> list[tuple[StepEntry, StepView]]:
    """The steps of its rounds, each with just the matrix that it leaves."""
    example = examples()[EXAMPLE]
    walk = walk_through(example.dataset, example.options)

    def view(name: str) -> StepView:
        step = walk.step(name)
        matrices = [table for table in step.tables if table.columns[0].node is not None]
        step = step.with_tables(matrices[-1:])
        return StepView(walk, name, step, picture_size=(290, 280))

    return [(entry, view(entry.name)) for entry in walk.outline if entry.number]
