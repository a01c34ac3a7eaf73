"""A round of additive phylogeny: try every pair, pick the limb, subtract it, trim the matrix."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from cladewalk.core.clustering.recorder import LISTED_TIES
from cladewalk.core.clustering.trace import Pair
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.formulas import distance_to_fork
from cladewalk.core.trees.additive import NotAdditiveError, shortest_limbs
from cladewalk.core.wording import counted
from cladewalk.formats.trace_json import json_numbers
from cladewalk.practice.questions.pair import PAIR, Candidate, PairQuestion
from cladewalk.procedures.additive import kinds, regrowth, rules
from cladewalk.procedures.additive.kinds import BALD, LIMB, TRIAL, X
from cladewalk.procedures.additive.mistakes import CATALOG, At
from cladewalk.procedures.additive.no_tree import NoTreeFits
from cladewalk.procedures.additive.working import AdditiveNumbers
from cladewalk.procedures.three_point import three_point_scene
from cladewalk.steps import keys
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.options import Link, Options
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels import Heading, Mark, Table, Tie, TreePanel
from cladewalk.steps.procedure import Procedure, Rule
from cladewalk.steps.step import Focus, Spreadsheet, Step
from cladewalk.steps.tables import Tables


class AdditivePhylogeny(AdditiveNumbers):
    methods = NoTreeFits.methods
    step_kinds = (kinds.TRY, kinds.PICK, kinds.SUBTRACT, kinds.TRIM, kinds.START, kinds.ATTACH)

    @classmethod
    def on(cls, dataset: Dataset, options: Options) -> Procedure:
        try:
            return cls(dataset, options)
        except NotAdditiveError as error:
            return NoTreeFits(dataset, replace(options, paper=None), error)

    def outline(self) -> Iterator[StepEntry]:
        for j in self.limbs:
            for kind, build in zip(
                self.step_kinds, (self._try, self._pick, self._bald, self._trim), strict=False
            ):
                yield StepEntry(kind, partial(build, j), self.round_of(j))
        yield StepEntry(kinds.START, partial(regrowth.first_branch, self))
        for j in self.attachments:
            yield StepEntry(kinds.ATTACH, partial(regrowth.attachment, self, j), j - 1)
        yield self.result_entry()

    def rules(self) -> list[Rule]:
        return rules.all_rules(self)

    def notation(self) -> str:
        return rules.NOTATION

    def conventions(self) -> list[str]:
        return [*super().conventions(), "Each round drops the last taxon of the matrix."]

    def questions(self, entry: StepEntry) -> list[PairQuestion]:
        if entry.kind != kinds.PICK or (j := len(self.taxa) - entry.number) == 2:
            return []
        candidates = {f"{i}.{k}": Candidate((i, k), TRIAL(j, i, k)) for i, k in combinations(range(j), 2)}
        right = [f"{i}.{k}" for i, k in sorted(self._best_pairs(j), key=self.limbs[j].pair.__ne__)]
        wrong = list(self.wrong_answers(Key(PAIR, (j,)), entry))
        instruction = "Select its cell among the trial limbs. If pairs tie, any of them is right."
        remark = "Other pairs give the same limb, and the same tree. We go on from your choice."
        outcome = "the limb leaves the path from {} to {}"
        return [PairQuestion(self, candidates, right, wrong, instruction, remark, False, outcome)]

    def question_pattern(self, entry: StepEntry) -> Hashable:
        """A limb that is attached at a node cuts no branch, so nothing is asked."""
        cuts = entry.kind == kinds.ATTACH and bool(self.attachments[entry.number + 1].parts)
        return self.method.name, len(self.taxa), cuts

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterator[WrongAnswer]:
        return CATALOG.wrong_answers(key.kind, At(self, key))

    def result_wording(self) -> tuple[str, str]:
        return (
            "The finished tree gives back every distance exactly",
            "No other tree does. Nothing shows where its root is.",
        )

    def record(self) -> dict[str, Any]:
        limbs = [
            {
                "taxon": self.taxa[j],
                "length": json_numbers(limb.length),
                "pair": [self.taxa[tip] for tip in limb.pair],
                "x": json_numbers(limb.x),
            }
            for j, limb in self.limbs.items()
        ]
        return super().record() | {"limbs": limbs}

    def _try(self, j: int, focus: Focus) -> Step:
        tables, name = Tables(self, focus, range(j + 1), [j]), self.names[j]
        pairs = combinations(range(2 if tables.is_paged else j), 2)
        i, k = tables.selected if len(tables.selected) == 2 and j not in tables.selected else (0, 1)
        return Step(
            headline=f"Measure how far {name} is from each path",
            question=f"How far is {name} from the path between each pair?",
            rule=rules.TRY,
            panels=[
                tables.matrix("Distances"),
                self._trials(tables, j),
                self._three(j, (i, k)),
                *tables.guides,
            ],
            results=[TRIAL(j, *pair) for pair in pairs],
            spreadsheet=partial(self._spreadsheet, j + 1),
        )

    def _pick(self, j: int, focus: Focus) -> Step:
        limb, pairs, name = self.limbs[j], self._best_pairs(j), self.names[j]
        listed = sorted({limb.pair, *pairs[:LISTED_TIES]})
        marks: dict[Key, Mark] = {TRIAL(j, *limb.pair): "picked"}
        marks |= {TRIAL(j, *pair): "tied" for pair in listed if pair != limb.pair}
        tables, length = (
            Tables(self, focus, range(j + 1), [j, *limb.pair], marks),
            self.show.about(limb.length),
        )
        links = [
            Link(f"{self.names[i]} + {self.names[k]}", self.options.choosing(self.round_of(j), (i, k)))
            for i, k in listed
        ]
        text = f"{counted(len(pairs), 'pair').capitalize()} tie at {length}. Any of them gives the same tree."
        tie = [Tie(text, links, listed.index(limb.pair))] if len(pairs) > 1 else []
        return Step(
            headline=f"The limb of {name} is {length} long",
            question=f"Which pair gives the limb of {name}?",
            rule=rules.PICK,
            panels=[
                tables.matrix("Distances"),
                self._trials(tables, j),
                self._three(j),
                *tie,
                *tables.guides,
            ],
            picked=list(marks) if j > 2 else (),
            spreadsheet=partial(self._spreadsheet, j + 1),
        )

    def _bald(self, j: int, focus: Focus) -> Step:
        results, name = [BALD(j, i) for i in range(j)], self.names[j]
        tables = Tables(self, focus, range(j + 1), [j], dict.fromkeys(results, "new"))
        before = tables.matrix("Distances", only_rows=[j] if tables.is_wide else ())
        length = self.show.about(self.value(LIMB(j)))
        return Step(
            headline=f"Take its limb of {length} off {name}",
            question=f"The limb of {name} is {length}. What are its distances without it?",
            rule=rules.SUBTRACT,
            panels=[before, self._bald_matrix(tables, j), self._three(j), *tables.guides],
            results=results,
            spreadsheet=partial(self._spreadsheet, j + 1, self.limbs[j].length),
        )

    def _trim(self, j: int, focus: Focus) -> Step:
        limb = self.limbs[j]
        name, i, k = self.names.of((j, *limb.pair))
        tables = Tables(self, focus, range(j + 1), [j, *limb.pair], {X(j): "new"})
        return Step(
            headline=f"{name} leaves the path from {i} to {k} at {self.show.about(limb.x)}",
            question=f"How far from {i} does {name} leave the path to {k}?",
            rule=rules.TRIM,
            panels=[
                self._bald_matrix(tables, j, limb.pair if tables.is_wide else ()),
                tables.table(
                    "Noted", [Heading("Length")], [(Heading("Limb"), [LIMB(j)]), (Heading("x"), [X(j)])]
                ),
                tables.matrix("Trimmed", range(j)),
                self._three(j),
                *tables.guides,
            ],
            results=[X(j)],
            spreadsheet=partial(self._spreadsheet, j),
        )

    def _best_pairs(self, j: int) -> list[Pair]:
        firsts, seconds = shortest_limbs(self.distances, j)
        return list(zip(firsts.tolist(), seconds.tolist(), strict=True))

    def _trials(self, tables: Tables, j: int) -> Table:
        return tables.matrix(
            f"Trial limbs of {self.names[j]}", range(j), lambda *pair: TRIAL(j, *sorted(pair))
        )

    def _bald_matrix(self, tables: Tables, j: int, only_rows: Sequence[int] = ()) -> Table:
        def key_of(a: int, b: int) -> Key:
            return BALD(j, min(a, b)) if j in (a, b) else keys.entry(a, b)

        return tables.matrix("Bald", key_of=key_of, only_rows=only_rows)

    def _three(self, j: int, pair: Pair | None = None) -> TreePanel:
        """The tree of j and a pair alone; by default, the pair that gives its limb."""
        i, k = pair or self.limbs[j].pair
        turns = (i, k, j), (k, i, j), (j, i, k)
        lengths = [distance_to_fork(*map(self.value, self.three_distances(*turn))) for turn in turns]
        scene = three_point_scene(
            [self.taxa[tip] for tip in (i, k, j)], lengths, ("a", "b", "new"), self.show
        )
        star = self.picture(self.scene(0, roles={j: "new"}))
        return TreePanel("These three alone", scene, star, has_lengths=False, stands_for=(i, k, j))

    def _spreadsheet(self, count: int, limb: float = 0) -> Spreadsheet:
        """The matrix of the first taxa, with a limb taken off the last of them."""
        values = self.distances[:count, :count].copy()
        values[-1, :-1] = values[:-1, -1] = values[-1, :-1] - limb
        return Spreadsheet(self.taxa[:count], self.taxa[:count], values)
