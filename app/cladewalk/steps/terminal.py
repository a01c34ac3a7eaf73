"""A walkthrough for the terminal."""

import textwrap
import unicodedata
from collections.abc import Iterator

from cladewalk.steps.step import Cell, Focus, Heading, Row, Step, Table
from cladewalk.steps.tables import WHOLE
from cladewalk.steps.taxon_pair import SIGNS, TaxonPair, TaxonStates
from cladewalk.steps.walkthrough import Walkthrough

_WIDTH = 100
_MOST_EQUATIONS = 2 * WHOLE


def steps_as_text(walk: Walkthrough) -> Iterator[str]:
    """One block of text a step, so that a long walkthrough starts printing at once."""
    yield f"{walk.method.title}: {walk.method.arithmetic}\n"
    is_small = len(walk.taxa) <= WHOLE
    for place in walk.places:
        step = walk.step(place.name, Focus(everything=is_small or place.name == "result"))
        yield "\n".join((f"== {place.stage} · {place.task} ==", *_lines(walk, step), ""))


def _lines(walk: Walkthrough, step: Step) -> Iterator[str]:
    yield step.headline
    yield textwrap.fill(f"{step.rule} {step.finding}", _WIDTH)
    for table in step.tables:
        yield from ("", *_table(table), "")
    if step.lineup and step.window:
        yield from ("", *_lineup(step.lineup), "")
    if step.window and not step.window.is_whole:
        yield f"{step.window} are shown."
    if step.paging:
        yield f"Only the first {step.paging.size} rows and those that matter are shown."
    yield from (f"{name} = {meaning}" for name, meaning in step.legend.items())
    shown = step.results[: 3 if step.paging else _MOST_EQUATIONS]
    for working in filter(None, map(walk.working, shown)):
        yield from (f"  {equation}" for equation in working.equations)
    if len(shown) < len(step.results):
        yield "  … and the rest likewise."
    if step.tie:
        pairs = [link.text for link in step.tie.pairs]
        yield textwrap.fill(
            f"{step.tie.text} Tied: {'; '.join(pairs)}. Taken: {pairs[step.tie.taken]}.", _WIDTH
        )
    for first, *rest in step.notes:
        # A terminal cannot follow links, so leave out the notes that make no sense without theirs.
        if (
            isinstance(first, str)
            and not first.endswith("?")
            and not any(isinstance(part, str) for part in rest)
        ):
            yield textwrap.fill(first, _WIDTH)
    if step.newick:
        yield step.newick


def _lineup(lineup: TaxonPair) -> Iterator[str]:
    signs = TaxonStates("", [SIGNS[verdict] or " " for verdict in lineup.verdicts])
    strands = [lineup.pair[0], signs, lineup.pair[1], *lineup.others]
    if lineup.characters:
        rows = [
            Row(Heading(name), [Cell(strand.states[column]) for strand in strands])
            for column, name in enumerate(lineup.characters)
        ]
        yield from _table(Table("The pair, lined up", [Heading(strand.name) for strand in strands], rows))
    else:
        width = max(_width(strand.name) for strand in strands)
        yield from (
            f"  {name}{_padding(name, width)}  {''.join(states)}".rstrip() for name, states in strands
        )
    yield "  " + ", ".join(f"{SIGNS[verdict]} {text}".lstrip() for verdict, text in lineup.tally)


def _table(table: Table) -> Iterator[str]:
    yield f"{table.caption} ({table.rounding})" if table.rounding else table.caption
    rows = [["", *(column.text for column in table.columns)]]
    rows += ([heading.text, *map(_marked, cells)] for heading, cells in table.rows)
    first, *widths = (max(map(_width, column)) for column in zip(*rows, strict=True))
    for label, *texts in rows:
        aligned = (_padding(text, width) + text for text, width in zip(texts, widths, strict=True))
        yield "  ".join(("", label + _padding(label, first), *aligned)).rstrip()


def _marked(cell: Cell) -> str:
    return f"[{cell.text}]" if cell.mark in ("picked", "tied") else cell.text


def _padding(text: str, width: int) -> str:
    return " " * (width - _width(text))


def _width(text: str) -> int:
    """In terminal columns, of which East Asian characters take two."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
