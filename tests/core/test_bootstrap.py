"""The batched bootstrap against the walkthrough’s own steps, and against ape."""

import numpy as np
import pytest

from cladewalk import bootstrap, build_trace
from cladewalk.core.bootstrap.distances import replicate_distances
from cladewalk.core.bootstrap.draws import draw, resampled
from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.distances.models import GAPS, MODELS
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.trees.splits import groups
from cladewalk.examples import examples
from tests.core.samples import names, parsed, random_traits, related_sequences, support_cases


def check_each_replicate(data, method, model=None, gaps="pairwise", count=25):
    """Gives the number that failed."""
    result = bootstrap(data, method, model=model, gaps=gaps, replicates=count, seed=7)
    for number in range(1, count + 1):
        (sites,), (tie_seed,) = draw(7, range(number, number + 1), data.codes.shape[1])
        distances = resampled(data, sites).distances_or_nan(model, gaps)
        assert result.replicates.has_tree[number - 1] == np.isfinite(distances).all()
        if result.replicates.has_tree[number - 1]:
            tree = build_trace(distances, data.taxa, method, seed=tie_seed).tree
            assert set(result.replicates.groups_in(number - 1)) == set(groups(tree).values())
    return result.failed


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("taxa", "sites"), [(2, 30), (3, 30), (4, 30), (9, 15), (12, 300)])
def test_each_replicate_has_the_tree_of_its_walkthrough_ties_and_all(method, taxa, sites):
    rng = np.random.default_rng(taxa)
    check_each_replicate(related_sequences(rng, taxa, sites, 0.1), method, "p")
    check_each_replicate(random_traits(rng, taxa, sites), method, count=8)


@pytest.mark.parametrize(
    ("model", "gaps"),
    [
        (name, gaps)
        for name, model in MODELS.items()
        for gaps in GAPS
        if gaps != "state" or not model.corrects
    ],
)
def test_each_replicate_has_the_distances_of_its_walkthrough(model, gaps):
    rng = np.random.default_rng(1)
    datasets = [
        related_sequences(rng, 8, 120, 0.15, 0.03),
        related_sequences(rng, 8, 120, 0.15, 0.03, "ACDEFGHIKLMNPQRSTVWY"),
        random_traits(rng, 8, 30, ["0", "1"] * 3 + ["?", "-"] * (gaps != "complete")),
    ]
    draws = draw(7, range(1, 11), 120), draw(7, range(1, 11), 30)
    for data, drawn in zip(datasets, (draws[0], *draws), strict=True):
        if model in data.models:
            ours = replicate_distances(data, drawn.weights, model, gaps)
            for row, sites in zip(ours, drawn.sites, strict=True):
                theirs = resampled(data, sites).distances_or_nan(model, gaps)
                np.testing.assert_allclose(row, theirs[np.triu_indices(8, 1)], rtol=1e-13)
            check_each_replicate(data, "nj", model, gaps, count=10)


def test_batches_and_masks_of_more_than_64_taxa(monkeypatch):
    monkeypatch.setattr("cladewalk.core.bootstrap.run._BATCH_CELLS", 2**13)
    check_each_replicate(related_sequences(np.random.default_rng(2), 70, 600, 0.05, 0.01), "nj", count=12)


def test_a_replicate_with_an_undefined_distance_is_left_out_of_the_shares():
    data = Alignment("ABCD", ["AAAAAAAAAA", "AAAAAAAAAC", "CCCCCAAAAG", "CCCCCAAAGG"])
    assert 0 < check_each_replicate(data, "nj", count=60) < 60
    result = bootstrap(data, "nj", replicates=60, seed=7)
    assert result.groups == [(["A", "B"], 60 - result.failed)]
    assert result.consensus == "((A,B)100,C,D);"


def test_identical_sequences_get_no_support_for_any_pair():
    data = Alignment("ABCD", ["ACGTACGTAC"] * 3 + ["TTGTACCAAC"])
    counts = {"".join(taxa): count for taxa, count in bootstrap(data, model="p", replicates=900).groups}
    assert [counts[pair] for pair in ("AB", "AC", "BC")] == pytest.approx([300] * 3, abs=50)


def test_hominoids():
    result = bootstrap(examples()["hominoid-mtdna"].dataset, "nj", model="k2p", replicates=10_000, seed=1)
    (apes, sure), (pair, count), *_ = result.groups
    assert (apes, pair) == (["Orangutan", "Gibbon"], ["Human", "Chimpanzee"])
    assert (sure / 100, count / 100) == pytest.approx((100, 72), abs=2)
    labels = {node.label for node in parsed(result.newick).internal_nodes()}
    assert labels == {"100", str(round(count / 100)), None}


@pytest.mark.parametrize("case", support_cases("bootstrap"))
def test_support_agrees_with_ape(case):
    data, model = Alignment(case["taxa"], case["sequences"]), {"JC69": "jc69", "K80": "k2p"}[case["model"]]
    tally = bootstrap(data, case["method"], model=model, replicates=4000).tally
    for node in parsed(case["tree"]).internal_nodes(exclude_seed_node=True):
        clade = frozenset(leaf.taxon.label for leaf in node.leaf_iter())
        sides = [clade] if tally.rooted else [clade, frozenset(data.taxa) - clade]
        assert sum(map(tally.percent, sides)) == pytest.approx(int(node.label) / 100, abs=3)


def test_a_seed_gives_these_replicates_in_every_release():
    sites, tie_seeds = draw(2027, range(999, 1001), 895)
    assert (sites[:, :4].tolist(), tie_seeds) == (
        [[280, 33, 122, 155], [547, 354, 266, 21]],
        [736302367, 400162083],
    )


def test_more_replicates_begin_with_the_same_ones():
    data = related_sequences(np.random.default_rng(3), 7, 50)
    few, many = (bootstrap(data, model="p", replicates=count, seed=3) for count in (10, 100))
    assert all(many.replicates.groups_in(place) == few.replicates.groups_in(place) for place in range(10))
    group = few.tally.ranked[-1]
    assert many.replicates.running_support(group)[[9, 99]].tolist() == [
        each.tally.percent(group) for each in (few, many)
    ]


def test_every_site_is_as_likely_as_any_other():
    weights = draw(0, range(1, 4001), 10).weights
    assert (weights.sum(axis=1) == 10).all()
    assert weights.mean(axis=0) == pytest.approx(np.ones(10), abs=0.06)
    assert (weights == 0).mean() == pytest.approx(0.9**10, abs=0.01)


def test_refusals_name_their_cause():
    with pytest.raises(TooLargeError, match="up to 15 replicates on data of this size, and 100 were"):
        bootstrap(Alignment(names(500), ["ACGT"] * 500), replicates=100)
    with pytest.raises(InputError, match="aligned sequences or a table of traits"):
        bootstrap(examples()["six-taxa"].dataset)
    with pytest.raises(InputError, match="at least one replicate"):
        bootstrap(examples()["hominoid-mtdna"].dataset, replicates=0)
