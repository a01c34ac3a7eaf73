"""The values that each worked example is known to give."""

from pathlib import Path

import numpy as np
import pytest

from cladewalk import build_trace, read
from cladewalk.core.clustering.tie_search import search_ties
from cladewalk.core.distances.conditions import worst_quartet, worst_triangle, worst_triple
from cladewalk.core.distances.undefined import UndefinedDistanceError
from cladewalk.core.numbers import Rounding
from cladewalk.core.trees.fit import fit
from cladewalk.core.trees.splits import splits
from cladewalk.core.trees.topologies import rank_topologies

AMPHIBIANS = "salamander frog"


def example(name):
    [path] = (
        p for p in (Path(__file__).parents[2] / "worked_examples").glob(f"{name}.*") if p.suffix != ".toml"
    )
    return read(path)


def data(name, model=None):
    dataset = example(name)
    return dataset.distances(model), dataset.taxa


def label(trace, node):
    return " ".join(trace.tree.taxa_below(node))


def joins(trace):
    return [label(trace, round_.node) for round_ in trace.rounds]


def entries(trace, number):
    """From the cluster made in that round to each other one."""
    round_ = trace.rounds[number - 1]
    return {label(trace, node): value for node, value in zip(round_.others, round_.averaged, strict=True)}


def tied(trace, number):
    round_ = trace.rounds[number - 1]
    return [tuple(label(trace, node) for node in pair) for pair in (round_.joined, *round_.ties)]


def heights(trace):
    return [round_.height for round_ in trace.rounds]


def sum_of_squares(trace):
    return fit(trace.tree, trace.distances).sum_of_squares


def close(expected, decimals=10):
    return pytest.approx(expected, abs=0.5 * 10**-decimals)


@pytest.mark.parametrize(
    ("method", "to_ad", "to_f", "last"), [("wpgma", 0.7375, 0.475, 0.60625), ("upgma", 0.7, 0.5, 19 / 30)]
)
def test_six_taxa(method, to_ad, to_f, last):
    trace = build_trace(*data("six-taxa"), method)
    assert tied(trace, 1) == [("A", "D"), ("B", "E"), ("C", "E")]
    assert heights(trace)[0] == close(0.1)
    assert joins(trace)[:4] == ["A D", "B E", "B E C", "A D F"]
    assert trace.rounds[2].branch_lengths == close((0.075, 0.175))
    assert trace.rounds[3].branch_lengths == close((0.125, 0.225))
    assert entries(trace, 3) == close({"A D": to_ad, "F": to_f})
    assert entries(trace, 4) == close({"B E C": last})
    assert len(search_ties(*data("six-taxa"), method).outcomes) == 2


def test_six_taxa_root_and_fit():
    assert build_trace(*data("six-taxa"), "wpgma").rounds[-1].branch_lengths == close((0.078125, 0.128125))
    trace = build_trace(*data("six-taxa"))
    assert sum_of_squares(trace) == close(0.25)
    assert fit(trace.tree, trace.distances).cophenetic_correlation == close(0.7796, 4)


def test_vertebrates():
    trace = build_trace(*data("vertebrates"), "within")
    assert joins(trace)[:2] == [AMPHIBIANS, "gecko snake"]
    assert [100 * (1 - 2 * height) for height in heights(trace)[:3]] == close([100, 92.3, 84.6], 1)
    assert 100 * (1 - entries(trace, 1)["perch"]) == close(74.4, 1)
    assert len(tied(trace, 3)) == 9
    assert {(AMPHIBIANS, "turtle"), (AMPHIBIANS, "human")} < set(tied(trace, 3))


@pytest.mark.parametrize(("method", "count"), [("within", 10), ("upgma", 7)])
def test_vertebrates_ties(method, count):
    found = search_ties(*data("vertebrates"), method)
    assert (len(found.outcomes), found.complete) == (count, True)


def test_vertebrates_printed():
    distances, taxa = data("vertebrates-printed")
    trace = build_trace(distances, taxa, "within", paper=Rounding(0, 100))
    shown = [100 * (1 - entries(trace, 1)[taxon]) for taxon in ("perch", "gecko", "snake")]
    assert [*shown, 100 * (1 - entries(trace, 2)[AMPHIBIANS])] == close([75, 69, 64, 65])
    for taxon in ("turtle", "human"):
        choices = {3: (taxa.index("salamander"), taxa.index(taxon))}
        chosen = build_trace(distances, taxa, "within", paper=Rounding(0, 100), choices=choices)
        assert joins(chosen)[2] == f"{AMPHIBIANS} {taxon}"
        assert 100 * (1 - 2 * heights(chosen)[2]) == close(85)
    assert [100 * (1 - entries(trace, number)["coelacanth"]) for number in (1, 2)] == close([85, 79])
    assert search_ties(distances, taxa, "within", paper=Rounding(0, 100)).complete


def test_the_slips_in_the_printed_vertebrates():
    printed, right = example("vertebrates-printed"), (100 * example("vertebrates").similarities()).round()
    slips = sorted(
        (printed.values[i, j], right[i, j]) for i, j in np.argwhere(np.triu(printed.values != right, 1))
    )
    assert slips == [(46, 54), (46, 54), (54, 62), (54, 62), (76, 77), (76, 77)]


def test_four_apes():
    assert build_trace(*data("four-apes")).tree.lengths[:-1] == close([1 / 6] * 6)
    with pytest.raises(UndefinedDistanceError, match="for chimp–gorilla:"):
        data("four-apes", "jc69")


@pytest.mark.parametrize(
    ("name", "count", "best"),
    [
        ("four-apes", 3, close(0.027778, 6)),
        ("bacteria-5s", 15, close(15)),
        ("carnivores", 10_395, close(98.8333, 4)),
    ],
)
def test_the_best_topology(name, count, best):
    ranking = rank_topologies(*data(name))
    assert (ranking.count, ranking.at(0).sum_of_squares) == (count, best)


@pytest.mark.parametrize(
    ("name", "newick"),
    [("broken-clock", "((1:0.1,3:0.4):0.1,2:0.1,4:0.4);"), ("negative-branch", "((A:-1,B:3):3,C:1,D:1);")],
)
def test_neighbor_joining_trees(name, newick):
    assert build_trace(*data(name), "nj").newick() == newick


def test_broken_clock():
    distances, taxa = data("broken-clock")
    assert joins(build_trace(distances, taxa))[0] == "1 2"
    assert worst_triple(distances).gap == close(0.3)
    assert worst_quartet(distances) is None


def test_negative_branch_breaks_a_triangle_but_no_quartet():
    distances, _ = data("negative-branch")
    assert [distances[pair] for pair in worst_triangle(distances).pairs] == [7, 3, 2]
    assert worst_quartet(distances) is None


@pytest.mark.parametrize("name", ["broken-clock", "half-sum-trap", "saitou-nei"])
def test_exact_fits(name):
    assert sum_of_squares(build_trace(*data(name), "nj")) == 0


def test_half_sum_trap():
    trace = build_trace(*data("half-sum-trap"), "nj")
    assert (joins(trace)[0], trace.rounds[0].branch_lengths) == ("B E", close((1, 3)))
    assert joins(build_trace(*data("half-sum-trap"), "nj-half-sum"))[0] == "A C"
    assert {"A", "C"} not in splits(trace.tree).values()


@pytest.mark.parametrize(("method", "last"), [("upgma", 16.5), ("wpgma", 17.5)])
def test_bacteria(method, last):
    assert heights(build_trace(*data("bacteria-5s"), method)) == [8.5, 11, 14, last]


def test_saitou_nei():
    trace = build_trace(*data("saitou-nei"), "nj")
    assert joins(trace)[:2] == ["1 2", "5 6"]
    assert [*trace.rounds[0].branch_lengths, *trace.rounds[1].branch_lengths] == close([5, 2, 1, 4])


def test_carnivores():
    assert heights(build_trace(*data("carnivores"))) == close(
        [12, 13, 18.75, 19.75, 22.9, 44.9167, 72.1429], 4
    )
    trace = build_trace(*data("carnivores"), "nj")
    assert (joins(trace)[0], trace.rounds[0].branch_lengths) == ("cat monkey", close((47.0833, 100.9167), 4))
    assert sum_of_squares(trace) == close(101.939, 3)


def test_hominoids():
    alignment = example("hominoid-mtdna")
    human, chimpanzee, gibbon = map(alignment.taxa.index, ("Human", "Chimpanzee", "Gibbon"))
    assert [count[human, chimpanzee] for count in alignment.counts()] == [896, 78, 73, 5]
    distances = [alignment.distances(model)[human, chimpanzee] for model in ("p", "jc69", "k2p", "gtr")]
    assert distances == close([0.087054, 0.092534, 0.095084, 0.096242], 6)
    assert alignment.distances("gtr")[human, gibbon] == close(0.214520, 6)
    assert joins(build_trace(*data("hominoid-mtdna", "k2p"), "nj"))[0] == "Orangutan Gibbon"
