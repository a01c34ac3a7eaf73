"""Parsimony, the bootstrap and consensus through pages, worksheets, the API and the command line."""

import re
from urllib.parse import urlencode

import pytest
from click.testing import CliRunner

import cladewalk
from cladewalk.cli import main
from cladewalk.core.trees.splits import groups
from cladewalk.examples import FOLDER
from cladewalk.formats.reader import read_text
from tests.core.samples import tree_from
from tests.web.pages import folder_for, headline, link
from tests.web.test_home import text_box

APES = FOLDER / "hominoid-mtdna.fasta"
TIPS = ["CAAATCCC", "ATTGCGAC", "CTGCGCTG", "ATGGACGA"]
ROSALIND = "".join(f">{tip}\n{tip}\n" for tip in TIPS)
SANKOFF = "analysis=parsimony&costs=2.5,1,2.5,2.5,1,2.5"


def test_api_scores_a_given_tree(client):
    query = urlencode({"newick": "(({},{}),({},{}));".format(*TIPS)})
    found = client.post(f"/api/parsimony?{query}", data=ROSALIND)
    assert found.json == {"score": 16, "by_site": [2, 1, 2, 2, 3, 1, 3, 2]}
    assert "16.0" not in found.text


@pytest.mark.parametrize(("query", "score", "pair"), [("", 354, "Gorilla"), (SANKOFF, 465.5, "Human")])
def test_api_gives_the_best_trees(client, query, score, pair):
    found = client.post(f"/api/parsimony?{query}", data=APES.read_bytes()).json
    [tree] = found["trees"]
    assert found["score"] == score
    assert {"Chimpanzee", pair} in groups(tree_from(tree, rooted=False)).values()


def test_api_python_and_command_line_give_one_bootstrap(client):
    found = client.post(
        "/api/bootstrap?method=nj&model=k2p&replicates=200&seed=5", data=APES.read_bytes()
    ).json
    ours = cladewalk.bootstrap(cladewalk.read(APES), method="nj", model="k2p", replicates=200, seed=5)
    assert found["groups"][0] == {"taxa": ["Orangutan", "Gibbon"], "count": 200}
    assert [(each["taxa"], each["count"]) for each in found["groups"]] == ours.groups
    assert (found["newick"], found["consensus"], found["failed"]) == (ours.newick, ours.consensus, 0)
    flags = "--analysis bootstrap --method nj --model k2p --replicates 200 --seed 5 --format newick"
    assert CliRunner().invoke(main, ["steps", str(APES), *flags.split()]).stdout.strip() == ours.newick


@pytest.mark.parametrize(
    ("path", "data", "status", "words"),
    [
        ("parsimony", "".join(f">t{n}\nACGT\n" for n in range(9)), 413, "up to 8 taxa"),
        ("parsimony?newick=((A,B),C", ROSALIND, 400, "character"),
        ("parsimony?costs=1,2", ROSALIND, 400, "6 pairs of states"),
        ("parsimony?costs=1,1,1,1,1,nan", ROSALIND, 400, "from 0 to 1,000"),
        ("parsimony", (FOLDER / "six-taxa.tsv").read_text("utf-8"), 400, "aligned sequences"),
        ("bootstrap", (FOLDER / "six-taxa.tsv").read_text("utf-8"), 400, "aligned sequences"),
        ("bootstrap?replicates=0", ROSALIND, 400, "from 1 to 10,000"),
        (
            "bootstrap?replicates=1000",
            "".join(f">t{n}\nACGT\n" for n in range(300)),
            413,
            "up to 74 replicates",
        ),
        ("bootstrap", ROSALIND, 400, "undefined"),
    ],
    ids=range(9),
)
def test_api_refusals(client, path, data, status, words):
    refused = client.post(f"/api/{path}", data=data)
    assert refused.status_code == status
    assert words in refused.json["error"]["message"]


@pytest.mark.parametrize(
    "start",
    [
        "/examples/birds-and-crocodiles/data",
        f"/examples/hominoid-mtdna/data?{SANKOFF}",
        "/examples/hominoid-bootstrap/data",
        "/examples/vertebrates/data?analysis=consensus",
    ],
)
def test_next_leads_to_the_result_and_every_download_opens(client, start):
    page = client.get(start)
    while onward := link(page, 'id="next"'):
        page = client.get(onward)
        assert page.status_code == 200, onward
    assert page.request.path.endswith("/result")
    for name in ("all?", "worksheet?", "tree.nwk", "trace.json", "tree.svg", "practice?"):
        assert client.get(link(page, f'href="{name}')).status_code == 200, name
    assert client.get(link(page, 'href="worksheet?').replace("worksheet", "worksheet-key")).status_code == 200


def test_the_result_step_offers_them_only_for_sites_and_characters(client):
    page = client.get("/examples/hominoid-mtdna/result")
    assert (
        headline(client.get(link(page, "analysis=bootstrap")))
        == "Would other sites have given the same tree?"
    )
    assert link(page, "analysis=parsimony")
    assert not link(client.get("/examples/six-taxa/result"), "analysis=parsimony")


def test_editing_the_cost_table(client):
    costs = "&".join(f"cost={cost}" for cost in ("2", "1", "2", "2", "1", "0.50"))
    page = client.get(
        f"/examples/hominoid-mtdna/cost-table?analysis=parsimony&{costs}", follow_redirects=True
    )
    assert headline(page) == "A change costs from 0.5 to 2"
    assert page.request.args["costs"] == "2,1,2,2,1,0.5"


def test_any_replicate_opens_as_a_walkthrough_that_ends_in_its_tree(client):
    text = ">A\nAAAAAAAA\n>B\nAAAAAAAA\n>C\nAAAAAAAA\n>D\nAAAAAACC\n>E\nAAAAAGCC\n"  # full of ties
    folder, sample = (
        folder_for(client, text),
        cladewalk.bootstrap(read_text(text), model="p", seed=3).replicates,
    )
    for number in (1, 2, 3, 500, 1000):
        opened = client.post(f"{folder}/replicate?analysis=bootstrap&model=p&seed=3", data={"number": number})
        newick = client.get(opened.location.replace("/data?", "/tree.nwk?")).text
        assert set(groups(tree_from(newick)).values()) == set(sample.groups_in(number - 1))


def test_a_worksheet_gives_the_tree_and_none_of_the_answers(client):
    query = "shape=homoplasy&taxa=5&seed=1&variants=2&analysis=parsimony"
    sheet, key = (client.get(f"{path}?{query}").text for path in ("/worksheets", "/worksheets/key"))
    assert sheet.count("<h3>The tree to score") == 2
    for answer in (r"\{[ACGT]", "✓"):
        assert re.search(answer, key)
        assert not re.search(answer, sheet)


TREES = "(((A:1,B:1):1,C:2):1,(D:1,E:1):2);\n((E,D),(C,(B,A)));\n(((A,C),B),(D,E));\n"


def test_pasted_trees_keep_through_links_and_editing_and_get_their_consensus(client):
    folder = folder_for(client, TREES)
    again = folder_for(client, text_box(client.get(f"{folder}/edit")))
    for each in (folder, again):
        start = link(client.get(f"{each}/result?method=given"), "analysis=consensus")
        assert headline(client.get(start)) == "What do three trees agree on?"
        assert client.get(start.replace("/data?", "/tree.nwk?")).text == "(((A,B)67,C)100,(D,E)100);\n"
    flags = ["--analysis", "consensus", "--consensus", "strict", "--format", "newick"]
    assert CliRunner().invoke(main, ["steps", "-", *flags], TREES).stdout == "((A,B,C)100,(D,E)100);\n"


@pytest.mark.parametrize(
    ("text", "words"), [(f"{TREES}(A,B,X);", "of the same taxa"), ("((A,B),C);" * 7, "up to 6 trees")]
)
def test_trees_that_a_consensus_cannot_take_are_left_out_openly(client, monkeypatch, text, words):
    monkeypatch.setattr("cladewalk.formats.trees.reader.MAX_TIPS", 20 if "6" in words else 100)
    page = client.get(f"{folder_for(client, text)}/data?analysis=consensus")
    assert headline(page) == "There is only one tree so far"
    assert words in page.text
