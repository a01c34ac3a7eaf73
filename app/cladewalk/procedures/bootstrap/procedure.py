"""The bootstrap as a whole: the tally of one replicate, of ten and of all, then the values on the tree."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, get_args

import numpy as np

from cladewalk.core.bootstrap.draws import Columns, with_columns
from cladewalk.core.bootstrap.run import REPLICATES, Bootstrap, check_size, most_replicates, run_replicates
from cladewalk.core.clustering.methods import MethodName
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError, blaming
from cladewalk.core.fields import SEEDS
from cladewalk.core.numbers import round_half_up
from cladewalk.core.trees.splits import Group, groups
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import counted, number_of
from cladewalk.drawing.plot import Axis, Curve, Plot, Series
from cladewalk.practice.questions.subset import SubsetQuestion
from cladewalk.procedures.bootstrap import kinds
from cladewalk.procedures.bootstrap.mistakes import TICKS
from cladewalk.procedures.bootstrap.replicate import Replicate, replicate_of
from cladewalk.procedures.consensus import kinds as consensus_kinds
from cladewalk.procedures.consensus.building import ConsensusBuilding
from cladewalk.procedures.consensus.counting import PERCENTS, group_picture, scene_of
from cladewalk.procedures.distances.starting_matrix import as_read
from cladewalk.procedures.sites import distance_trace, exact
from cladewalk.steps.options import Link, Options
from cladewalk.steps.outline import FIRST, LAST, StepEntry, StepKind
from cladewalk.steps.panels import Cell, Heading, Newick, PlotPanel, Table, TreePanel
from cladewalk.steps.panels.forms import NumberForm
from cladewalk.steps.procedure import Procedure, Rule
from cladewalk.steps.question import Hint
from cladewalk.steps.step import Focus, Note, Offer, Step

_RIVALS = 2  # the commonest groups that the tree lacks, which are counted beside its own
_MOST_POINTS = 400  # of a line in the plot
_SUPPORT_RULE = "A group’s support is the percentage of the replicates’ trees that have it."


class BootstrapRun(ConsensusBuilding):
    analysis = MethodName(
        "bootstrap", "Bootstrap", "how often each group comes back when the data is redrawn"
    )
    step_kinds = (
        FIRST,
        kinds.DRAW,
        kinds.TICK,
        *kinds.SO_FAR.values(),
        kinds.COUNT_ALL,
        consensus_kinds.CHOOSE,
        consensus_kinds.ADD,
    )
    noun = "replicate"

    def __init__(self, dataset: Dataset, options: Options) -> None:
        with blaming("analysis"):
            self.data = data = with_columns(as_read(dataset, options))
        super().__init__(data, exact(options))
        count = options.replicates or min(REPLICATES, most_replicates(data))
        check_size(data, count)
        trace = distance_trace(data, options)
        self.builder, self.tree = trace.method, trace.tree
        if not groups(self.tree):
            message = "A tree of so few taxa has no group to test. Give at least four."
            raise InputError(message, options=["analysis"])
        sample = run_replicates(data, self.builder, options.model, options.gaps, count, options.seed or 0)
        self.result = Bootstrap(self.tree, sample)
        self.own = list(groups(self.tree).values())
        self.count(sample, self.own)
        self.number = int(sample.has_tree.argmax()) + 1  # of the replicate that is shown whole
        picture = self._tree_picture({}, f"The {self.builder.in_sentence} tree of the data")
        self.replicate = Replicate(data, self.options, self.number, picture)
        self.show = self.replicate.show

    @classmethod
    def suits(cls, dataset: Dataset) -> bool:
        return isinstance(dataset, Columns) and len(dataset.taxa) >= 4

    @classmethod
    def is_slow(cls, dataset: Dataset, options: Options) -> bool:
        """What is past the limit is refused at once, without waiting for its turn."""
        data = as_read(dataset, options)
        return isinstance(data, Columns) and (options.replicates or 1) <= most_replicates(data)

    def record(self) -> dict[str, Any]:
        own = {"replicates": len(self.sample), "failed": self.result.failed, "newick": self.result.newick}
        return own | super().record()

    def earlier(self) -> list[Procedure]:
        return [self.replicate]

    @cached_property
    def _milestones(self) -> dict[int, StepKind]:
        so_far = {
            count: kind for count, kind in kinds.SO_FAR.items() if self.number <= count < len(self.sample)
        }
        return so_far | {len(self.sample): kinds.COUNT_ALL}

    def tallies(self) -> dict[int, str]:
        return {count: kind.name for count, kind in self._milestones.items()}

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(kinds.TICK, self._ticked)
        for count, kind in self._milestones.items():
            yield StepEntry(kind, partial(self._counted, count))
        yield from self.consensus_entries()
        yield StepEntry(LAST._replace(task="Support on the tree"), self._result)

    # Practice and worksheets

    def rules(self) -> list[Rule]:
        ticking = (
            f"Build the replicate’s tree by {self.builder.in_sentence}, and tick each group that it has."
        )
        counting = f"{_SUPPORT_RULE} Leave out any replicate that failed."
        return [Rule(kinds.TICK, ticking), Rule(kinds.COUNT_ALL, counting), *super().rules()]

    def most_asked(self, entry: StepEntry) -> int | None:
        """Later tallies only repeat the first."""
        return None if entry.kind == next(iter(self._milestones.values())) else 0

    def questions(self, entry: StepEntry) -> list[SubsetQuestion]:
        if entry.kind != kinds.TICK:
            return super().questions(entry)
        tree, asked = self._replicate_tree, [self.listed[place] for place in self._counted_places]
        return [
            SubsetQuestion(
                str(consensus_kinds.TICKS),
                "the groups that it has",
                [str(place + 1) for place in self._counted_places],
                frozenset(place for place, group in enumerate(asked) if group in groups(tree).values()),
                "Type the numbers of the groups that the replicate’s tree has, such as 1, 2, or “none”.",
                Hint("Cut each inner branch in turn, and see which taxa come away together.", {}),
                list(TICKS.wrong_answers(consensus_kinds.TICKS.kind, (tree, asked))),
            )
        ]

    # Its steps

    @cached_property
    def _replicate_tree(self) -> Tree:
        return distance_trace(*replicate_of(self.data, self.options, self.number)).tree

    @property
    def _counted_places(self) -> range:
        return range(min(len(self.listed), len(self.own) + _RIVALS))

    def _tree_picture(self, texts: dict[int, str], caption: str, lit: Group | None = None) -> TreePanel:
        return group_picture(caption, scene_of(self.tree), texts, lit)

    def _opener(self) -> NumberForm:
        return NumberForm(
            "Replicate", "number", self.number, len(self.sample), "Open as a walkthrough", "replicate"
        )

    def _ticked(self, focus: Focus) -> Step:
        found = set(groups(self._replicate_tree).values())
        places, pagers = self.paged(self._counted_places, focus)

        def cells(group: Group) -> list[Cell]:
            tick = Cell(
                "·✓"[group in found], consensus_kinds.TICKS, mark="new" if group in found else "diagonal"
            )
            return [Cell("·✓"[group in self.own], mark="state"), tick]

        columns = [*map(Heading, ("Group", "Data", f"Replicate {self.number}"))]
        rows = [self.group_row(place, cells(self.listed[place])) for place in places]
        numbers = self.group_numbers(self._replicate_tree, self._counted_places)
        picture = group_picture(
            f"The tree of replicate {self.number}", scene_of(self._replicate_tree), numbers
        )
        shared = len(found.intersection(self.own))
        return Step(
            f"Its tree has {self._so_many_groups(shared, 'the data’s')}",
            f"{self.builder.title} builds a tree from the replicate’s distances, breaking ties at random. "
            f"Only its groups count, and not their branch lengths. {self.group_rule}",
            [Table("Which tree has each group", columns, rows), *pagers, self._opener(), picture],
            question=f"Which of these groups does the tree of replicate {self.number} have?",
            results=[consensus_kinds.TICKS],
            notes=[("The replicates before it have an undefined distance, and so no tree.",)]
            * (self.number > 1),
        )

    def _so_many_groups(self, count: int, whose: str) -> str:
        if count == len(self.own) > 1:
            return f"{'both' if count == 2 else 'all'} of {whose} groups"
        return f"{count or 'none'} of {whose} {number_of(len(self.own), 'group')}"

    def _counted(self, count: int, focus: Focus) -> Step:
        percents = {group: self.sample.running_support(group).item(count - 1) for group in self.own}
        weakest = min(percents, key=percents.__getitem__)
        places, pagers = self.paged(self._counted_places, focus)
        places = sorted({*places, self.places[weakest]})
        support = f"{PERCENTS.about(percents[weakest])}%"
        headline = f"After {number_of(count, 'replicate')}, {self.words(weakest, 3)} have {support}"
        texts = {
            node: f"{round_half_up(percents[group], 0):.0f}" for node, group in groups(self.tree).items()
        }
        beside: TreePanel | PlotPanel = self._tree_picture(
            texts, "Support so far, in percent", self.selected_group(focus)
        )
        # On paper, the student fills in the column of the replicate that was worked whole.
        asked = {self.number - 1: consensus_kinds.TICKS} if focus.everything and count <= 10 else {}
        rule = _SUPPORT_RULE
        if count > 10:
            beside = PlotPanel(self._plot(count, places, self.selected_group(focus)))
            rule += " More replicates make that number steadier, but no larger: they add no data."
        return Step(
            headline,
            rule,
            [self.tally_table(count, places, asked), *pagers, self._opener(), beside],
            question="What support does each group have so far?",
            results=self.tally_results(
                count, sorted(places, key=lambda place: self.listed[place] != weakest)
            ),
            notes=self._failures(count),
        )

    def _plot(self, count: int, places: Sequence[int], selected: Group | None) -> Plot:
        """The selected group, and those that are most in doubt."""
        shown = [self.listed[place] for place in places]
        shown.sort(key=lambda group: (group != selected, abs(self.tally.percent(group) - 50)))
        at = np.unique(np.geomspace(self.number, count, _MOST_POINTS).round().astype(int))
        curves = [
            Curve(kind, self.words(group), at.astype(float), self.sample.running_support(group)[at - 1])
            for kind, group in zip(get_args(Series), shown, strict=False)
        ]
        title = "Support as the replicates add up"
        return Plot.of_lines(title, Axis("replicates", count), Axis("support, %", 100), curves)

    def _failures(self, count: int) -> list[Note]:
        if not (failed := count - int(self.sample.has_tree[:count].sum())):
            return []
        return [(f"In {counted(failed, 'replicate')} a distance was undefined. No percentage counts those.",)]

    def _result(self, focus: Focus) -> Step:
        count, noun = len(self.sample), self.data.noun
        by_support = sorted(range(len(self.own)), key=lambda place: -self.tally.percent(self.own[place]))
        places, pagers = self.paged(by_support, focus)
        counting = (consensus_kinds.COUNT, consensus_kinds.SUPPORT)
        rows = [
            self.group_row(place, [self.cell(kind(count, place)) for kind in counting]) for place in places
        ]
        strong = sum(10 * self.tally.counts[group] >= 7 * self.tally.total for group in self.own)
        picture = self._tree_picture(
            self.tally.labels(self.tree), "The tree, with support in percent", self.selected_group(focus)
        )
        again = replace(self.options, seed=((self.options.seed or 0) + 1) % len(SEEDS))
        return Step(
            f"Support is 70% or more for {self._so_many_groups(strong, 'the tree’s')}",
            f"Support says how consistently the {noun}s point to a group, under this method. It is not the "
            "probability that the group is true: a method that is misled is misled in every replicate too.",
            [
                Table(
                    f"The tree’s groups in {number_of(self.tally.total, 'replicate')}",
                    [*map(Heading, ("Group", "Count", "%"))],
                    rows,
                ),
                *pagers,
                NumberForm("Replicates", "replicates", count, most_replicates(self.data), "Run"),
                replace(picture, before=None),
                Newick(self.result.newick),
            ],
            notes=[
                *self._failures(count),
                Offer((Link("Draw other replicates", again), "to see how much the values move.")),
            ],
        )
