"""Problems to work on paper: numbered variants, and a walkthrough's tables with the answers left out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse, groupby, takewhile
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from cladewalk.core.bootstrap.draws import Columns, resampled, with_columns
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.data.short_names import leading_words
from cladewalk.core.errors import InputError, TooLargeError, blaming
from cladewalk.core.fields import SEEDS
from cladewalk.core.numbers import round_half_up
from cladewalk.drawing.scene import Scene
from cladewalk.generator import DNA_SHAPES, generate, model_for
from cladewalk.generator.dice import Dice
from cladewalk.practice.questions.choice import ChoiceQuestion
from cladewalk.procedures.bootstrap.procedure import BootstrapRun
from cladewalk.procedures.consensus.procedure import Consensus
from cladewalk.procedures.distances import from_measurements
from cladewalk.procedures.distances.on_distances import OnDistances
from cladewalk.procedures.given_tree.procedure import GIVEN, GivenTree
from cladewalk.procedures.parsimony.procedure import Parsimony
from cladewalk.procedures.registry import METHODS, walk_through
from cladewalk.procedures.sites import MOST_BY_HAND
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.keys import Key, entry
from cladewalk.steps.options import Options
from cladewalk.steps.outline import DATA, FIRST, LAST, StepEntry
from cladewalk.steps.panels import Cell, Heading, Row, Table, TreePanel
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.walkthrough import Walkthrough

VARIANT_COUNTS = range(1, 101)
MOST_TAXA = 15  # a wider table leaves no room for handwriting
MOST_SITES, MOST_CHARACTERS = 120, 40  # that anyone would compare by eye
DNA_MODELS = ("p", "jc69", "k2p", "differences")  # under which no generated pair is saturated
# With an entry selected, a table that already holds the first round's numbers goes by that round's keys.
WHOLE_STEP = Focus(entry(0, 1), everything=True)

_SITES_A_LINE, _SITES_A_BLOCK = 60, 10
_TO_FILL = Cell(mark="new")
_NAME_LINE = "_" * 9


def default_title(method: str) -> str:
    """Not an example's own title, by which anyone could look up its walkthrough."""
    return (
        "From a tree to its distances" if method == GIVEN.name else f"Build a tree: {METHODS[method].title}"
    )


def variants(taxa: int, shape: str, seed: int, count: int, options: Options) -> list[Walkthrough]:
    """Problems that all differ. Asking for more of them changes none of the earlier ones."""
    model = model_for(shape, options.model)
    if shape in DNA_SHAPES and model not in (None, *DNA_MODELS):
        raise InputError(
            f"Generated DNA cannot take the model {model}. Choose from {', '.join(DNA_MODELS)}.",
            options=["model"],
        )
    # These options speak of one particular dataset.
    options = replace(options, kind=None, scale=None, molecule=None, ties=(), model=model)
    dice = Dice(f"worksheets/{seed}")
    found: dict[bytes, Walkthrough] = {}
    while len(found) < count:
        with blaming("taxa", "shape"):
            problem = generate(taxa, shape, dice.between(0, SEEDS[-1]), options.method)
        found.setdefault(problem.distances().tobytes(), _checked(walk_through(problem, options)))
    return list(found.values())


def for_paper(walk: Walkthrough) -> Walkthrough:
    """The problem to set. Distances that cannot be found by hand are given, and used as printed."""
    if len(walk.taxa) > MOST_TAXA:
        raise TooLargeError(
            f"A worksheet has room for {MOST_TAXA} taxa, and this data has {len(walk.taxa)}. Leave some out."
        )
    if isinstance(walk.procedure, Parsimony | BootstrapRun):
        return _shortened(walk, with_columns(walk.dataset))
    procedure = _checked(walk).procedure
    if _can_be_done_by_hand(walk) or not isinstance(procedure, OnDistances):
        return walk
    printed = Matrix(walk.taxa, round_half_up(procedure.distances, walk.show.decimals))
    return _checked(walk_through(printed, replace(walk.options, kind=None, model=None, gaps="pairwise")))


def _checked(walk: Walkthrough) -> Walkthrough:
    """Refuse a rounding that leaves nothing to work out."""
    if walk.options.paper is None or not _is_mostly_zeros(walk):
        return walk
    if _is_mostly_zeros(walk_through(walk.dataset, replace(walk.options, paper=None))):
        return walk
    message = "These distances are so small that rounding would make most branches 0. Keep more decimals."
    raise InputError(message, options=["paper"])


def _is_mostly_zeros(walk: Walkthrough) -> bool:
    if not isinstance(walk.procedure, TreeBuilding):
        return False
    branches = walk.procedure.tree.lengths[:-1]  # the root has none
    return 2 * branches.count(0) > len(branches)


def _shortened(walk: Walkthrough, data: Columns) -> Walkthrough:
    """Work on the sites themselves cannot be given ready made, so long data is cut."""
    if data.codes.shape[1] <= MOST_BY_HAND:
        return walk
    options = replace(walk.options, kind=None, character=None)
    if isinstance(data, Characters):  # the costs are for words that may be cut off
        options = replace(options, costs=None)
    return walk_through(resampled(data, np.arange(MOST_BY_HAND // 2)), options)


def _can_be_done_by_hand(walk: Walkthrough) -> bool:
    if isinstance(walk.dataset, Alignment):  # gtr takes the logarithm of a matrix
        return walk.dataset.length <= MOST_SITES and walk.options.model != "gtr"
    if isinstance(walk.dataset, Measurements):
        return len(walk.dataset.names) <= from_measurements.WINDOW
    return not isinstance(walk.dataset, Characters) or len(walk.dataset.names) <= MOST_CHARACTERS


def data_tables(walk: Walkthrough) -> Sequence[Table]:
    """The data as given, with nothing marked, in tables that fit across a page."""
    dataset = None if isinstance(walk.procedure, Consensus) else walk.dataset  # whose data is trees
    taxa = [Heading(walk.names[tip], node=tip) for tip in range(len(walk.taxa))]
    if isinstance(dataset, Characters):
        by_character = zip((leading_words(name, 60) for name in dataset.names), *dataset.states, strict=True)
        rows = [
            Row(Heading(name), [Cell(state or "?") for state in states]) for name, *states in by_character
        ]
        return [Table("Characters", taxa, rows)]
    if isinstance(dataset, Alignment):
        return [_alignment_line(dataset, taxa, start) for start in range(0, dataset.length, _SITES_A_LINE)]
    return walk.step("data", WHOLE_STEP).tables


def _alignment_line(alignment: Alignment, taxa: Sequence[Heading], start: int) -> Table:
    stop = min(start + _SITES_A_LINE, alignment.length)
    blocks = range(start, stop, _SITES_A_BLOCK)
    rows = [
        Row(taxon, [Cell(sequence[site : site + _SITES_A_BLOCK], mark="letters") for site in blocks])
        for taxon, sequence in zip(taxa, alignment.sequences, strict=True)
    ]
    return Table(f"Sites {start + 1} to {stop}", [Heading(str(site + 1)) for site in blocks], rows)


class Part(NamedTuple):
    """The tables in which a step's answers stand."""

    entry: StepEntry
    task: str
    step: Step
    tables: Sequence[Table]


def parts_of(walk: Walkthrough, last: str = LAST.name) -> Iterator[Part]:
    """Every answer once: a table that the next step repeats, such as a reduced matrix, stands only there."""
    held: Part | None = None
    for listed in walk.outline[: walk.positions[last] + 1]:
        step, task = listed.build(WHOLE_STEP), listed.task
        if not ((answers := {*step.results, *step.picked}) and listed.kind.on_paper):
            continue
        tables = [table for table in step.tables if answers & table.keys]
        if held and _keys_in(held.tables) <= _keys_in(tables):
            task = f"{held.task} · {task}"
        elif held:
            yield held
        if listed.kind.stage != DATA:  # a round's own captions may name a cluster
            tables = [replace(table, caption=task) for table in tables]
        held = Part(listed, task, step, tables)
    if held:
        yield held


def _keys_in(tables: Sequence[Table]) -> set[Key]:
    return {key for table in tables for key in table.keys}


def stages_of(walk: Walkthrough, last: str = LAST.name) -> Iterator[list[Part]]:
    return (list(parts) for _, parts in groupby(parts_of(walk, last), lambda part: part.entry.stage))


def choices_in(walk: Walkthrough, parts: Sequence[Part]) -> list[ChoiceQuestion]:
    """What these steps ask besides their tables, to be answered by ticking a box."""
    asked = (each for part in parts for each in walk.owner(part.entry.name).questions(part.entry))
    return [question for question in asked if isinstance(question, ChoiceQuestion)]


class BlankStage(NamedTuple):
    title: str
    tables: Sequence[Table]
    shows_data: bool  # else a pair has been picked before it, and its tables are empty
    questions: Sequence[ChoiceQuestion]


@dataclass(frozen=True)
class Worksheet:
    walk: Walkthrough
    stages: Sequence[BlankStage]

    @property
    def legend(self) -> dict[str, str]:
        """What the shortened names of taxa stand for."""
        return self.walk.names.key

    @property
    def empty_tree(self) -> Scene | None:
        """A height axis that spans the data, with a line for each tip's name; None for an unrooted tree."""
        building = self.walk.procedure
        if not (isinstance(building, TreeBuilding) and building.assumes_clock):
            return None
        tree = replace(building.tree, taxa=(_NAME_LINE,) * len(building.taxa))
        axis = Scene(tree, "heights", joins=0, similarity=building.similarity, reach=building.reach)
        return replace(axis, secret=True, full_heights=building.scene().full_heights)

    @property
    def asks_for_tree(self) -> bool:
        return isinstance(self.walk.procedure, TreeBuilding) and not isinstance(
            self.walk.procedure, GivenTree
        )

    @property
    def given_tree(self) -> Scene | None:
        """The data, if that is a tree."""
        panel = (
            self.walk.step(FIRST.name).panel(TreePanel) if isinstance(self.walk.dataset, Phylogeny) else None
        )
        return replace(panel.scene, node_names={}) if panel else None


def worksheets(walks: Sequence[Walkthrough]) -> list[Worksheet]:
    """For problems of one size and method. The stages that show no data are alike, so they are made once."""
    shows_data = attrgetter("shows_data")
    later = [*filterfalse(shows_data, blank_stages(walks[0]))]
    return [Worksheet(walk, [*takewhile(shows_data, blank_stages(walk)), *later]) for walk in walks]


def blank_stages(walk: Walkthrough, last: str = LAST.name) -> Iterator[BlankStage]:
    """Once a pair is picked, any name or number in a table would tell which."""
    is_secret = False
    for parts in stages_of(walk, last):
        tables: list[Table] = []
        shows_data = not is_secret
        for part in parts:
            is_given = walk.owner(part.entry.name).is_given
            blanks = (_blank(_squared(table), part.step, is_given, is_secret) for table in part.tables)
            tables += [table for table in blanks if any(_TO_FILL in row.cells for row in table.rows)]
            is_secret = is_secret or bool(part.step.picked)
        questions = [] if is_secret else choices_in(walk, parts)
        yield BlankStage(parts[0].entry.stage_title, tables, shows_data, questions)


def _squared(table: Table) -> Table:
    """Give a triangle back its empty first column and last row, so that both edges take the same names."""
    first, last = table.rows[0].heading, table.columns[-1]
    if None in (first.node, last.node) or table.columns[0].node == first.node:
        return table
    rows = [Row(row.heading, [Cell(), *row.cells]) for row in table.rows]
    columns = [first, *table.columns]
    return replace(table, columns=columns, rows=[*rows, Row(last, [Cell()] * len(columns))])


def _blank(table: Table, step: Step, is_given: Callable[[Key], bool], is_secret: bool) -> Table:
    """A heading left to the student has no text, and at most a hint in `full`."""
    is_matrix = table.columns[0].node is not None

    def heading(given: Heading) -> Heading:
        if given.node is None:
            return Heading(given.text)
        if not is_secret:
            return Heading(given.text, node=given.node)
        return Heading("", "" if is_matrix else "new node" if step.roles[given.node] == "new" else "joined")

    def cell(given: Cell) -> Cell:
        if given.key is None and given.text and not given.mark:  # a finding in words
            return _TO_FILL
        if given.key is None:
            return (
                Cell(given.text) if given.mark in ("words", "letters", "state") and not is_secret else Cell()
            )
        return _TO_FILL if is_secret or given.computed or not is_given(given.key) else Cell(given.text)

    rows = [Row(heading(row.heading), [*map(cell, row.cells)]) for row in table.rows]
    return Table(table.caption, [*map(heading, table.columns)], rows)
