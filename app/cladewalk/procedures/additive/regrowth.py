"""The steps that bring the taxa back, each beside the tree as it then stands."""

from dataclasses import replace
from itertools import pairwise

from cladewalk.core.trees.additive import Regrowth
from cladewalk.core.trees.fit import path_between
from cladewalk.drawing.scene import Role
from cladewalk.procedures.additive import rules
from cladewalk.procedures.additive.kinds import FAR, LIMB, NEAR, X
from cladewalk.procedures.additive.working import AdditiveNumbers
from cladewalk.steps import keys
from cladewalk.steps.panels import Heading, TreePanel
from cladewalk.steps.step import Focus, Step
from cladewalk.steps.tables import Tables

_MOST_NUMBERED = 12  # taxa, beyond which only the nodes on the path are numbered


def first_branch(numbers: AdditiveNumbers, focus: Focus) -> Step:
    length = numbers.show.about(numbers.value(keys.entry(0, 1)))
    return Step(
        headline=f"Only {numbers.names.phrase((0, 1))} are left: one branch, {length} long",
        rule=rules.START,
        panels=[Tables(numbers, focus, (0, 1), alone=True).matrix("Distances"), _tree(numbers, 2, (0, 1))],
    )


def attachment(numbers: AdditiveNumbers, j: int, focus: Focus) -> Step:
    attached, names = numbers.attachments[j], numbers.names
    (i, k), x = attached.limb.pair, numbers.show.about(attached.limb.x)
    results = [NEAR(j), FAR(j)] if attached.parts else []
    tables = Tables(numbers, focus, range(j + 1), marks=dict.fromkeys(results, "new"))

    ends = (" to ".join(map(numbers.label, pair)) for pair in pairwise(attached.nodes))
    path = ((Heading(text), branch.cells) for text, branch in zip(ends, numbers.path(j), strict=True))
    lengths = zip(("x", "Limb", "Near part", "Far part"), (X(j), LIMB(j), *results), strict=False)
    return Step(
        headline=f"Attach {names[j]} at {x} from {names[i]}, on the way to {names[k]}",
        question=f"Into what parts does the limb of {names[j]} cut a branch?",
        rule=rules.ATTACH,
        finding="" if results else f"Here {numbers.label(attached.node)} stands there already.",
        panels=[
            tables.table("The path", [Heading("Branch")], path),
            tables.table(
                f"For {numbers.names[j]}",
                [Heading("Length")],
                ((Heading(text), [key]) for text, key in lengths),
            ),
            replace(_tree(numbers, j + 1, (i, k), new=j), before=_tree(numbers, j, (i, k))),
        ],
        results=results,
    )


def _tree(numbers: AdditiveNumbers, count: int, pair: tuple[int, int], new: int | None = None) -> TreePanel:
    """The tree of the first taxa, with one path lit. Inner nodes have their numbers in the finished tree."""
    grown, final = Regrowth(numbers.additive, count), numbers.additive.finished.numbers
    path = path_between(grown.tree, *pair)
    roles: dict[int, Role] = {pair[0]: "a", pair[1]: "b", **({} if new is None else {new: "new"})}
    scene = replace(numbers.scene(roles=roles), tree=grown.tree, lit=frozenset(path) - {max(path)})
    if count == 2:  # the node in the middle of its one branch is none of the method's
        return TreePanel(
            f"One branch, {numbers.show.about(sum(grown.tree.lengths))} long",
            replace(scene, number=None, roles={}),
            has_lengths=False,
        )
    names = {
        number: str(final[node] + 1)
        for node, number in grown.numbers.items()
        if node < 0 and (count <= _MOST_NUMBERED or number in path)
    }
    return TreePanel("The tree so far", replace(scene, node_names=names), has_lengths=False)
