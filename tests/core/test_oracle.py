"""Against R's ape and phangorn."""

import json
from pathlib import Path

import numpy as np
import pytest

from cladewalk.core.clustering.build import build_trace
from cladewalk.core.data.alignment import Alignment
from tests.core.samples import branch_lengths


def cases(file):
    text = (Path(__file__).parents[1] / "oracle" / file).read_text(encoding="utf-8")
    return [pytest.param(case, id=case["name"]) for case in json.loads(text)["cases"]]


@pytest.mark.parametrize("method", ["upgma", "wpgma", "nj"])
@pytest.mark.parametrize("case", cases("trees.json"))
def test_tree(case, method):
    ours, rooted = build_trace(case["matrix"], case["taxa"], method).newick(), method != "nj"
    assert branch_lengths(ours, rooted) == pytest.approx(branch_lengths(case[method], rooted), rel=1e-9)


@pytest.mark.parametrize("gaps", ["pairwise", "complete"])
@pytest.mark.parametrize(
    ("model", "name_in_ape"), [("p", "raw"), ("jc69", "JC69"), ("k2p", "K80"), ("tn93", "TN93")]
)
@pytest.mark.parametrize("case", cases("distances.json"))
def test_distances(case, model, name_in_ape, gaps):
    ours = Alignment(case["taxa"], case["sequences"]).distances_or_nan(model, gaps)
    np.testing.assert_allclose(ours, np.array(case[gaps][name_in_ape], float), rtol=1e-12)
