"""The pages that judge a tree, without JavaScript, and their API."""

import html
import re
from urllib.parse import urljoin
from xml.etree import ElementTree

import numpy as np
import pytest

from cladewalk.core.clustering.methods import METHODS
from cladewalk.examples import examples
from cladewalk.formats.plain_text import as_text
from cladewalk.generator import generate
from cladewalk.paths import ROOT
from tests.core.samples import branch_lengths, names, random_matrix
from tests.web.pages import FOUR_TAXA, folder_for, headline, link

PAGES = ("fit", "compare", "ties", "topologies", "tree")


def table(distances, taxa=None):
    taxa = taxa or names(len(distances))
    rows = ([name, *(f"{value:.4g}" for value in row)] for name, row in zip(taxa, distances, strict=True))
    return "\n".join(map("\t".join, [["", *taxa], *rows]))


def equal(count):
    return table(2 - 2 * np.eye(count))


def data(name):
    return (ROOT / "worked_examples" / f"{name}.tsv").read_bytes()


def newick(response):
    return html.unescape(
        re.search(r'id="newick".*?>(.*?)</code>', response.text, re.S)[1].replace("<wbr>", "")
    )


def test_only_the_result_step_leads_to_the_pages_and_they_keep_its_options(client):
    result = client.get("/examples/six-taxa/result?method=upgma&ties=1.2.4")
    for name in PAGES:
        page = client.get(link(result, f'href="{name}?'))
        assert link(page, "Result") == result.request.url
    assert "any good" not in client.get("/examples/six-taxa/round-1-pick").text


@pytest.mark.parametrize("name", examples())
def test_every_example_has_every_page(client, name):
    for query in ("", "?method=nj&paper="):
        assert {client.get(f"/examples/{name}/{page}{query}").status_code for page in PAGES} == {200}


@pytest.mark.parametrize("distances", [[[0, 6], [6, 0]], [[0, 2, 6], [2, 0, 2], [6, 2, 0]], np.zeros((4, 4))])
def test_the_smallest_data_has_every_page_and_no_dead_link(client, distances):
    folder = folder_for(client, table(distances), kind="distance")
    for method in METHODS:
        for name in PAGES:
            page = client.get(f"{folder}/{name}?method={method}")
            assert page.status_code == 200
            if method == "nj":
                for href in set(re.findall(r'<a [^>]*href="((?:\?|round)[^"]*)"', page.text)):
                    reached = client.get(address := urljoin(page.request.url, html.unescape(href)))
                    if reached.location:  # a method with no tree leads to the step that says why
                        reached = client.get(urljoin(address, reached.location))
                    assert reached.status_code == 200


def test_names_stay_text(client):
    taxa = ["<i>a</i>", '"b" & co', "c'", "</svg>"]
    folder = folder_for(client, table(random_matrix(np.random.default_rng(1), 4), taxa))
    for name in PAGES:
        text = client.get(f"{folder}/{name}?method=nj&root=0").text
        assert "<i>a" not in text
        assert "&lt;i&gt;a" in text


def test_pages_of_500_taxa_stay_small(client):
    taxa = [f"Specimen number {number}" for number in range(500)]
    folder = folder_for(client, table(random_matrix(np.random.default_rng(0), 500), taxa))
    for address in (*(f"{name}?method=nj" for name in PAGES), "tree?method=nj&root=midpoint&rotate=0.1"):
        page = client.get(f"{folder}/{address}")
        assert page.status_code == 200
        assert len(page.data) < 300_000, address


@pytest.mark.parametrize(
    ("address", "count"),
    [("six-taxa/ties?seed=3", 2), ("vertebrates/ties", 10), ("vertebrates/ties?method=upgma", 7)],
)
def test_each_tied_tree_opens_a_walkthrough_of_its_own(client, address, count):
    page = client.get(f"/examples/{address}")
    results = [client.get(link(page, f"<b>Tree {number}</b>")) for number in range(1, count + 1)]
    assert len({frozenset(branch_lengths(newick(result), rooted=True)) for result in results}) == count
    assert page.text.count('class="tree thumbnail"') == count
    assert page.text.count("in your walkthrough") == 1


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("six-taxa/compare", "comes from a tie"),
        ("broken-clock/compare", "do not fit a clock. That is why the trees differ"),
        ("half-sum-trap/compare?method=nj&with=nj-half-sum", "own arithmetic"),
    ],
)
def test_compare_names_the_cause_of_a_difference(client, address, cause):
    assert cause in client.get(f"/examples/{address}").text


@pytest.mark.parametrize("choice", ["ties=1.2.4", "seed=0"])
@pytest.mark.parametrize("other", ["upgma", "nj"])
def test_a_tie_chosen_for_one_method_leaves_the_other_tree_alone(client, choice, other):
    def trees(query):
        page = client.get(f"/examples/six-taxa/compare?with={other}&{query}")
        fits = [link(page, f" of {METHODS[method].title}<") for method in ("wpgma", other)]
        return [client.get(fit.replace("/fit?", "/tree.nwk?")).text for fit in fits]

    (first, second), (first_after, second_after) = trees(""), trees(choice)
    assert first_after != first
    assert second_after == second


def test_compare_speaks_of_rounding_only_where_it_was_on(client):
    assert "is off here" in client.get("/examples/vertebrates-printed/compare").text
    assert "is off here" not in client.get("/examples/six-taxa/compare?method=nj&view=similarity").text


def test_every_tied_tree_can_be_reached(client):
    address, seen = f"{folder_for(client, equal(5))}/ties", []
    while address:
        page = client.get(address)
        seen += map(int, re.findall(r"<b>Tree (\d+)</b>", page.text))
        address = link(page, "More trees")
    assert seen == list(range(1, 106))


def test_a_search_that_stops_early_says_so(client):
    page = client.get(f"{folder_for(client, equal(500))}/ties")
    assert "at least" in headline(page)
    assert "stopped early" in page.text
    assert client.post("/api/ties", data=equal(500)).json["complete"] is False


def test_many_taxa_get_the_number_of_trees(client):
    assert "2,027,025 possible trees" in headline(client.get("/examples/vertebrates/topologies"))
    answer = client.post("/api/topologies", data=equal(20)).json
    assert answer == {"count": 221_643_095_476_699_771_875, "best": None}


def test_the_ties_api(client):
    answer = client.post("/api/ties", data=table([[0, 2, 6], [2, 0, 2], [6, 2, 0]], "ABC")).json
    assert answer == {"trees": ["((A:1,B:1):1,C:2);", "(A:2,(B:1,C:1):1);"], "complete": True}
    assert len(client.post("/api/ties?method=within", data=data("vertebrates")).json["trees"]) == 10


@pytest.mark.parametrize(
    ("name", "count", "best"),
    [("four-apes", 3, 0.027778), ("bacteria-5s", 15, 15), ("carnivores", 10_395, 98.8333)],
)
def test_the_topologies_api(client, name, count, best):
    answer = client.post("/api/topologies", data=data(name)).json
    assert (answer["count"], answer["best"]["sum_of_squares"]) == (count, pytest.approx(best, rel=1e-5))


@pytest.mark.parametrize("name", ["ties", "topologies"])
def test_the_api_refuses_bad_input_in_json(client, name):
    response = client.post(f"/api/{name}?method=best", data=FOUR_TAXA)
    assert response.status_code == 400
    assert "method" in response.json["error"]["message"]


@pytest.mark.parametrize(("page", "choice"), [("tree", "rotate=0.1"), ("fit", "cell=residual.0.1")])
def test_drawing_the_tree_another_way_keeps_what_was_chosen(client, page, choice):
    shown = client.get(f"/examples/bacteria-5s/{page}?method=nj&tree=rectangular&{choice}")
    assert link(shown, "Draw it unrooted").endswith(f"{page}?method=nj&tree=unrooted&{choice}")


def test_the_downloads_follow_the_tree(client):
    page = client.get("/examples/broken-clock/tree?method=nj")
    page = client.get(link(page, "Branch to 4"))
    assert page.request.url.endswith("root=3")
    assert newick(page) == "(4:0.2,((1:0.1,3:0.4):0.1,2:0.1):0.2);"
    page = client.get(link(page, 'Rotate 1 + 3"'))
    assert page.request.url.endswith("root=3&rotate=0.2")
    assert client.get(link(page, "tree.nwk")).text == "(4:0.2,((3:0.4,1:0.1):0.1,2:0.1):0.2);\n"
    tips = re.findall(r' y="([\d.]+)"[^>]*>([1-4])</text>', client.get(link(page, "tree.svg")).text)
    assert [name for _, name in sorted(tips, key=lambda tip: float(tip[0]))] == ["4", "3", "1", "2"]


def test_a_tree_in_similarities_is_handled_in_similarities(client):
    result, page = (client.get(f"/examples/vertebrates-printed/{name}") for name in ("result", "tree"))
    turned = newick(client.get(link(page, "Rotate salamander + frog")))
    assert turned != newick(result)
    assert branch_lengths(turned, rooted=True) == branch_lengths(newick(result), rooted=True)


def test_a_root_that_cannot_be_is_explained_beside_the_tree(client):
    page = client.get("/examples/broken-clock/tree?method=nj&outgroup=0-1")
    assert page.status_code == 400
    assert "No branch parts 1, 2" in page.text
    assert link(page, "Branch to 4")


def test_a_tree_that_cannot_be_spread_out_is_rectangular_and_offers_the_other_view(client):
    folder = folder_for(client, table(random_matrix(np.random.default_rng(1), 20)))
    rectangular = client.get(f"{folder}/tree?method=nj")
    assert "No root:" in rectangular.text
    spread = client.get(link(rectangular, "Draw it unrooted"))
    assert "No root:" not in spread.text
    assert "Labels that have no room are left out" in spread.text
    assert "No root:" in client.get(link(spread, "Draw it rectangular")).text


def test_a_download_has_every_length_and_node_number_of_the_result(client):
    figure = ElementTree.fromstring(client.get("/examples/carnivores/tree.svg?method=nj").text)
    assert [
        len(figure.findall(f".//{{*}}g[@class='{kind}']/{{*}}text")) for kind in ("lengths", "names")
    ] == [13, 6]


@pytest.mark.parametrize(
    "data", [as_text(generate(5, "noisy", 1)), "".join(f">{name}\nACGT\n" for name in "ABCDE")]
)
def test_every_tree_can_be_reached_once_and_in_order(client, data):
    page, trees, sums = client.get(f"{folder_for(client, data)}/topologies"), [], []
    worst = client.get(link(page, "The worst")).text
    while True:
        trees += re.findall('An unrooted tree with the groups ([^"<]*)', page.text)
        sums += map(float, re.findall(r"<small>sum of squares \D*([\d.]+)", page.text)[1:])
        if not (more := link(page, "More trees")):
            break
        page = client.get(more)
    assert (len(trees), len(set(trees)), sums) == (14, 14, sorted(sums))
    assert page.text == worst
    assert client.get(link(page, "Better trees")).status_code == 200
