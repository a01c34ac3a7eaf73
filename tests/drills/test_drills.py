"""Generated questions. Each is solved again from what it shows, by independent code."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import nnls

from cladewalk.core.data.matrix import Matrix
from cladewalk.core.errors import InputError
from cladewalk.drills import TOPICS, ask, topics_ending
from cladewalk.examples import examples
from cladewalk.formats.trees.newick import newick_tree
from cladewalk.lessons import LESSONS
from tests.core.samples import as_splits, parsed


class Shown:
    """What a student sees of a question."""

    def __init__(self, drill):
        self.drill, self.texts = drill, [option.text for option in drill.options]
        self.trees = {each.caption: parsed(each.scene.tree.newick()) for each in drill.pictures}
        self.tree = next(iter(self.trees.values()), None)
        if table := drill.table:
            columns = [heading.text for heading in table.columns]
            self.rows = {row.heading.text: [cell.text for cell in row.cells] for row in table.rows}
            self.cells = {
                (a, b): text for a, row in self.rows.items() for b, text in zip(columns, row, strict=True)
            }
            self.sites = {
                label: {a: row[at] for a, row in self.rows.items()} for at, label in enumerate(columns)
            }
        self.taxa = sorted(below(self.tree.seed_node) if self.tree else {*self.rows})
        if table and table.caption == "Distances":
            self.taxa = sorted({name for pair in self.cells for name in pair})

    def named(self, text):
        return frozenset(name for name in self.taxa if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))

    def d(self, a, b):
        return Fraction(self.cells.get((a, b)) or self.cells[b, a])

    def those(self, is_right):
        return [text for text in self.texts if is_right(text)]

    def best_tree(self, cost):
        costs = {text: cost(self.trees[text]) for text in self.texts}
        return self.those(lambda text: costs[text] < min(costs.values()) + 1e-12)


def below(node):
    return frozenset(leaf.taxon.label for leaf in node.leaf_iter())


def clades(tree):
    return {below(node) for node in tree.internal_nodes(exclude_seed_node=True)}


def ancestor(tree, names):
    return min((node for node in tree if names <= below(node)), key=lambda node: len(below(node)))


def closest_relative(shown):
    [name] = shown.named(shown.drill.prompt)
    sizes = {other: len(below(ancestor(shown.tree, {name, other}))) for other in shown.taxa if other != name}
    closest = {other for other, size in sizes.items() if size == min(sizes.values())}
    return shown.those(lambda text: shown.named(text) == closest)


def common_ancestor(shown):
    scene, clade = shown.drill.pictures[0].scene, below(ancestor(shown.tree, shown.named(shown.drill.prompt)))
    return [
        f"Node {name}" for node, name in scene.node_names.items() if {*scene.tree.taxa_below(node)} == clade
    ]


def path_length(shown):
    a, b = map(shown.tree.taxon_namespace.get_taxon, shown.named(shown.drill.prompt))
    length = shown.tree.phylogenetic_distance_matrix().distance(a, b)
    return shown.those(lambda text: float(text.replace("−", "-")) == pytest.approx(length))


def condition(shown, size, values, word):
    def passes(names):
        _, middle, largest = sorted(values(*names))
        return middle == largest

    def is_right(text):
        if text.startswith("Yes"):
            return word in text and all(map(passes, combinations(shown.taxa, size)))
        return f"two largest {word}" in text and not passes(shown.named(text))

    return shown.those(lambda text: "largest" in text and is_right(text))


def any_tree(shown):
    def sums(a, b, c, d):
        return [shown.d(a, x) + shown.d(y, z) for x, y, z in ((b, c, d), (c, b, d), (d, b, c))]

    return condition(shown, 4, sums, "sums")


def informative(shown):
    counts = {label: Counter(site.values()).values() for label, site in shown.sites.items()}
    labels = [label for label in counts if sum(count > 1 for count in counts[label]) > 1]
    return shown.those(lambda text: re.findall(r"\d+", text) == labels)


def best_fit(shown):
    pairs = list(combinations(shown.taxa, 2))

    def misfit(tree):
        sides = [below(node) for node in tree if node.parent_node]
        paths = [[(a in side) != (b in side) for side in sides] for a, b in pairs]
        return nnls(np.array(paths, float), [float(shown.d(*pair)) for pair in pairs])[1]

    return shown.best_tree(misfit)


def fewest_changes(shown):
    def at_site(tree, site):
        """By trying every state at both inner nodes."""
        [pair] = clades(tree)
        return min(
            (x != y) + sum(state != (x if name in pair else y) for name, state in site.items())
            for x, y in product(site.values(), repeat=2)
        )

    return shown.best_tree(lambda tree: sum(at_site(tree, site) for site in shown.sites.values()))


def shared_groups(shown):
    shared = set.intersection(*map(clades, shown.trees.values()))
    return shown.those(lambda text: set(map(shown.named, re.findall("{.*?}", text))) == shared)


def outgroup(shown):
    ingroup = frozenset(shown.taxa) - shown.named(shown.drill.prompt)
    splits = as_splits(clades(shown.tree), shown.taxa)
    rooted = {text: clades(shown.trees[text]) for text in shown.texts}
    return shown.those(lambda text: ingroup in rooted[text] and as_splits(rooted[text], shown.taxa) == splits)


def support(shown):
    scene, [value] = shown.drill.pictures[0].scene, re.findall(r"\d+", shown.drill.prompt)
    [group] = ({*scene.tree.taxa_below(node)} for node, text in scene.branch_texts.items() if text == value)
    return shown.those(
        lambda text: text.startswith(f"{value}% of the replicates") and shown.named(text) == group
    )


def cut(shown):
    line, paths = shown.drill.pictures[0].scene.cut, shown.tree.phylogenetic_distance_matrix()
    taxa = shown.tree.taxon_namespace
    clusters = {frozenset(b.label for b in taxa if paths.distance(a, b) < 2 * line) for a in taxa}
    return shown.those(lambda text: set(map(shown.named, re.findall("{.*?}", text))) == clusters)


SOLVERS = {
    "closest-relative": closest_relative,
    "common-ancestor": common_ancestor,
    "clade": lambda shown: shown.those(lambda text: shown.named(text) in clades(shown.tree)),
    "same-tree": lambda shown: shown.those(lambda text: clades(shown.trees[text]) == clades(shown.tree)),
    "path-length": path_length,
    "clock": lambda shown: condition(
        shown, 3, lambda *names: [shown.d(*pair) for pair in combinations(names, 2)], "distances"
    ),
    "any-tree": any_tree,
    "informative": informative,
    "best-fit": best_fit,
    "fewest-changes": fewest_changes,
    "shared-groups": shared_groups,
    "outgroup": outgroup,
    "support": support,
    "cut": cut,
}
GIVEN_TREE = newick_tree("(((ant:1,bee:2,cat:1):2,dog:4):1,((eel:3,fox:1):2,(gnu:2,hen:2):1):2,ibis:7);")
DATA = {name: examples()[name].dataset for name in ("hominoid-mtdna", "carnivores", "vertebrates")}


def assert_has_just_the_right_answer(topic, drill):
    question = drill.question
    right = [
        text for letter, text in question.choices.items() if question.judge(letter, {}).result == "right"
    ]
    assert len(right) == 1
    assert len(set(question.choices.values())) == len(drill.options) >= 3
    assert SOLVERS[topic](Shown(drill)) == right, drill.prompt
    assert all(question.judge(letter, {}).matches for letter in question.choices.keys() - {*question.right})


@pytest.mark.parametrize("topic", TOPICS)
def test_made_up_questions_have_just_the_right_answer(topic):
    drills = [ask(topic, seed) for seed in range(30)]
    for drill in drills:
        assert_has_just_the_right_answer(topic, drill)
    assert len({drill.question.right[0] for drill in drills}) > 1
    assert ask(topic, 7).why == drills[7].why


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("name", [*DATA, "a given tree"])
def test_questions_on_data_have_just_the_right_answer(topic, name):
    dataset = DATA.get(name, GIVEN_TREE)
    if topic in ("informative", "fewest-changes") and dataset.kind not in ("alignment", "characters"):
        with pytest.raises(InputError, match="this data has none"):
            ask(topic, 1, dataset)
        return
    for seed in range(5):
        assert_has_just_the_right_answer(topic, ask(topic, seed, dataset))


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize(("count", "distance"), [(2, 1), (3, 1), (4, 1), (5, 0)])
def test_data_with_little_to_ask_gives_a_question_or_says_why_not(topic, count, distance):
    dataset = Matrix(tuple("PQRST"[:count]), distance * (1 - np.eye(count)))
    try:
        drill = ask(topic, 1, dataset)
    except InputError as error:
        drill = str(error)
    if isinstance(drill, str):
        assert re.search("Choose another topic|this data has none", drill)
    else:
        assert_has_just_the_right_answer(topic, drill)


def test_every_lesson_ends_with_questions():
    assert all(topics_ending(name) for name in LESSONS)
    assert {lesson for topic in TOPICS.values() for lesson in topic.lessons} <= set(LESSONS)
