"""What parsimony finds, for programs to read as JSON. Counts of changes are whole numbers."""

from typing import Any

from cladewalk.core.parsimony.fitch import fitch_scores
from cladewalk.core.parsimony.ranking import rank_by_parsimony
from cladewalk.core.parsimony.sankoff import Costs, sankoff_scores
from cladewalk.core.parsimony.states import StateTable
from cladewalk.core.trees.tree import Tree
from cladewalk.formats.trace_json import json_numbers


def score_record(table: StateTable, costs: Costs | None, tree: Tree) -> dict[str, Any]:
    by_site = json_numbers(sankoff_scores(tree, costs)) if costs else fitch_scores(tree, table).tolist()
    return {"score": _score(sum(by_site), costs), "by_site": by_site}


def best_record(table: StateTable, costs: Costs | None) -> dict[str, Any]:
    ranking = rank_by_parsimony(table, costs)
    trees = [ranking.tree(place).newick(lengths=False) for place in range(ranking.best_count)]
    return {"score": _score(ranking.scores.item(0), costs), "trees": trees}


def _score(value: float, costs: Costs | None) -> Any:
    return json_numbers(value) if costs else round(value)
