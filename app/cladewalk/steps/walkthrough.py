"""A chain of procedures as one row of steps, with the working of any number in it."""

from collections.abc import Sequence
from dataclasses import replace

from cladewalk.core.wording import counted
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.options import Link
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.procedure import Procedure
from cladewalk.steps.step import Focus, Step


class Walkthrough:
    def __init__(self, procedure: Procedure, inserted: Sequence[Procedure] = ()) -> None:
        """The steps of `inserted` come just before the procedure’s own."""
        self.procedure, self.method = procedure, procedure.method
        self.dataset, self.options, self.taxa = procedure.dataset, procedure.options, procedure.taxa
        self.names, self.show = procedure.names, procedure.show
        self.chain = [*procedure.earlier(), *inserted, procedure]
        listed = [(entry, owner) for owner in self.chain for entry in owner.outline()]
        self.outline = [entry for entry, _ in listed]
        self.positions = {entry.name: position for position, entry in enumerate(self.outline)}
        self._owners = [owner for _, owner in listed]

    def entry(self, name: str) -> StepEntry:
        return self.outline[self.positions[name]]

    def owner(self, name: str) -> Procedure:
        """The procedure that a step belongs to."""
        return self._owners[self.positions[name]]

    def step(self, name: str, focus: Focus | None = None) -> Step:
        step = self.entry(name).build(focus or Focus())
        if self.options.paper is None:
            return step
        decimals = counted(self.options.paper, "decimal") if self.options.paper else "whole numbers"
        turn_off = Link("Turn off", replace(self.options, paper=None))
        note = (f"Rounded as on paper: each computed entry goes to {decimals} before it is used.", turn_off)
        return replace(step, notes=[*step.notes, note])

    def whole_step(self, name: str) -> Step:
        """A step with no row left out, as practice and paper need it."""
        return self.step(name, Focus(everything=True))

    def working(self, key: Key) -> Working | None:
        """None for a number that was given, or that this walkthrough does not have."""
        return next(filter(None, (procedure.working(key) for procedure in self.chain)), None)

    def stage_count(self, entry: StepEntry) -> int:
        """How often a step’s stage repeats; 0 if it is not numbered."""
        return next(each.number for each in reversed(self.outline) if each.kind.stage == entry.kind.stage)
