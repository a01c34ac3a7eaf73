"""A whole walkthrough: its steps by name, and the working of any number in it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from cladewalk.core.clustering.methods import Linkage
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.wording import counted
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.clustering.result import result
from cladewalk.procedures.clustering.rounds import TASKS, Rounds
from cladewalk.procedures.distances.from_characters import CharactersOpening
from cladewalk.procedures.distances.from_matrix import MatrixOpening
from cladewalk.procedures.distances.from_sequences import SequencesOpening
from cladewalk.procedures.distances.procedure import Opening
from cladewalk.procedures.linkage.steps import LinkageRounds
from cladewalk.procedures.neighbor_joining.steps import NeighborJoiningRounds
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.step import Focus, Link, Place, Step

# Every step that some kind of data opens with, in the order in which they come.
_OPENING_STEPS = ("data", "normalise", "coded", "similarities", "proportions", "base-pairs", "distances")


class Walkthrough(Calculation):
    @cached_property
    def opening(self) -> Opening:
        match self.dataset:
            case Matrix() as matrix:
                return MatrixOpening(self, matrix)
            case Characters() as characters:
                return CharactersOpening(self, characters)
            case Alignment() as alignment:
                return SequencesOpening(self, alignment)

    @cached_property
    def _rounds(self) -> Rounds:
        if isinstance(self.method, Linkage):
            return LinkageRounds(self, self.method)
        return NeighborJoiningRounds(self, self.method)

    @cached_property
    def places(self) -> list[Place]:
        finish = Place("result", "Result", "The finished tree", partial(result, self))
        return [*self.opening.places(), *self._rounds.places(), finish]

    @cached_property
    def positions(self) -> dict[str, int]:
        """Each step's index in `places`, by name."""
        return {place.name: position for position, place in enumerate(self.places)}

    def step(self, name: str, focus: Focus | None = None) -> Step:
        step = self.places[self.positions[name]].build(focus or Focus())
        if self.options.paper is None:
            return step
        decimals = counted(self.options.paper, "decimal") if self.options.paper else "whole numbers"
        turn_off = Link("Turn off", replace(self.options, paper=None))
        note = (f"Rounded as on paper: each computed entry goes to {decimals} before it is used.", turn_off)
        return replace(step, notes=[*step.notes, note])

    def nearest_step(self, name: str) -> str | None:
        """Where to go for a step that these options lack but others have, as after a change of method."""
        if name in _OPENING_STEPS:
            return self._nearest_among(_OPENING_STEPS, name)
        match name.split("-"):
            case ["round", number, task] if number.isdecimal() and task in TASKS:
                return self._nearest_among([f"round-{number}-{task}" for task in TASKS], name)
        return None

    def _nearest_among(self, names: Sequence[str], name: str) -> str:
        """The last step before the missing one, or else the first after it."""
        position = names.index(name)
        candidates = (*reversed(names[:position]), *names[position:])
        return next((candidate for candidate in candidates if candidate in self.positions), "result")

    def working(self, key: Key) -> Working | None:
        """None for a number that was given, or that this walkthrough does not have."""
        if self.opening.computes(key):
            return self.opening.working(key)
        return self._rounds.working(key) if self._is_of_a_round(key) else None

    def _is_of_a_round(self, key: Key) -> bool:
        rounds, root = self.trace.rounds, self.tree.root
        match key:
            case Key("d", (other, new)) if len(self.taxa) <= new <= root:
                return other in self.trace.round_making(new).others
            case Key("b", (node,)):
                return node < root
            case Key("h", (node,)):
                return self.method.rooted and len(self.taxa) <= node <= root
            case Key("r" | "share", (number, node)) if 1 <= number <= len(rounds):
                return rounds[number - 1].divergence is not None and node in rounds[number - 1].rows
            case Key("m", (number, a, b)) if 1 <= number < len(rounds) and not self.method.rooted:
                return a < b and {a, b} <= set(rounds[number - 1].rows)
        return False
