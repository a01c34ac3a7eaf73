"""Whether the distances fit a clock, or any tree, with a row for each triple and each quartet."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations
from math import ceil, comb
from typing import Any

from cladewalk.core.clustering.methods import MethodName
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.distances.conditions import Breaches, breaches
from cladewalk.core.trees.tree import Tree
from cladewalk.core.wording import large
from cladewalk.drawing.scene import Scene
from cladewalk.formats.trace_json import data_record, json_numbers
from cladewalk.practice.questions.choice import ChoiceQuestion
from cladewalk.procedures.conditions import rules
from cladewalk.procedures.conditions.kinds import GAP, QUARTETS, SUM, TRIPLES
from cladewalk.procedures.conditions.mistakes import CATALOG, VERDICT, At
from cladewalk.procedures.conditions.working import ConditionNumbers, Group, compared, gap_key
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.options import Link
from cladewalk.steps.outline import FIRST, LAST, StepEntry
from cladewalk.steps.panels import Cell, Heading, Pager, Panel, Row, Table, TreePanel
from cladewalk.steps.panels.table import LONGEST_LINE
from cladewalk.steps.procedure import Rule
from cladewalk.steps.question import Hint
from cladewalk.steps.step import Focus, Offer, Step

MOST_LISTED = 8  # taxa whose groups get a row each: 56 triples and 70 quartets
# Lines of names on a page, by the size of a group and whether the type is large. Quartets also have a matrix.
_LINES = {(3, False): 14, (3, True): 10, (4, False): 8, (4, True): 4}
_SIZES = {TRIPLES: 3, QUARTETS: 4}
_RULES = {3: rules.CLOCK, 4: rules.TREE}
_NOUNS = {3: "triple", 4: "quartet"}
_HEADLINES = {
    (3, True): "Every triple passes: these distances fit a clock",
    (3, False): "{} break the clock",
    (4, True): "Every quartet passes the four-point condition",
    (4, False): "No tree can fit {}",
}
_QUESTIONS = {3: "Do these distances fit a clock?", 4: "Does every quartet fit a tree?"}


class Conditions(ConditionNumbers):
    analysis = MethodName("conditions", "Clock and tree conditions", "check every triple and quartet")
    step_kinds = (TRIPLES, QUARTETS)

    @classmethod
    def suits(cls, dataset: Dataset) -> bool:
        return len(dataset.taxa) > 2

    def outline(self) -> Iterator[StepEntry]:
        for kind, size in _SIZES.items():
            if size <= len(self.taxa):
                yield StepEntry(kind, partial(self._check, size))
        yield StepEntry(LAST._replace(task="What the distances can fit"), self._result)

    def first_picture(self) -> list[Panel]:
        star = Tree.of_forks(self.taxa, [tuple(range(len(self.taxa)))], rooted=False)
        scene = Scene(star, "unrooted", number=None, cladogram=True)
        return [TreePanel("The taxa, with no tree yet", scene, has_lengths=False)]

    def rules(self) -> list[Rule]:
        texts = (f"{_RULES[size]} {rules.GAP} Does every row hold?" for size in _SIZES.values())
        return [Rule(kind, text) for kind, text in zip(_SIZES, texts, strict=True)][: len(self.taxa) - 2]

    def notation(self) -> str:
        return rules.NOTATION

    def conventions(self) -> list[str]:
        return [*super().conventions(), rules.GAP]

    def most_asked(self, entry: StepEntry) -> int:
        return 12  # every row is done in the same way

    def question_pattern(self, entry: StepEntry) -> Hashable:
        return self.method.name, len(self.taxa)

    def questions(self, entry: StepEntry) -> list[ChoiceQuestion]:
        if (size := _SIZES.get(entry.kind)) is None:
            return []
        worst = self._worst(size)
        group = worst or tuple(range(size))
        wrong = list(self.wrong_answers(Key(VERDICT, group), entry))
        hint = Hint(
            "Compare the outlined cells, and those of the other rows.", dict.fromkeys(compared(group))
        )
        choices = {"yes": "Yes", "no": "No"}
        return [ChoiceQuestion(VERDICT, _QUESTIONS[size], choices, ["no" if worst else "yes"], wrong, hint)]

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterator[WrongAnswer]:
        return CATALOG.wrong_answers(key.kind, At(self, key))

    def record(self) -> dict[str, Any]:
        worst = {
            name: breach
            and {"taxa": [self.taxa[tip] for tip in breach.taxa], "gap": json_numbers(breach.gap)}
            for name, breach in self._breaches._asdict().items()
        }
        found = {"clock": self._breaches.triple is None, "tree": self._fits_a_tree, "worst": worst}
        return data_record("conditions", self.dataset, self.distances) | found

    @cached_property
    def _breaches(self) -> Breaches:
        return breaches(self.distances)

    @property
    def _fits_a_tree(self) -> bool:
        return not (self._breaches.quartet or self._breaches.triangle)

    def _worst(self, size: int) -> Group | None:
        breach = self._breaches.triple if size == 3 else self._breaches.quartet
        return breach.taxa if breach else None

    def _check(self, size: int, focus: Focus) -> Step:
        worst, noun, count = self._worst(size), _NOUNS[size], comb(len(self.taxa), size)
        listed = list(dict.fromkeys([*(worst or ()), *range(len(self.taxa))]))[:MOST_LISTED]
        groups = list(combinations(sorted(listed), size))
        selected = tuple(sorted(focus.selected.at)) if focus.selected else ()
        chosen = selected if selected in groups else worst or groups[0]
        failing = sum(self.value(GAP(*group)) > 0 for group in groups)
        finding = f"Rows that fail: {failing} of {len(groups)}."
        if count > len(groups):
            finding += (
                f" The verdict is on all {large(count)} {noun}s; the rows are those of {MOST_LISTED} taxa."
            )
        shown, pagers = self._paged(groups, chosen, focus)
        return Step(
            headline=_HEADLINES[size, not worst].format(self.names.phrase(worst or chosen)),
            question=_QUESTIONS[size],
            rule=f"{_RULES[size]} {rules.GAP}",
            finding=finding,
            panels=[*self.panels_of(shown, chosen, focus), *pagers],
            results=[
                key for group in shown for key in (*compared(group), GAP(*group)) if key.kind in (SUM, GAP)
            ],
            explains=GAP(*chosen),
            spreadsheet=self.start.spreadsheet,
        )

    def _paged(self, groups: list[Group], chosen: Group, focus: Focus) -> tuple[list[Group], list[Pager]]:
        """The rows to show, the chosen one always among them, and the way to the others."""
        longest = max(len(self.row_name(group)) for group in groups)
        size = _LINES[len(chosen), focus.large] // ceil(longest / LONGEST_LINE)
        if len(groups) <= size + 1 or focus.everything:
            return groups, []
        page = groups[focus.row :][:size] or groups[:size]
        return sorted({*page, chosen}), [Pager([""] * len(groups), (), size)]

    def _result(self, focus: Focus) -> Step:
        triple, quartet, triangle = self._breaches
        if not triple:
            headline, method, advice = "These distances fit a clock", "upgma", "UPGMA finds their tree."
        elif self._fits_a_tree:
            headline, method = "These distances fit a tree, but no clock", "additive"
            advice = "Additive phylogeny and neighbor-joining both find that tree. UPGMA may not."
        else:
            headline, method = "No tree fits these distances exactly", "nj"
            advice = "Real data seldom does. Neighbor-joining finds a tree that comes close."
        checks = {"A clock": triple, "Some tree": quartet or triangle}
        rows = [
            Row(Heading(name), [Cell("✗ no"), Cell(self.names.phrase(breach.taxa), mark="words")])
            if breach
            else Row(Heading(name), [Cell("✓ yes"), Cell("none")])
            for name, breach in checks.items()
        ]
        build = Link(
            "Build the tree", replace(self.options, analysis=None, method=method, ties=()), FIRST.name
        )
        verdicts = Table("Verdict", [Heading("Fits"), Heading("Worst breach")], rows)
        telling = quartet or triple
        picture = self.picture_of(telling.taxa if telling else (0, 1, 2)) if len(self.taxa) > 2 else None
        step = Step(headline, advice, [verdicts, *filter(None, [picture])], notes=[Offer((build,))])
        if triangle is None:
            return step
        return replace(
            step,
            headline="Only a tree with a negative branch fits these distances",
            rule=rules.TRIANGLE,
            panels=[*self.panels_of([triangle.taxa], triangle.taxa, focus, is_triangle=True), verdicts],
            explains=gap_key(triangle.taxa, is_triangle=True),
        )
