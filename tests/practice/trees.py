"""Trees as nested tuples of letters, to write answers with. Shares no code with Cladewalk."""

from itertools import combinations


def tips(tree):
    return frozenset().union(*map(tips, tree)) if isinstance(tree, tuple) else frozenset({tree})


def subtrees(tree):
    yield tree
    for child in tree if isinstance(tree, tuple) else ():
        yield from subtrees(child)


def groups(tree, rooted):
    """Clades, or splits by the side that lacks the first name."""
    everyone = tips(tree)
    sides = {tips(each) for each in subtrees(tree)}
    if not rooted:
        sides = {everyone - side if min(everyone) in side else side for side in sides}
    return frozenset(side for side in sides if 1 < len(side) < len(everyone) - (not rooted))


def newick(tree, length=None):
    """`length` gives the branch above a subtree, from its tips."""

    def text(node):
        return f"({','.join(map(branch, node))})" if isinstance(node, tuple) else node

    def branch(node):
        return f"{text(node)}:{float(length(tips(node)))!r}" if length else text(node)

    return f"{text(tree)};"


def shuffled(tree, rng):
    if not isinstance(tree, tuple):
        return tree
    return tuple(shuffled(child, rng) for child in rng.sample(tree, len(tree)))


def rerootings(tree):
    """The same splits, hung from each branch in turn."""

    def below(node, rest):
        yield (node, rest)
        for child in node if isinstance(node, tuple) else ():
            yield from below(child, (*(other for other in node if other != child), rest))

    for child in tree:
        others = tuple(other for other in tree if other != child)
        yield from below(child, others if len(others) > 1 else others[0])


def interchanges(tree):
    """Every tree in which a child has changed places with its parent’s sister."""
    if not isinstance(tree, tuple):
        return
    for place, child in enumerate(tree):
        rest = tree[:place] + tree[place + 1 :]
        yield from ((changed, *rest) for changed in interchanges(child))
        for stays in combinations(child, len(child) - 1) if isinstance(child, tuple) else ():
            [leaves] = set(child) - set(stays)
            yield ((*stays, rest[0]), leaves, *rest[1:])
