"""A walkthrough as text for a terminal."""

import textwrap
from collections.abc import Iterator

from cladewalk.steps.outline import LAST
from cladewalk.steps.panels import Legend, Newick, Pager
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.tables import WHOLE
from cladewalk.steps.walkthrough import Walkthrough

_WIDTH = 100
_MOST_EQUATIONS = 2 * WHOLE


def steps_as_text(walk: Walkthrough) -> Iterator[str]:
    """One block of text a step, so that a long walkthrough starts printing at once."""
    yield f"{walk.method.title}: {walk.method.arithmetic}\n"
    if key := walk.names.key:
        yield "\n".join((*Legend(key).lines(), ""))
    is_small = len(walk.taxa) <= WHOLE
    for entry in walk.outline:
        step = walk.step(entry.name, Focus(everything=is_small or entry.name == LAST.name))
        yield "\n".join((f"== {entry.stage_title} · {entry.task} ==", *_lines(walk, step), ""))


def _lines(walk: Walkthrough, step: Step) -> Iterator[str]:
    yield step.headline
    yield textwrap.fill(f"{step.rule} {step.finding}", _WIDTH)
    for area in ("above", "tables", "beside", "below", "key"):
        yield from (line for panel in step.panels_in(area) for line in panel.lines())
    shown = step.results[: 3 if step.panel(Pager) else _MOST_EQUATIONS]
    for working in filter(None, map(walk.working, shown)):
        yield from (f"  {equation}" for equation in working.equations)
    if len(shown) < len(step.results):
        yield "  … and the rest likewise."
    sentences = (panel for panel in step.panels_in("working") if not isinstance(panel, Newick))
    for line in (*(line for panel in sentences for line in panel.lines()), *step.plain_notes):
        yield textwrap.fill(line, _WIDTH)
    if newick := step.panel(Newick):  # last and unbroken, so that a script can take it
        yield from newick.lines()
