"""The last step: the finished tree, its Newick and its nodes."""

from dataclasses import replace

from cladewalk.core.wording import counted
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.neighbor_joining.steps import negative_branches
from cladewalk.steps import keys
from cladewalk.steps.keys import Key
from cladewalk.steps.step import Cell, Focus, Heading, Link, Note, Paging, Step
from cladewalk.steps.tables import WHOLE, Tables


def result(walk: Calculation, focus: Focus) -> Step:
    tree, count = walk.tree, len(walk.taxa)
    tips, forks = range(count), range(count, tree.root + 1)
    tables = Tables(walk, focus, tips)
    paging = None
    if count > WHOLE and not focus.everything:
        paging = Paging([walk.names[tip] for tip in tips], (), WHOLE, "Nodes")
        start = focus.row if focus.row < count else 0
        tips, forks = tips[start : start + WHOLE], forks[start : start + WHOLE]

    def row(node: int) -> tuple[Heading, list[Key | Cell]]:
        cells: list[Key | Cell] = [Cell(tables.whole_name(node), mark="words")]
        if node == tree.root:
            cells += [Cell("none"), Cell()]
        else:
            cells += [Cell(str(tree.parents[node] + 1)), keys.branch(node)]
        if children := tree.children[node]:
            cells.append(Cell(", ".join(str(child + 1) for child in children)))
        return Heading(str(node + 1), node=node), cells

    columns = [Heading(text) for text in ("Name", "Parent", "Branch", "Children")]
    taxa = counted(count, "taxon", "taxa")
    if tree.rooted:
        level = "similarity" if walk.similarity else "height"
        everyone = "Both taxa" if count == 2 else f"All {taxa}"
        headline = f"{everyone} meet at {level} {walk.show.about(walk.value(keys.height(tree.root)))}"
        rule = "Every tip is equally far from the root, as if all lineages had changed at one rate."
    else:
        headline = f"The finished tree joins {taxa}, with no root"
        rule = "Rates may differ here, so nothing shows where the root is. The last node is not a root."

    negative = [node for node, length in enumerate(tree.lengths) if length < 0]
    notes: list[Note] = (
        [negative_branches(walk.names.phrase(negative))] if negative and not tree.rooted else []
    )
    scene = walk.scene(None, [])
    if scene.shape == "unrooted" and count > 5:
        redraw = Link("Draw it rectangular", replace(walk.options, tree="rectangular"))
        notes.append((redraw, "to see short branches to scale."))
    numbers = {node: str(node + 1) for node in forks} if count <= 12 else {}
    return Step(
        headline=headline,
        rule=rule,
        tables=[
            tables.table("Tips", columns[:3], map(row, tips)),
            tables.table("Inner nodes", columns, map(row, forks)),
        ],
        scene=replace(scene, node_names=numbers, stretched=count <= 12),
        sheet=tables.sheet(),
        notes=notes,
        paging=paging,
        newick=tree.newick(),
    )
