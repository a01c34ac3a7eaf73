"""The pages, downloads, API and command line of the methods that handouts add."""

import html
import json
import re
from urllib.parse import urlencode

import pytest
from click.testing import CliRunner

from cladewalk.cli import main
from cladewalk.examples import FOLDER
from tests.web.pages import folder_for, headline, link

LIMBS = "/examples/limb-by-limb"
GIVEN = {"method": "given", "newick": "((a,c),(B,D));"}
BEHIND = (
    "fit",
    "compare",
    "ties",
    "topologies",
    "tree",
    "all",
    "tree.nwk",
    "edges.csv",
    "trace.json",
    "tree.svg",
    "edit",
)


@pytest.mark.parametrize(
    ("example", "options"),
    [
        ("limb-by-limb", {}),
        ("limb-by-limb", {"analysis": "conditions"}),
        ("limb-by-limb", GIVEN),
        ("limb-by-limb", GIVEN | {"newick": "(A:1,B:2,C:3,D:4);"}),
        ("three-points", {}),
        ("dendrogram", {}),
        ("island-birds", {}),
        ("tree-to-matrix", {}),
        ("tree-to-matrix", {"method": "nj"}),
        ("cytochrome-c", {}),
        ("cytochrome-c", {"gaps": "state"}),
        ("hominoid-mtdna", {"model": "tn93"}),
    ],
)
def test_every_page_opens(client, example, options):
    address = f"/examples/{example}/data?{urlencode(options)}"
    while address:
        page = client.get(address)
        assert page.status_code == 200, address
        if cell := link(page, "&amp;cell="):
            assert client.get(cell).status_code == 200, cell
        address = link(page, 'rel="next"')
    assert page.request.path.endswith("/result")
    skipped = {"tree.svg"} if "analysis" in options else set()
    for name in {
        *BEHIND,
        "worksheet",
        "worksheet-key",
        *([] if "newick" in options else ["practice"]),
    } - skipped:
        assert client.get(f"/examples/{example}/{name}", query_string=options).status_code == 200, name


@pytest.mark.parametrize("name", ["tree.nwk", "edges.csv", "trace.json", "practice", "worksheet"])
def test_nothing_gives_an_additive_tree_that_does_not_fit(client, name):
    page = client.get(f"/examples/four-apes/{name}?method=additive")
    assert (page.status_code, "No tree fits" in page.text) == (400, True)


@pytest.mark.parametrize("page", ["fit?method=additive", "tree?method=additive", "compare?with=additive"])
def test_with_no_tree_to_judge_the_result_step_says_why(client, page):
    assert client.get(f"/examples/four-apes/{page}").location == "result?method=additive"


def test_the_quartet_that_fails_leads_to_neighbor_joining(client):
    page = client.get("/examples/four-apes/result?method=additive")
    assert headline(page).startswith("No tree fits: human, chimp, gorilla and orang")
    assert "tree.nwk" not in page.text
    assert "method=nj" in link(page, "Switch to neighbor-joining")


def test_the_fit_leads_to_the_conditions_worked(client):
    worked = client.get(link(client.get(f"{LIMBS}/fit"), "Check every quartet"))
    assert headline(worked) == "Every quartet passes the four-point condition"


def test_the_key_to_the_conditions_has_the_rows_and_no_tree(client):
    key = client.get("/examples/clock-or-tree/worksheet-key").text
    assert ("✗ fails" in key, "The finished tree" in key) == (True, False)


def test_a_tree_of_ones_own_is_asked_for_and_a_bad_one_is_kept(client):
    assert 'name="newick"' in client.get(f"{LIMBS}/result?method=given").text
    page = html.unescape(client.get(f"{LIMBS}/result", query_string=GIVEN | {"newick": "((A,B),(C,D);"}).text)
    assert "This bracket is never closed" in page
    assert re.search(r"<textarea[^>]*>\s*\(\(A,B\),\(C,D\);</textarea>", page)


def test_a_tree_of_ones_own_is_fitted_compared_and_rooted(client):
    right = GIVEN | {"newick": "((A,B),(C,D));"}
    assert client.get(f"{LIMBS}/tree.nwk", query_string=right).text == "((A:11,B:2):2,(C:6,D:7):2);\n"
    assert "all 6 distances exactly" in headline(client.get(f"{LIMBS}/fit", query_string=right))
    assert (
        "Robinson–Foulds distance: 2"
        in client.get(f"{LIMBS}/compare", query_string=GIVEN | {"with": "nj"}).text
    )
    rooted = client.get(f"{LIMBS}/tree.nwk", query_string=right | {"outgroup": "0"})
    assert rooted.text == "(A:5.5,(B:2,(C:6,D:7):4):5.5);\n"


def test_our_own_export_is_drawn_rooted_and_turned_into_its_matrix(client):
    folder = folder_for(client, client.get(f"{LIMBS}/tree.nwk").text)
    first = client.get(f"{folder}/data")
    assert headline(first) == "An unrooted tree of four taxa"
    assert "any of these 5 branches" in headline(client.get(link(first, "Root or rotate it")))
    assert headline(client.get(f"{folder}/distances?cell=d.0.3")) == "The path from A to D is 22 long"
    assert "A,0,13,21,22" in client.get(f"{folder}/matrix.csv?step=distances").text
    assert "(A:11,B:2,(C:6,D:7):4);" in client.get(f"{folder}/edit").text


@pytest.mark.parametrize(
    ("query", "shape", "words"),
    [
        ("method=additive&shape=noisy", "additive", "Additive phylogeny"),
        ("method=given&shape=noisy", "tree", "Branches"),
        ("method=upgma&shape=presences", "presences", "Jaccard"),
    ],
)
def test_a_fresh_problem_suits_what_was_chosen(client, query, shape, words):
    page = client.get(f"/practice/new?{query}&seed=1", follow_redirects=True)
    assert (page.request.path, words in page.text) == (f"/practice/{shape}/5/1", True)
    for path in "/worksheets", "/worksheets/key":
        assert client.get(f"{path}?{query}&seed=1").status_code == 200


def test_jaccard_from_a_pasted_table(client):
    table = "Pond\tfrog\tnewt\tcarp\tpike\nA\t1\t1\t0\t0\nB\t1\t0\t1\t0\nC\t0\t0\t1\t1\n"
    folder = folder_for(client, table, model="jaccard")
    assert (
        headline(client.get(f"{folder}/similarities?model=jaccard"))
        == "A and B share 1 of the 3 characters that either has"
    )
    record = client.post("/api/trace?model=jaccard", data=table).json
    assert record["distances"][0] == pytest.approx([0, 2 / 3, 1])


def test_the_api_and_the_command_line_agree(client):
    path = FOLDER / "limb-by-limb.tsv"
    record = client.post("/api/trace?method=additive", data=path.read_bytes()).json
    assert record["limbs"][0] == {"taxon": "D", "length": 7, "pair": ["A", "C"], "x": 15}

    def run(file, *arguments):
        return CliRunner().invoke(main, ["steps", str(file), "--method", "additive", *arguments])

    assert json.loads(run(path, "--format", "json").stdout) == record
    assert "Node 6,Node 5,4\n" in run(path, "--format", "edges").stdout
    refused = run(FOLDER / "four-apes.tsv")
    assert (refused.exit_code, "ij + kl" in refused.stdout, "No tree fits" in refused.stderr) == (
        1,
        True,
        True,
    )
    found = client.post("/api/trace?analysis=conditions", data=path.read_bytes()).json
    assert (found["clock"], found["tree"], found["worst"]["triple"]["gap"]) == (False, True, 9)


def test_the_conditions_begin_with_a_picture_of_the_taxa(client):
    picture = client.get("/examples/four-apes/data?analysis=conditions").text.partition("<figure")[2]
    assert all(words in picture for words in ("no tree yet", "human", "chimp", "gorilla", "orang"))
