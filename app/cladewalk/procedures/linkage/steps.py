"""A round of UPGMA or one of its relatives: pick the pair, place the node, reduce the matrix."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from cladewalk.core.clustering.methods import Linkage
from cladewalk.core.clustering.trace import Round, Trace
from cladewalk.core.data.characters import Characters
from cladewalk.core.wording import counted
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.clustering.rounds import Rounds, Tasks
from cladewalk.procedures.linkage.working import linkage_working
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.step import Cell, Focus, Heading, Mark, Note, Step
from cladewalk.steps.tables import WHOLE, Tables

# What notes may mean by a method's name, and how to say so.
_VARIANTS = {"upgma": ("wpgma",), "wpgma": ("upgma", "within"), "within": ("wpgma",)}
_VARIANT_IS = {
    "upgma": "That is UPGMA: every mean weighted by size.",
    "wpgma": "That is WPGMA: a plain mean every round.",
    "within": "They also count the pairs inside a cluster.",
}


class LinkageRounds(Rounds):
    def __init__(self, walk: Calculation, method: Linkage) -> None:
        super().__init__(walk)
        self._average = method.average

    def working(self, key: Key) -> Working:
        return linkage_working(self.walk, self._average, key)

    def tasks(self, round_: Round) -> Tasks:
        tasks: Tasks = {"pick": self._pick, "branches": self._branches}
        return tasks if round_ is self.walk.trace.rounds[-1] else {**tasks, "reduce": self._reduce}

    def _pick(self, round_: Round, focus: Focus) -> Step:
        walk, pair = self.walk, self.named(round_.joined)
        tables = replace(self.deciding_tables(round_, focus, round_.matrix, keys.entry), alone=True)
        value = (tables.show or walk.show).about(walk.value(keys.entry(*round_.joined)))
        best, closest = ("largest", "most alike") if walk.similarity else ("smallest", "closest")
        return Step(
            headline=f"{pair} are {closest}" if round_.others else f"Only {pair} are left",
            question="Which pair is joined next?",
            rule=f"Each round joins the pair with the {best} {walk.measure}.",
            finding=f"Here that is {value}.",
            tables=[tables.matrix(walk.measures.capitalize())],
            scene=walk.scene(round_.number - 1, round_.rows, self.roles(round_, joined=False)),
            sheet=tables.sheet(),
            picked=list(tables.marks),
            tie=self.tie(round_, value, "Any of them is right, and the choice may change the tree."),
            legend=tables.legend,
            paging=tables.paging,
        )

    def _branches(self, round_: Round, focus: Focus) -> Step:
        walk, node = self.walk, round_.node
        results = [keys.height(node), *map(keys.branch, round_.joined)]
        marks: dict[Key, Mark] = dict.fromkeys(results, "new")
        tables = Tables(walk, focus, round_.rows, (*round_.joined, node), marks)
        level = "similarity" if walk.similarity else "height"
        new_node = tables.table(
            "The new node",
            [Heading("Level" if walk.similarity else "Height"), Heading("Branch")],
            [
                (tables.heading(node), [keys.height(node), Cell()]),
                *(
                    (tables.heading(child), [keys.height(child), keys.branch(child)])
                    for child in round_.joined
                ),
            ],
        )
        notes: list[Note] = []
        if min(round_.branch_lengths) < 0:
            notes.append(("A branch is negative: a cluster inside this one has a wider mean.",))
        pair = self.named(round_.joined)
        return Step(
            headline=f"Join {pair} at {level} {walk.show.about(walk.value(results[0]))}",
            question=f"At what {level} do {pair} join?",
            rule=(
                "The new node stands at their similarity: nothing is halved. "
                "Each branch spans the gap from there to the cluster below."
                if walk.similarity
                else "The new node stands at half their distance. "
                "Each branch is that height less the height of the cluster below it."
            ),
            tables=[
                tables.matrix(walk.measures.capitalize(), only_rows=round_.joined if tables.is_wide else ()),
                new_node,
            ],
            scene=walk.scene(round_.number, [*round_.rows, node], self.roles(round_)),
            sheet=tables.sheet(),
            results=results,
            notes=notes,
            legend=tables.legend,
            paging=tables.paging,
        )

    def _reduce(self, round_: Round, focus: Focus) -> Step:
        walk = self.walk
        step = self.reduction(round_, focus, self._rule(round_), self._variant_notes(round_))
        if walk.method.name != "within":
            return step
        # These means come from the original matrix, so it takes the place of the matrix before the join.
        tips, members = range(len(walk.taxa)), sorted(walk.tree.tips[round_.node])
        original = Tables(walk, focus, tips, members[: WHOLE // 2])
        others = [node for node in (focus.selected or step.results[0]).nodes if node in round_.others]
        rows = sorted({*members, *(walk.tree.tips[others[0]] if others else ())})[: WHOLE // 2]
        table = original.matrix(f"Original {walk.measures}", only_rows=rows if original.is_wide else ())
        return replace(step, tables=[table, step.tables[1]])

    def _rule(self, round_: Round) -> str:
        walk = self.walk
        each = f"Each new {walk.measure} is"
        smaller, larger = ("larger", "smaller") if walk.similarity else ("smaller", "larger")
        (a, n_a), (b, n_b) = (
            (walk.names.in_sentence(node), len(walk.tree.tips[node])) for node in round_.joined
        )
        weights = (
            f"{a} and {b} are the same size, so they count equally."
            if n_a == n_b
            else f"{a} holds {counted(n_a, 'taxon', 'taxa')} and {b} holds {counted(n_b, 'taxon', 'taxa')}, "
            f"so their rows are weighted {n_a} to {n_b}."
        )
        return {
            "upgma": f"{each} the mean over every pair of taxa in the two groups. {weights}",
            "wpgma": f"{each} the plain mean of the two old ones, however many taxa each cluster holds.",
            "single": f"{each} the {smaller} of the two old ones: the closest members decide.",
            "complete": f"{each} the {larger} of the two old ones: the farthest members decide.",
            "within": f"{each} the mean of the original values over all pairs in the two groups together, "
            "the pairs inside each group included.",
        }[walk.method.name]

    @cached_property
    def _variants(self) -> list[Trace]:
        walk = self.walk
        # Only phenetics notes use the within-group average under another name.
        is_phenetic = walk.similarity or isinstance(walk.dataset, Characters)
        names = _VARIANTS.get(walk.method.name, ())
        return [walk.trace_by(name) for name in names if name != "within" or is_phenetic]

    def _variant_notes(self, round_: Round) -> list[Note]:
        """The first number of this step that differs in a variant which has made the same joins so far."""
        walk, done = self.walk, round_.number
        for variant in self._variants:
            if any(
                a.joined != b.joined for a, b in zip(variant.rounds[:done], walk.trace.rounds, strict=False)
            ):
                continue
            theirs, ours = walk.shown(variant.rounds[done - 1].averaged), walk.shown(round_.averaged)
            for place in np.flatnonzero(~np.isclose(theirs, ours, rtol=1e-9, atol=walk.show.zero)):
                if (number := walk.show(theirs[place])) == walk.show(ours[place]):
                    continue
                cell = walk.quantity(keys.entry(round_.node, round_.others[place])).name
                name = variant.method.name
                return [(f"Do your notes say {number} for {cell}? {_VARIANT_IS[name]}", self.switch_to(name))]
        return []
