"""The numbers of additive phylogeny, and how each was worked out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from cladewalk.core.clustering.recorder import TieRule
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.formulas import branch_between, distance_to_fork, node_height
from cladewalk.core.trees.additive import Branch, additive_phylogeny
from cladewalk.procedures.additive import kinds
from cladewalk.procedures.additive.kinds import BALD, FAR, LIMB, NEAR, TRIAL, X
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps import keys
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import BRANCH, ENTRY, Key
from cladewalk.steps.names import Names
from cladewalk.steps.options import Options
from cladewalk.steps.outline import StepKind
from cladewalk.steps.terms import MOST_TERMS, Name, Quantity, Term, named_sum

_STEPS: dict[str, StepKind] = {TRIAL: kinds.TRY, LIMB: kinds.TRY, BALD: kinds.SUBTRACT, X: kinds.TRIM}
_PARTS = {"limb": LIMB, "near": NEAR, "far": FAR}


def _origin(branch: Branch) -> Key:
    """The number that gave a branch its length."""
    return keys.entry(0, 1) if branch.taxon == 1 else _PARTS[branch.part](branch.taxon)


class AdditiveNumbers(TreeBuilding):
    def __init__(self, dataset: Dataset, options: Options) -> None:
        # The method rests on sums that are exactly equal, which rounding would part.
        super().__init__(dataset, replace(options, paper=None))
        self.additive = additive_phylogeny(self.distances, self.taxa, TieRule(options.choices, options.seed))
        self.limbs, self.attachments = self.additive.limbs, self.additive.finished.attachments
        self.tree = self.additive.tree
        self.names = Names(self.taxa, self.tree)

    def round_of(self, j: int) -> int:
        return len(self.taxa) - j

    def value(self, key: Key) -> float:
        match key:
            case Key(kinds.TRIAL, (j, i, k)):
                return float(distance_to_fork(*map(self.value, self.three_distances(j, i, k))))
            case Key(kinds.BALD, (j, i)):
                return float(branch_between(self.distances.item(i, j), self.limbs[j].length))
            case Key(kinds.LIMB, (j,)):
                return self.limbs[j].length
            case Key(kinds.X, (j,)):
                return self.limbs[j].x
            case Key(kinds.NEAR | kinds.FAR, (j,)) if parts := self.attachments[j].parts:
                return parts[key.kind == FAR].length
        return super().value(key)

    def nodes_of(self, key: Key) -> Sequence[int]:
        return key.at[1:] if key.kind == TRIAL else key.at

    def three_distances(self, j: int, i: int, k: int) -> list[Key]:
        return [keys.entry(i, j), keys.entry(j, k), keys.entry(i, k)]

    def quantity(self, key: Key, owner: int | None = None) -> Quantity:
        symbol = "branch" if key.kind == BRANCH else key.kind
        name = Name(symbol, self.names.of(sorted(self.nodes_of(key))))
        return Quantity(name, self.value(key), (key,), owner)

    def label(self, node: int) -> str:
        """Of a node of the regrowth. An inner one has its number in the finished tree."""
        return self.names[node] if node >= 0 else f"node {self.additive.finished.numbers[node] + 1}"

    def path(self, j: int) -> list[Quantity]:
        """The branches between the pair of j, before it is attached."""
        attachment = self.attachments[j]
        return [
            replace(self.quantity(_origin(branch)), name=Name("branch", tuple(map(self.label, ends))))
            for ends, branch in zip(pairwise(attachment.nodes), attachment.path, strict=True)
        ]

    def working(self, key: Key) -> Working | None:
        if key.kind == BRANCH and len(key.at) == 1 and key.at[0] < self.tree.root:
            return self._branch(key)
        if key.kind == ENTRY or not (terms := self._terms(key)):
            return None
        subject, j = self.quantity(key), key.at[0]
        first, *others = terms
        equations = self.equation(subject, first), *(self.equation(subject, each, "or") for each in others)
        step = _STEPS[key.kind].named(self.round_of(j)) if key.kind in _STEPS else kinds.ATTACH.named(j - 1)
        also = [TRIAL(j, *self.limbs[j].pair)] if key.kind == LIMB else []
        return Working(key, subject.value, equations, step, also=also)

    def _terms(self, key: Key) -> list[Term]:
        if (j := key.at[0]) not in self.limbs:
            return []
        number, (i, k), attachment = self.quantity, self.limbs[j].pair, self.attachments[j]
        match key.kind, key.at[1:]:
            case kinds.TRIAL, (i, k) if i < k < j:
                return [distance_to_fork(*map(number, self.three_distances(j, i, k)))]
            case kinds.LIMB, ():
                return self._terms(TRIAL(j, i, k))
            case kinds.BALD, (other,) if other < j:
                return [branch_between(number(keys.entry(other, j)), number(LIMB(j), j))]
            case kinds.X, ():
                return [
                    number(BALD(j, i), i),
                    branch_between(number(keys.entry(i, k)), number(BALD(j, k), k)),
                ]
            case kinds.NEAR, () if attachment.parts:
                passed = self.path(j)[: attachment.passed]
                return [branch_between(number(X(j)), _sum(passed)) if passed else number(X(j))]
            case kinds.FAR, () if attachment.parts:
                return [branch_between(self.path(j)[attachment.passed], number(NEAR(j)))]
        return []

    def _branch(self, key: Key) -> Working | None:
        """A branch of the finished tree is a limb, or a part of a branch that was cut."""
        subject = self.quantity(key)
        if len(self.taxa) == 2:
            equation = self.equation(subject, node_height(self.quantity(keys.entry(0, 1))))
            return Working(key, subject.value, (equation,), kinds.START.name)
        made = self.working(_origin(self.additive.finished.branches[key.at[0]]))
        return made and Working(
            key, subject.value, (self.equation(subject, made.equations[0].term),), made.step
        )


def _sum(branches: Sequence[Quantity]) -> Term:
    name = Name("branches passed")
    if len(branches) <= MOST_TERMS:
        return named_sum(name, branches)
    return Quantity(name, sum(each.value for each in branches), [each.cells[0] for each in branches])
