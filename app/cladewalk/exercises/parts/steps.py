"""A procedure to work through, or those of its steps that count."""

from collections.abc import Hashable, Set
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.fields import one_of
from cladewalk.core.trees.splits import splits
from cladewalk.core.wording import listed, quoted
from cladewalk.exercises.fields import Description, Fields
from cladewalk.exercises.parts.part import ANY_STEP, ANY_TREE, TRIES_FIELD, Part, Posed, TasksOf
from cladewalk.formats.packed import unpack
from cladewalk.generator import DNA_SHAPES, model_for
from cladewalk.generator.dice import Dice
from cladewalk.practice.attempt import Attempt, Problem, Work
from cladewalk.practice.rules import Level, Rules, level_named
from cladewalk.practice.tasks import Tasks
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.distances.to_distances import ToDistances
from cladewalk.procedures.registry import ANALYSES, ANALYSIS_TITLES, method_named, procedure_for, walk_through
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.options import Options
from cladewalk.steps.outline import LAST, TREE
from cladewalk.steps.panels import TreePanel
from cladewalk.worksheets.sheets import DNA_MODELS

# Ties are the student's to break, and how to read the data is settled before it is stored.
_NOT_SET = ("kind", "scale", "molecule", "ties", "decimals")
OPTIONS = [option.name for option in fields(Options) if option.name not in _NOT_SET]
_OWN_REPLICATES = 100  # where each student has a bootstrap of their own; only the first ten are worked
_LEAST_DNA_DECIMALS = 2  # with fewer, some draws would be rounded to where a model has no distance


class Listed(NamedTuple):
    """One step of a part's walkthrough."""

    name: str
    stage: str  # as in "round-1"
    stage_title: str
    task: str
    label: str  # one word, over a column
    questions: int
    fact: Hashable  # the same for any walkthrough of this data that shows the same
    is_preliminary: bool  # it is on the way from the data to its distances


@dataclass(frozen=True, kw_only=True)
class Steps(Part):
    kind = "steps"
    label = "Work through a method"
    needs_data = True

    options: Options = field(default_factory=Options)
    level: Level = Rules.level
    hints: bool = Rules.hints
    tries: int = Rules.tries
    steps: tuple[str, ...] = ()  # the stages or single steps that are asked; if none is named, all

    @classmethod
    def read_own(cls, fields: Fields) -> dict[str, Any]:
        return {
            "options": Options().updated(
                {name: fields.text(name, 2000) for name in OPTIONS if fields.raw(name) is not None}
            ),
            "level": level_named(fields.text("level", 40) or cls.level),
            "hints": fields.flag("hints", cls.hints),
            "tries": fields.get("tries", TRIES_FIELD, cls.tries),
            "steps": fields.lines("steps", 40),
        }

    def own(self) -> Description:
        rules = {"level": self.level, "steps": list(self.steps), "hints": self.hints, "tries": self.tries}
        options = self.options.query(Options())
        return {name: text for name, text in options.items() if name in OPTIONS} | rules

    @property
    def heading(self) -> str:
        if self.options.analysis:
            return self.title or ANALYSIS_TITLES[self._analysis]
        method = method_named(self.options.method).title
        return self.title or (f"{method}: the tree" if self.level == "tree" else method)

    @property
    def method(self) -> str:
        return self.options.method

    @property
    def shows_all(self) -> bool:
        """If not, the student sees nothing past the last step that is asked."""
        return not self.steps or self.level == "tree"

    def set_on(self, problem: Problem) -> Problem:
        """Some data under this part’s options and rules."""
        rules = Rules(self.level, self.hints, self.tries, problem.rules.solution)
        return replace(problem, options=self.options_for(problem.shape), rules=rules)

    def pose(self, problem: Problem, asked: Set[Hashable], dice: Dice, tasks_of: TasksOf) -> Posed:
        steps = listing(tasks_of(problem := self.set_on(problem)))
        known = [name for step in steps if step.questions for name in (step.stage, step.name)]
        if unknown := [quoted(name) for name in self.steps if name not in known]:
            stages = dict.fromkeys(step.stage for step in steps if step.questions)
            raise InputError(f"Nothing is asked at {listed(unknown)}. Choose from {', '.join(stages)}.")
        # Two methods on one alignment both start from its distances, which only the first asks for.
        counted = [
            step
            for step in steps
            if step.questions and (self.shows_all or {step.stage, step.name} & {*self.steps})
        ]
        counted = [step for step in counted if not (step.is_preliminary and step.fact in asked)] or counted
        asks = {ANY_STEP, *(step.fact for step in counted)}
        if not self.options.analysis:
            asks |= {ANY_TREE for step in counted if not step.is_preliminary}
        return Posed(Attempt(problem, Work({step.name: step.questions for step in counted})), asks)

    def shows(self, attempt: Attempt) -> Set[Hashable]:
        tasks = tasks_for(attempt.problem)
        steps, last = listing(tasks), tasks.walk.positions[[*attempt.work.plan][-1]]
        reaches_end = self.shows_all or not any(step.questions for step in steps[last + 1 :])
        shown = steps if reaches_end else steps[: last + 1]
        facts = {step.fact for step in shown}
        # An analysis may draw the tree that any method leads to. Whether its result does depends on the data.
        pictures = (tasks.walk.step(step.name).panel(TreePanel) for step in shown)
        if self.options.analysis and (
            self.shows_all or any(picture and picture.scene.joins != 0 for picture in pictures)
        ):
            facts.add(ANY_TREE)
        return facts

    def outcome(self, dataset: Dataset) -> Hashable:
        """The steps, the joins in their order, the ties, which branches are negative, and what is found."""
        procedure = procedure_for(dataset, replace(self.options, analysis=None))
        found: list[Hashable] = [tuple(entry.name for entry in procedure.outline())]
        if self.options.analysis and not ANALYSES[self._analysis].is_slow(dataset, self.options):
            picture = walk_through(dataset, self.options).step(LAST.name).panel(TreePanel)
            found.append(picture and frozenset(splits(picture.scene.tree).values()))
        if isinstance(procedure, TreeBuilding):
            found += [procedure.tree.children, tuple(length < 0 for length in procedure.tree.lengths)]
        if isinstance(procedure, Calculation):
            found.append(tuple(round_.tie_count for round_ in procedure.trace.rounds))
        return tuple(found)

    @property
    def _analysis(self) -> str:
        return one_of(*ANALYSES).read("analysis", self.options.analysis or "")

    def options_for(self, shape: str) -> Options:
        """Refuse options that some draws of generated data could not take."""
        options = self.options
        if shape not in DNA_SHAPES:
            return replace(options, model=model_for(shape, None)) if shape else options
        if options.model not in (None, *DNA_MODELS):
            raise InputError(
                "Generated DNA takes Raw proportion, Jukes–Cantor or Kimura. Choose one of those."
            )
        if options.paper is not None and options.paper < _LEAST_DNA_DECIMALS:
            raise InputError(
                "Distances between generated sequences are below 1. Round to two decimals or more."
            )
        if options.analysis == "bootstrap":
            return replace(options, replicates=options.replicates or _OWN_REPLICATES)
        return options


def tasks_for(problem: Problem) -> Tasks:
    level = problem.rules.level
    return Tasks(walk_through(unpack(problem.packed), problem.options, asks_tree=level == "tree"), level)


def listing(tasks: Tasks) -> list[Listed]:
    walk, plan = tasks.walk, tasks.plan
    steps = []
    for entry in walk.outline:
        about = LAST.name if entry.kind == TREE else entry.name  # it asks for what the result shows
        owner, stage = walk.owner(about), entry.kind.stage.name
        fact = (owner.method.name if owner.methods else type(owner).__name__, about)
        stage += f"-{entry.number}" if entry.number else ""
        label = entry.kind.name.replace("-", " ").capitalize()
        count, is_preliminary = plan.get(entry.name, 0), isinstance(owner, ToDistances)
        steps.append(
            Listed(entry.name, stage, entry.stage_title, entry.task, label, count, fact, is_preliminary)
        )
    return steps
