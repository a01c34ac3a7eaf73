"""A tree in words, for screen readers. They tell of what is drawn, and so of no join that is to come."""

from cladewalk.core.wording import listed
from cladewalk.drawing.canvas import MANY_TAXA, Canvas


def in_words(canvas: Canvas) -> str:
    scene, forest = canvas.scene, canvas.forest
    is_small = forest.tip_count <= MANY_TAXA  # the words for a large tree are few, as its page is long

    def name(node: int) -> str:
        return canvas.names[node] if node < forest.tip_count else _fork_name(canvas, node)

    def with_branch(node: int) -> str:
        length = canvas.length(node) if is_small else ""
        details = ", ".join(filter(None, (length and f"length {length}", scene.branch_texts.get(node))))
        return f"{name(node)} ({details})" if details else name(node)

    def in_full(names: list[str]) -> str:
        return listed(names, most=len(names))

    sentences = [] if scene.tree.rooted else ["The tree has no root."]
    for node in forest.forks:
        children = list(map(with_branch, forest.children[node]))
        sentences.append(f"{name(node)} joins {in_full(children) if is_small else ', '.join(children)}.")
    if forest.loose:
        sentences.append(f"{in_full(list(map(name, forest.loose)))} are not yet joined.")
    sentences += [f"{name(node)} is labelled {text}." for node, text in scene.node_texts.items()]
    if scene.wrong is not None:
        sentences.append(f"The group at {name(scene.wrong)} is marked as wrong.")
    return " ".join(sentences)


def node_names(canvas: Canvas) -> list[str]:
    """What a link calls each node. A fork is known by its tips, unless the tree is large."""
    forest, names = canvas.forest, list(canvas.names)
    for node in forest.forks:
        first, last = forest.spans[node]
        if forest.tip_count > MANY_TAXA or node in canvas.scene.node_names:
            names.append(_fork_name(canvas, node))
        elif last - first < 4:
            names.append(" + ".join(names[tip] for tip in forest.order[first : last + 1]))
        else:
            names.append(f"{names[forest.order[first]]} and {last - first} others")
    return names


def branch_names(canvas: Canvas, nodes: list[str]) -> list[str]:
    """What a link calls the branch above each of these nodes."""
    if canvas.forest.tip_count > MANY_TAXA:
        return nodes
    if not canvas.scene.number:
        return [f"Branch to {name}" for name in nodes]
    return [f"Branch to {name}, length {canvas.length(node)}" for node, name in enumerate(nodes)]


def _fork_name(canvas: Canvas, node: int) -> str:
    if not canvas.scene.node_names and canvas.scene.joins is None:  # its numbers may not be the steps’
        return f"Fork {node + 1 - canvas.forest.tip_count}"
    name = canvas.scene.node_names.get(node, str(node + 1))
    return f"Node {name}" if name.isdigit() else name
