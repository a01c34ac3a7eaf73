"""Each question is solved here from what the reader is shown, with none of the lessons' own arithmetic."""

import doctest
import math
import re
from fractions import Fraction
from itertools import combinations, product

import dendropy
import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.linalg import expm
from scipy.optimize import brentq
from scipy.spatial.distance import jaccard, squareform

from cladewalk.core.errors import InputError
from cladewalk.core.trees.fit import tree_distances
from cladewalk.drawing.plot import lay_out_plot
from cladewalk.lessons import LESSONS
from cladewalk.lessons.question import Choice, Number
from cladewalk.steps.glossary import GLOSSARY, glossed
from cladewalk.steps.question import Judgement

SEEDS = range(120)


def figure(lesson, **settings):
    return LESSONS[lesson].figure(**LESSONS[lesson].settings({}) | settings)


def parsed(picture, rooting="force-rooted"):
    brackets = picture.description.split(": ")[1]
    return dendropy.Tree.get(data=f"{brackets};", schema="newick", rooting=rooting)


def names_below(node):
    return frozenset(leaf.taxon.label for leaf in node.leaf_iter())


def clades_of(picture):
    return {names_below(node) for node in parsed(picture)}


def splits_of(picture):
    everyone = frozenset(picture.scene.tree.taxa)
    return frozenset(frozenset({side, everyone - side}) for side in clades_of(picture))


def numbers_in(question):
    return [int(number) for number in re.findall(r"\d+", question.prompt)]


def solve_reading(question):
    first, second = map(clades_of, question.pictures)
    return "The same tree" if first == second else "Different trees"


def solve_rooting(question):
    outgroup, name = re.findall(r"\b[A-Z]\b", question.prompt)
    tree = parsed(question.pictures[0], "force-unrooted")
    tree.reroot_at_edge(tree.find_node_with_taxon_label(outgroup).edge)
    sisters = names_below(tree.find_node_with_taxon_label(name).parent_node) - {name}
    [choice] = [choice for choice in question.choices if set(re.findall("[A-Z]", choice)) == sisters]
    return choice


def rooted_trees(tips):
    """By the ways to share the tips between the two sides of the root."""
    sides = (math.comb(tips, k) * rooted_trees(k) * rooted_trees(tips - k) for k in range(1, tips))
    return sum(sides) // 2 or 1


def solve_counting(question):
    [taxa] = numbers_in(question)
    return rooted_trees(taxa - ("unrooted" in question.prompt) - ("neighbors" in question.prompt))


def solve_clock(question):
    known = numbers_in(question)
    if len(known) == 3:
        return np.linalg.solve([[1, 1, 0], [1, 0, 1], [0, 1, 1]], known)[0]
    [third] = [d for d in range(60) if sorted([*known, d])[1] == max(*known, d)]
    return third


def solve_saturation(question):
    differences, sites = numbers_in(question)
    rates = (1 - 4 * np.eye(4)) / 3
    return brentq(lambda d: 1 - expm(rates * d)[0, 0] - differences / sites, 0, 10)


def by_hand_saturation(question):
    """With 4p/3 rounded on the way, which the logarithm magnifies."""
    differences, sites = numbers_in(question)
    return -0.75 * np.log(1 - round(4 * differences / sites / 3, question.decimals))


def solve_averages(question):
    (a, d_a), (b, d_b) = re.findall(r"d\((\w+), K\) = (\d+)", question.prompt)
    means = {
        "UPGMA": np.mean([int(d_a)] * len(a) + [int(d_b)] * len(b)),
        "WPGMA": np.mean([int(d_a), int(d_b)]),
    }
    if isinstance(question, Number):
        return means[question.prompt[-6:-1]]
    noted = float(re.search(r"([\d.]+) from K", question.prompt)[1])
    [method] = [method for method, mean in means.items() if abs(mean - noted) < 0.01]
    return method


def solve_divisor(question):
    n, d, r_a, r_b = numbers_in(question)
    return float(Fraction((n - 2) * d - r_a - r_b, n - 2))


def solve_parsimony(question):
    """By trying every base at every ancestor."""
    bases = dict(re.findall(r"(\w) has (\w)", question.prompt))
    tree = parsed(question.pictures[0])
    inner, scores = tree.internal_nodes(), []
    branches = [(node, node.parent_node) for node in tree.nodes() if node.parent_node]
    for ancestors in product(set(bases.values()), repeat=len(inner)):
        has = dict(zip(inner, ancestors, strict=True)) | {
            tip: bases[tip.taxon.label] for tip in tree.leaf_nodes()
        }
        scores.append(sum(has[node] != has[parent] for node, parent in branches))
    return min(scores)


def solve_bootstrap(question):
    replicates, failed, count = numbers_in(question)
    return float(Fraction(count, replicates - failed) * 100)


def solve_objects(question):
    printed = []
    exec(f"{figure('objects').definition}\n{question.code}", {"print": printed.append})
    return printed[0]


def distances_in(question):
    return {frozenset((a, b)): int(d) for a, b, d in re.findall(r"d\((\w), (\w)\) = (\d+)", question.prompt)}


def solve_three_points(question):
    given = distances_in(question)
    paths = [[name in pair for name in "ABC"] for pair in given]
    return round(
        np.linalg.solve(np.array(paths, float), list(given.values()))["ABC".index(question.prompt[-2])], 9
    )


def solve_four_points(question):
    """Try each of the three trees by least squares."""
    given = distances_in(question)
    for partner, c, d in ("BCD", "CBD", "DBC"):
        paths = [[*(name in pair for name in "ABCD"), len(pair & {"A", partner}) == 1] for pair in given]
        _, [misfit], *_ = np.linalg.lstsq(np.array(paths, float), list(given.values()))
        if misfit < 1e-9:
            return f"A with {partner} and {c} with {d}"
    return "No tree fits"


def solve_cutting(question):
    line, [picture] = numbers_in(question)[-1], question.pictures
    joins = linkage(squareform(tree_distances(picture.scene.tree) / 2), "average")
    return len(set(fcluster(joins, line, "distance")))


def solve_absences(question):
    both, first, second, neither = numbers_in(question)
    return jaccard(
        [1] * (both + first) + [0] * (second + neither),
        [1] * both + [0] * first + [1] * second + [0] * neither,
    )


@pytest.mark.parametrize("name", LESSONS)
def test_the_independent_answer_is_right_and_any_other_is_wrong(name):
    for seed in SEEDS:
        question = LESSONS[name].question(seed)
        answer = globals()[f"solve_{name.replace('-', '_')}"](question)
        if isinstance(question, Choice):
            right, others = answer, [choice for choice in question.choices if choice != answer]
            assert all(question.mark(other).remark for other in others)
        else:
            right = f"{answer:.{question.decimals}f}"
            sound = [answer, by_hand_saturation(question)] if name == "saturation" else [answer]
            assert question.mark(f"{sound[-1]:.{question.decimals}f}").result == "right", seed
            margin = 2.1 * 10.0**-question.decimals
            others = [str(min(sound) - margin), str(max(sound) + margin)]
        assert question.mark(right) == Judgement("right"), seed
        assert {question.mark(other).result for other in others} == {"wrong"}, seed


@pytest.mark.parametrize("name", LESSONS)
def test_a_seed_fixes_the_question_and_seeds_vary_it(name):
    ask = LESSONS[name].question

    def shown(question):
        return question.prompt, question.code, *(picture.description for picture in question.pictures)

    assert shown(ask(7)) == shown(ask(7))
    assert len({shown(ask(seed)) for seed in SEEDS}) >= 12
    assert len({ask(seed).answer for seed in SEEDS}) >= 2


@pytest.mark.parametrize(
    "name", ["counting", "clock", "saturation", "averages", "divisor", "parsimony", "bootstrap", "objects"]
)
def test_a_known_mistake_is_wrong_and_is_explained_and_the_working_reaches_the_answer(name):
    for question in map(LESSONS[name].question, SEEDS):
        if isinstance(question, Number):
            for slip in question.slips:
                verdict = question.mark(f"{slip:.{question.decimals + 1}f}")
                assert verdict.result == "wrong"
                assert verdict.remark
            if question.working:
                assert question.mark(question.working.result).result == "right"


@pytest.mark.parametrize(
    ("answer", "decimals", "typed", "outcome"),
    [
        *((10395, 0, typed, "right") for typed in ("10,395", "10 395", "10.395", "3×5×7×9×11")),
        (2027025, 0, "2,027,025", "right"),
        (14, 0, "14.000", "right"),
        (14, 0, "14.2", "wrong"),
        *((-68 / 3, 2, typed, "right") for typed in ("−22,67", "-68/3", "18 - 122/3")),
        (-68 / 3, 2, "-22.7", "rough"),
        *((14, 0, typed, "unreadable") for typed in ("", "many", "1/0", "nan")),
    ],
)
def test_typed_answers(answer, decimals, typed, outcome):
    assert Number(prompt="", why="", answer=answer, decimals=decimals).mark(typed).result == outcome


def test_a_setting_out_of_range_is_refused_by_name():
    with pytest.raises(InputError, match=r"rate cannot be “9”.* from 1 to 5"):
        LESSONS["clock"].settings({"rate": "9"})


def test_every_turn_gives_another_order_of_the_same_clades():
    figures = [figure("reading", turned=turned) for turned in LESSONS["reading"].knobs[0].values]
    assert len({tuple(each.order) for each in figures}) == figures[0].drawings
    assert all(clades_of(each.picture) == clades_of(figures[0].picture) for each in figures)
    assert {"Human", "Chimpanzee"} in clades_of(figures[0].picture)


def test_every_root_gives_another_history_with_the_same_distances():
    figures = [figure("rooting", branch=branch) for branch in LESSONS["rooting"].knobs[0].values]
    assert [each.branch for each in figures] == list(figures[0].places)
    assert len({frozenset(clades_of(each.rooted)) for each in figures}) == 7
    for each in figures:
        assert np.allclose(tree_distances(each.rooted.scene.tree), tree_distances(each.unrooted.scene.tree))
    assert (figure("rooting").first_split[0], figure("rooting").our_sisters) == ("Gibbon", "Chimpanzee")


@pytest.mark.parametrize(("taxa", "count"), [(3, 1), (4, 3), (5, 15)])
def test_the_gallery_holds_each_tree_once(taxa, count):
    pictures = figure("counting", taxa=taxa).pictures
    assert len(pictures) == len(set(map(splits_of, pictures))) == count


def test_twenty_taxa():
    twenty = figure("counting", taxa=20)
    assert twenty.unrooted == math.prod(map(int, twenty.product.split("×"))) == 221_643_095_476_699_771_875
    assert twenty.wait == "about 7,000,000 years"


def test_a_fast_lineage_spoils_first_the_lengths_and_then_the_groups_of_upgma_alone():
    figures = [figure("clock", rate=rate) for rate in range(1, 6)]
    assert [each.is_exact("upgma") for each in figures] == [True, False, False, False, False]
    assert [each.has_true_groups("upgma") for each in figures] == [True, True, False, False, False]
    assert all(each.is_exact("nj") and each.has_true_groups("nj") for each in figures)


def test_each_change_strikes_one_site():
    for changes in range(1, 101):
        before, now = figure("saturation", changes=changes - 1), figure("saturation", changes=changes)
        assert sum(old.after != new.after for old, new in zip(before.sites, now.sites, strict=True)) == 1
        assert sum(site.changes for site in now.sites) == changes
        assert (now.correction is None) == (now.differences >= 30)


def test_the_limit_runs_across_the_whole_plot():
    drawing = lay_out_plot(figure("saturation").plot)
    assert {point.real for point in drawing.curves[-1]} == {drawing.origin.real, drawing.corner.real}


@pytest.mark.parametrize(("method", "theirs"), [("upgma", "average"), ("wpgma", "weighted")])
def test_the_averages_are_those_of_scipy_and_of_the_trees_beside_them(method, theirs):
    for size in range(1, 7):
        shown = figure("averages", size=size)
        last = linkage(squareform(shown.distances), theirs)[-1, 2]
        assert shown.join.value(method) == pytest.approx(last)
        assert tree_distances(shown.picture(method).scene.tree)[0, -1] == pytest.approx(last)


def test_only_n_less_2_moves_all_values_together():
    for divisor in range(1, 7):
        short, long = (figure("divisor", divisor=divisor, length=length) for length in (1, 16))
        shifts = {round(long.scores[pair] - short.scores[pair], 9) for pair in combinations(range(5), 2)}
        assert (len(shifts) == 1) == (divisor == 3) == (short.shifts[0] == short.shifts[1])
    assert figure("divisor").picked == [(0, 2)]
    assert not figure("divisor").are_neighbors((0, 2))
    assert all(figure("divisor", divisor=3, length=length).picked == [(1, 4)] for length in range(1, 17))


@pytest.mark.parametrize("node", LESSONS["objects"].knobs[0].values)
def test_the_python_session_runs_as_shown(node):
    shown, names = figure("objects", node=node), {}
    exec(f"{shown.definition}\n{shown.construction}", names)
    session = doctest.DocTestParser().get_doctest(shown.session, names, "session", None, 0)
    failed, attempted = doctest.DocTestRunner().run(session, clear_globs=False)
    assert (failed, attempted > 3) == (0, True)
    assert session.globs["node"].tips() == shown.tree.taxa_below(node)


def test_each_term_is_found_once_and_names_a_real_lesson():
    for entry in GLOSSARY:
        sentence = f"A {entry.word.upper()}, another {entry.word}."
        pieces = list(glossed(sentence))
        assert [found for _, found in pieces if found] == [entry]
        assert "".join(text for text, _ in pieces) == sentence
        assert entry.lesson in {"", *LESSONS}


def test_changes_in_one_taxon_mislead_similarity_and_not_parsimony():
    before, after = figure("parsimony"), figure("parsimony", own=4)
    assert (before.scores, before.most_alike) == ({"X": 7, "Y": 8, "Z": 10}, ["X"])
    assert (after.scores, after.most_alike) == ({"X": 11, "Y": 12, "Z": 14}, ["Y"])


def test_more_sites_raise_the_support_and_more_replicates_do_not():
    few, steadier, more = (
        int(figure("bootstrap", tens=tens, replicates=count).label)
        for tens, count in ((1, 200), (1, 500), (20, 200))
    )
    assert abs(few - steadier) < 6
    assert more > 95 > 75 > few
