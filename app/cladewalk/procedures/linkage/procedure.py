"""A round of UPGMA or one of its relatives: pick the pair, place the node, reduce the matrix."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from cladewalk.core import formulas
from cladewalk.core.clustering.trace import Round, Trace
from cladewalk.core.data.characters import Characters
from cladewalk.core.wording import counted
from cladewalk.procedures.clustering import kinds
from cladewalk.procedures.clustering.mistakes import InRound
from cladewalk.procedures.clustering.procedure import Clustering, StepBuilders
from cladewalk.procedures.distances.starting_matrix import in_view
from cladewalk.procedures.linkage import rules
from cladewalk.procedures.linkage.cutting import CUT, Cutting, rule_for
from cladewalk.procedures.linkage.mistakes import CATALOG
from cladewalk.procedures.linkage.working import HEIGHT, LINKAGES, LinkageNumbers
from cladewalk.steps import keys
from cladewalk.steps.keys import BRANCH, Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.options import Link
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels import Cell, Heading
from cladewalk.steps.procedure import Rule
from cladewalk.steps.question import Question
from cladewalk.steps.settings import Setting, alternatives
from cladewalk.steps.step import Focus, Note, Offer, Step
from cladewalk.steps.tables import WHOLE, Tables

# What notes may mean by a method’s name, and how to say so.
_VARIANTS = {"upgma": ("wpgma",), "wpgma": ("upgma", "within"), "within": ("wpgma",)}
_VARIANT_IS = {
    "upgma": "That is UPGMA: every mean weighted by size.",
    "wpgma": "That is WPGMA: a plain mean every round.",
    "within": "They also count the pairs inside a cluster.",
}
_MOST_CUTS = 6  # that the menu offers


class LinkageRounds(LinkageNumbers, Clustering):
    methods = tuple(LINKAGES.values())
    step_kinds = (*Clustering.step_kinds, CUT)

    def steps_of(self, round_: Round) -> StepBuilders:
        steps: StepBuilders = {kinds.PICK: self._pick, kinds.BRANCHES: self._branches}
        return steps if round_ is self.trace.rounds[-1] else {**steps, kinds.REDUCE: self._reduce}

    def outline(self) -> Iterator[StepEntry]:
        *rounds, result = super().outline()
        yield from rounds
        if cutting := self._cutting:
            yield StepEntry(CUT, cutting.step)
        yield result

    def settings(self) -> Iterator[Setting]:
        if self.start.similarity_scale:
            views = alternatives(
                self.options, "view", {"distance": "Distances", "similarity": "Similarities"}
            )
            rescaled = [
                each._replace(options=in_view(self.dataset, self.options, each.options.view))
                for each in views
            ]
            yield Setting("Work in", rescaled)
        if not self.similarity:
            texts = {"half": "Half the distance", "full": "The whole distance"}
            yield Setting("Node heights", alternatives(self.options, "heights", texts))
        sizes = {size: str(size) for size in range(2, min(len(self.taxa), _MOST_CUTS) + 1)}
        yield Setting("Cut into clusters", alternatives(self.options, "cut", {None: "Off", **sizes}))

    def questions(self, entry: StepEntry) -> Sequence[Question]:
        return [self._cutting.question()] if self._cutting and entry.kind == CUT else super().questions(entry)

    def record(self) -> dict[str, Any]:
        clusters = {"clusters": [*map(self.tree.taxa_below, self.cut.clusters)]} if self.cut else {}
        return super().record() | clusters

    def rules(self) -> list[Rule]:
        cutting = [rule_for(self.options.cut)] if self.options.cut else []
        return [rules.picking(self), rules.joining(self), rules.reducing(self), *cutting]

    def notation(self) -> str:
        level = "level" if self.similarity else "height"
        own = f"A taxon’s own {level} is {self.show(self.start.shown(0.0))}, and n counts a cluster’s taxa."
        return f"{super().notation()} {own}"

    def conventions(self) -> list[str]:
        if self.similarity:
            return [
                *super().conventions(),
                "It is worked in similarities: join the largest, and halve nothing.",
            ]
        if self.full_heights:
            return [*super().conventions(), "A node stands at its pair’s whole distance."]
        return [*super().conventions(), "A node stands at half its pair’s distance."]

    def prompt(self, entry: StepEntry, worked: Key | None) -> str:
        return "How long are the two branches?" if worked and worked.kind == HEIGHT else ""

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterator[WrongAnswer]:
        return CATALOG.wrong_answers(key.kind, InRound(self, self.trace.rounds[entry.number - 1], key))

    def result_wording(self) -> tuple[str, str]:
        count = len(self.taxa)
        everyone = "Both taxa" if count == 2 else f"All {counted(count, 'taxon')}"
        return (
            f"{everyone} meet at {self._level} {self.show.about(self.value(HEIGHT(self.tree.root)))}",
            "Every tip is equally far from the root, as if all lineages had changed at one rate.",
        )

    def result_notes(self) -> list[Note]:
        return [self._cutting.note()] if self._cutting else []

    @property
    def _cutting(self) -> Cutting | None:
        return Cutting(self, self.options.cut) if self.options.cut else None

    @property
    def _level(self) -> str:
        return "similarity" if self.similarity else "height"

    def _pick(self, round_: Round, focus: Focus) -> Step:
        return self.picking_closest(round_, focus, rules.picking(self).text)

    def _branches(self, round_: Round, focus: Focus) -> Step:
        node, pair = round_.node, self.names.phrase(round_.joined)
        results = [HEIGHT(node), *map(BRANCH, round_.joined)]
        tables = self.joining_tables(round_, focus, results)
        new_node = tables.table(
            "The new node",
            [Heading("Level" if self.similarity else "Height"), Heading("Branch")],
            [
                (self.names.heading(node), [HEIGHT(node), Cell()]),
                *((self.names.heading(child), [HEIGHT(child), BRANCH(child)]) for child in round_.joined),
            ],
        )
        matrix = tables.matrix(
            self.start.measures.capitalize(), only_rows=round_.joined if tables.is_wide else ()
        )
        negative = ("A branch is negative: a cluster inside this one has a wider mean.",)
        return Step(
            headline=f"Join {pair} at {self._level} {self.show.about(self.value(results[0]))}",
            question=f"At what {self._level} do {pair} join?",
            rule=rules.joining(self).text,
            panels=[matrix, new_node, self.tree_joining(round_), *tables.guides],
            results=results,
            notes=[negative] if min(round_.branch_lengths) < 0 else self._other_heights(round_),
            spreadsheet=self.spreadsheet(round_.rows),
        )

    def _other_heights(self, round_: Round) -> list[Note]:
        """At the first join where half and full heights differ."""
        if self.similarity or round_ is not next((each for each in self.trace.rounds if each.height), None):
            return []
        distance = self.value(keys.entry(*round_.joined))
        if self.full_heights:
            text = f"Do your notes say {self.show(formulas.node_height(distance))}? Biology courses halve it."
            return [Offer((text, Link("Use half heights", replace(self.options, heights="half"))))]
        text = f"Do your notes say {self.show(distance)}? Statistics courses do not halve it."
        return [Offer((text, Link("Use full heights", replace(self.options, heights="full"))))]

    def _reduce(self, round_: Round, focus: Focus) -> Step:
        rule = rules.reducing(self).text
        if self.average is formulas.weighted_mean:
            rule = f"{rule} {self._weights(round_)}"
        step = self.reduction(round_, focus, rule, self._variant_notes(round_))
        if self.average:
            return step
        # These means come from the original matrix, so it takes the place of the matrix before the join.
        tips, members = range(len(self.taxa)), sorted(self.tree.tips[round_.node])
        original = Tables(self, focus, tips, members[: WHOLE // 2])
        others = [node for node in (focus.selected or step.results[0]).at if node in round_.others]
        rows = sorted({*members, *(self.tree.tips[others[0]] if others else ())})[: WHOLE // 2]
        table = original.matrix(f"Original {self.start.measures}", only_rows=rows if original.is_wide else ())
        return step.with_tables([table, step.tables[1]])

    def _weights(self, round_: Round) -> str:
        (a, n_a), (b, n_b) = ((self.names[n], len(self.tree.tips[n])) for n in round_.joined)
        if n_a == n_b:
            return f"{a} and {b} are the same size, so they count equally."
        return (
            f"{a} holds {counted(n_a, 'taxon')} and {b} holds {counted(n_b, 'taxon')}, "
            f"so their rows are weighted {n_a} to {n_b}."
        )

    @cached_property
    def _variants(self) -> list[Trace]:
        # Only phenetics notes use the within-group average under another name.
        is_phenetic = self.similarity or isinstance(self.dataset, Characters)
        names = _VARIANTS.get(self.method.name, ())
        return [self.trace_by(name) for name in names if name != "within" or is_phenetic]

    def _variant_notes(self, round_: Round) -> list[Note]:
        """The first number of this step that differs in a variant which has made the same joins so far."""
        done, shown = round_.number, self.start.shown
        for variant in self._variants:
            if any(
                a.joined != b.joined for a, b in zip(variant.rounds[:done], self.trace.rounds, strict=False)
            ):
                continue
            theirs, ours = shown(variant.rounds[done - 1].averaged), shown(round_.averaged)
            for place in np.flatnonzero(~np.isclose(theirs, ours, rtol=1e-9, atol=self.show.zero)):
                if (number := self.show(theirs[place])) == self.show(ours[place]):
                    continue
                cell = self.quantity(keys.entry(round_.node, round_.others[place])).name
                name = variant.method.name
                return [(f"Do your notes say {number} for {cell}? {_VARIANT_IS[name]}", self.switch_to(name))]
        return []
