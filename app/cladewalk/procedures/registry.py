"""Finds the procedure that some options ask for."""

from dataclasses import replace

from cladewalk.core.clustering.methods import MAIN_METHODS, MethodName
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.fields import one_of
from cladewalk.procedures.additive.procedure import AdditivePhylogeny
from cladewalk.procedures.bootstrap.procedure import BootstrapRun
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.conditions.procedure import Conditions
from cladewalk.procedures.consensus.procedure import Consensus
from cladewalk.procedures.dead_end import DeadEnd
from cladewalk.procedures.distances.to_distances import ToDistances
from cladewalk.procedures.fitch_margoliash.procedure import FitchMargoliashRounds
from cladewalk.procedures.given_tree.procedure import GivenTree
from cladewalk.procedures.linkage.procedure import LinkageRounds
from cladewalk.procedures.neighbor_joining.procedure import NeighborJoiningRounds
from cladewalk.procedures.parsimony.procedure import Parsimony
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.options import Options
from cladewalk.steps.outline import LAST, parse_step_name
from cladewalk.steps.procedure import Procedure
from cladewalk.steps.walkthrough import Walkthrough

PROCEDURES: list[type[Procedure]] = [
    LinkageRounds,
    NeighborJoiningRounds,
    FitchMargoliashRounds,
    AdditivePhylogeny,
    GivenTree,
    Conditions,
    Parsimony,
    BootstrapRun,
    Consensus,
]

_BY_METHOD = {method.name: procedure for procedure in PROCEDURES for method in procedure.methods}
_LISTED = [method for procedure in PROCEDURES for method in procedure.methods]
METHODS = {method.name: method for method in sorted(_LISTED, key=lambda each: each.name not in MAIN_METHODS)}
ANALYSES = {procedure.analysis.name: procedure for procedure in PROCEDURES if procedure.analysis}
ANALYSIS_TITLES = {name: each.analysis.title for name, each in ANALYSES.items() if each.analysis}


def method_named(name: str) -> MethodName:
    return METHODS[one_of(*METHODS).read("method", name)]


def chosen_by(options: Options) -> type[Procedure]:
    chosen = _BY_METHOD[method_named(options.method).name]
    if options.analysis:
        chosen = ANALYSES[one_of(*ANALYSES).read("analysis", options.analysis)]
    return chosen


def procedure_for(dataset: Dataset, options: Options) -> Procedure:
    return chosen_by(options).on(dataset, options)


def walk_through(dataset: Dataset, options: Options, *, asks_tree: bool = False) -> Walkthrough:
    """With `asks_tree`, a step that asks for the finished tree comes before the rounds, if any can."""
    procedure = procedure_for(dataset, options)
    if not asks_tree:
        return Walkthrough(procedure)
    from cladewalk.procedures.tree_only.procedure import TreeOnly  # only practice loads the tree builder

    return Walkthrough(procedure, TreeOnly.before(procedure))


def building_for(dataset: Dataset, options: Options) -> TreeBuilding:
    """What gives the tree of the options’ method, whatever analysis they ask for."""
    return building_of(procedure_for(dataset, replace(options, analysis=None)))


def building_of(procedure: Procedure) -> TreeBuilding:
    if isinstance(procedure, DeadEnd):
        procedure.refuse()
    assert isinstance(procedure, TreeBuilding)
    return procedure


def calculation_for(dataset: Dataset, options: Options) -> Calculation:
    """The rounds of the options’ method, whatever analysis they ask for."""
    return calculation_of(procedure_for(dataset, replace(options, analysis=None)))


def calculation_of(procedure: Procedure) -> Calculation:
    if not isinstance(procedure, Calculation):
        message = (
            f"This needs a method that joins clusters in rounds, and {procedure.method.in_sentence} does not."
        )
        raise InputError(message, options=["method"])
    return procedure


def analyses_for(dataset: Dataset) -> list[MethodName]:
    """The analyses that the result step offers."""
    return [each.analysis for each in ANALYSES.values() if each.analysis and each.suits(dataset)]


def nearest_step(walk: Walkthrough, name: str) -> str | None:
    """Where to go for a step that only other options have, as after a change of method.

    That is the last step before it in its stage, or else the first after it. None if no procedure has it.
    """
    number, missing = parse_step_name(name)
    candidates: list[type[Procedure]] = [*map(type, walk.chain), ToDistances, *PROCEDURES]
    for kinds in (procedure.step_kinds for procedure in candidates):
        if missing in (names := [kind.name for kind in kinds]):
            position = names.index(missing)
            nearby = (kind.named(number) for kind in (*reversed(kinds[:position]), *kinds[position:]))
            return next((name for name in nearby if name in walk.positions), LAST.name)
    return None
