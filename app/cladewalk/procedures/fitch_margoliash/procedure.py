"""A round of Fitch–Margoliash: pick, collapse the rest, solve for three points, branch lengths, reduce."""

from collections.abc import Iterator
from dataclasses import replace

from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.clustering.trace import Round
from cladewalk.core.formulas import distance_to_fork
from cladewalk.practice.questions.pair import PAIR
from cladewalk.procedures.clustering.kinds import BRANCHES, PICK, REDUCE
from cladewalk.procedures.clustering.mistakes import InRound
from cladewalk.procedures.clustering.procedure import Clustering, StepBuilders
from cladewalk.procedures.fitch_margoliash import rules
from cladewalk.procedures.fitch_margoliash.kinds import COLLAPSE, DEPTH, REACH, SOLVE, TO_REST
from cladewalk.procedures.fitch_margoliash.mistakes import CATALOG
from cladewalk.procedures.fitch_margoliash.working import FitchMargoliashNumbers
from cladewalk.procedures.linkage.mistakes import CATALOG as LINKAGE_CATALOG
from cladewalk.procedures.three_point import three_point_scene
from cladewalk.steps import keys
from cladewalk.steps.keys import BRANCH, Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels import Cell, Heading, Table, TreePanel
from cladewalk.steps.procedure import Rule
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.tables import Tables


class FitchMargoliashRounds(FitchMargoliashNumbers, Clustering):
    methods = (METHODS["fitch-margoliash"],)
    step_kinds = (PICK, COLLAPSE, SOLVE, BRANCHES, REDUCE)

    def steps_of(self, round_: Round) -> StepBuilders:
        if len(self.taxa) == 2:
            return {BRANCHES: self._branches}
        if not round_.others:
            return {SOLVE: self._solve, BRANCHES: self._branches}
        builders = (self._pick, self._collapse, self._solve, self._branches, self._reduce)
        return dict(zip(self.step_kinds, builders, strict=True))

    def rules(self) -> list[Rule]:
        return [
            rules.PICKING,
            rules.collapsing(self),
            rules.solving(self),
            rules.joining(self),
            rules.reducing(self),
        ]

    def notation(self) -> str:
        last = "The last three rows are their own three-point table, and meet at one node."
        return f"{super().notation()} n counts a cluster’s taxa. {last}"

    def conventions(self) -> list[str]:
        return [*super().conventions(), "Every mean is over the original taxa."]

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterator[WrongAnswer]:
        round_ = self.trace.rounds[entry.number - 1]
        if key.kind == PAIR:
            return LINKAGE_CATALOG.wrong_answers(PAIR, InRound(self, round_, key))
        return CATALOG.wrong_answers(key.kind, InRound(self, round_, key))

    def result_wording(self) -> tuple[str, str]:
        headline, rule = super().result_wording()
        return headline, f"{rule} {rules.NOT_PHYLIP}"

    def _pick(self, round_: Round, focus: Focus) -> Step:
        return self.picking_closest(round_, focus, rules.PICKING.text)

    def _collapse(self, round_: Round, focus: Focus) -> Step:
        results = [TO_REST(node) for node in round_.joined]
        tables = self.joining_tables(round_, focus, results)
        return Step(
            headline=f"Collapse {self.names.phrase(round_.others, most=4)} into one group, {self.rest}",
            question=f"How far are {self.names.phrase(round_.joined)} from the rest?",
            rule=rules.collapsing(self).text,
            panels=[
                tables.matrix("Distances", only_rows=round_.joined if tables.is_wide else ()),
                self._three_points(round_, tables),
                self.tree_picking(round_),
                *tables.guides,
            ],
            results=results,
            spreadsheet=self.spreadsheet(round_.rows),
        )

    def _solve(self, round_: Round, focus: Focus) -> Step:
        results, pair = [REACH(node) for node in round_.joined], self.names.phrase(round_.joined)
        tables = self.joining_tables(round_, focus, results)
        reaches = ((self.names.heading(node), [REACH(node)]) for node in round_.joined)
        return Step(
            headline=f"Find where {pair} meet",
            question=f"How far are {pair} from the node where they meet?",
            rule=rules.solving(self).text,
            panels=[
                self._three_points(round_, tables),
                tables.table("To the new node", [Heading("Reach")], reaches),
                self._three_point_tree(round_),
                *tables.guides,
            ],
            results=results,
            spreadsheet=self.spreadsheet(round_.rows),
        )

    def _branches(self, round_: Round, focus: Focus) -> Step:
        joined, new = self.names.phrase(round_.joined), [round_.node] if round_.others else []
        results = [*map(BRANCH, round_.joined), *map(DEPTH, new)]
        tables = self.joining_tables(round_, focus, results)
        columns = (
            {"Reach": REACH, "Depth": DEPTH, "Branch": BRANCH} if len(self.taxa) > 2 else {"Branch": BRANCH}
        )
        rows: list[tuple[Heading, list[Key | Cell]]] = [
            (self.names.heading(node), [kind(node) for kind in columns.values()]) for node in round_.joined
        ]
        rows += [(self.names.heading(node), [Cell(), DEPTH(node), Cell()]) for node in new]
        return Step(
            headline=f"Join {joined} at {'a new node' if new else 'the last node'}",
            question=f"How long are the branches to {joined}?",
            rule=rules.joining(self).text if len(self.taxa) > 2 else "Two taxa share their distance equally.",
            panels=[
                tables.table("The new node", [*map(Heading, columns)], rows),
                self.tree_joining(round_),
                *tables.guides,
            ],
            results=results,
            notes=self.negative_branches(round_.joined),
            spreadsheet=self.spreadsheet(round_.rows),
        )

    def _reduce(self, round_: Round, focus: Focus) -> Step:
        return self.reduction(round_, focus, rules.reducing(self).text)

    def _three_points(self, round_: Round, tables: Tables) -> Table:
        if not round_.others:
            return tables.matrix("Three points")
        (a, b), itself, rest = round_.joined, Cell("·", mark="diagonal"), Heading(self.rest)
        columns = [*(self.names.heading(node) for node in round_.joined), rest]
        rows: list[tuple[Heading, list[Key | Cell]]] = [
            (self.names.heading(a), [itself, keys.entry(a, b), TO_REST(a)]),
            (self.names.heading(b), [Cell(), itself, TO_REST(b)]),
            (rest, [Cell(), Cell(), itself]),
        ]
        return tables.table("Three points", columns, rows)

    def _three_point_tree(self, round_: Round) -> TreePanel:
        names = [self.names[node] for node in round_.joined]
        lengths = [self.value(REACH(node)) for node in round_.joined]
        if round_.others:
            d_ab, d_ax, d_bx = map(self.value, self.three_distances(round_.joined[0]))
            names, lengths = [*names, self.rest], [*lengths, distance_to_fork(d_ax, d_bx, d_ab)]
        before = replace(self.tree_picking(round_), before=None)
        scene = three_point_scene(names, lengths, list(before.roles.values()), self.show)
        return TreePanel("The three points", scene, before, has_lengths=False, stands_for=round_.joined)
