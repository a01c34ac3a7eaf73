import csv
import html
import io
import random
import re
from urllib.parse import urljoin
from xml.etree import ElementTree

import numpy as np
import pytest

from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.data.matrix import Matrix
from cladewalk.examples import examples
from cladewalk.formats.plain_text import as_text
from tests.web.pages import FOUR_TAXA, fields_of, folder_for, headline, link

ODD_NAMES = ('<b>&"', "=1+1", "$x^2$", "名前")


@pytest.mark.parametrize("name", examples())
@pytest.mark.parametrize("method", ["", "nj", "within"])
def test_next_leads_to_the_result_and_back_retraces_it(client, name, method):
    pages = [client.get(f"/examples/{name}", query_string={"method": method} if method else {})]
    while address := link(pages[-1], 'rel="next"'):
        pages.append(client.get(address))
    assert {page.status_code for page in pages} == {200}
    assert pages[-1].request.path.endswith("/result")
    assert link(pages[0], 'rel="prev"') is None
    assert [link(page, 'rel="prev"') for page in pages[2:]] == [page.request.url for page in pages[1:-1]]


@pytest.mark.parametrize("method", METHODS)
def test_two_taxa_work_by_every_method(client, method):
    folder = folder_for(client, ",A,B\nA,0,6\nB,6,0")
    assert "(A:3,B:3);" in client.get(f"{folder}/all?method={method}").text


def test_a_link_carries_its_data_to_another_server(client, tmp_path):
    from cladewalk.web import create_app
    from cladewalk.web.settings import Settings

    other = create_app(Settings(database_url=f"sqlite:///{tmp_path}/other.sqlite3")).test_client()
    newick = other.get(f"{folder_for(client, FOUR_TAXA)}/tree.nwk?method=wpgma").text
    assert newick == "(((A:1,B:1):1,C:2):4.5,D:6.5);\n"


def test_the_address_remembers_a_tie_choice(client):
    page = client.get(link(client.get("/examples/six-taxa/round-1-pick"), "C + E"))
    for _ in range(2):
        page = client.get(link(page, 'rel="next"'))
    assert headline(page) == "Replace C and E by one row, CE"


def test_a_change_of_method_stays_in_the_round(client):
    page = client.get("/examples/carnivores/round-2-transform?method=nj")
    assert client.get(link(page, "<b>UPGMA"), follow_redirects=True).request.path.endswith("/round-2-pick")


def test_an_earlier_number_leads_to_its_cells(client):
    page = client.get("/examples/six-taxa/result?cell=b.2")
    origin = client.get(link(page, "See its cells"))
    assert headline(origin) == "Join BE and C at height 0.175"
    assert "branch(C) = height(BEC) − height(C) = 0.175 − 0 = 0.175" in origin.text


def test_present_mode_can_ask_before_it_tells(client):
    asked = client.get(link(client.get("/examples/bacteria-5s/data?present=ask"), 'rel="next"'))
    assert headline(asked) == "Which pair is joined next?"
    assert headline(client.get(link(asked, 'rel="next"'))).endswith("are closest")


@pytest.mark.parametrize(
    ("start", "way"),
    [
        ("data?present=ask", 'id="to-round-2-pick"'),
        ("data?present=ask", ">Round 2</a>"),
        ("round-1-pick?present=ask", "method=nj&"),
        ("round-1-pick?present=ask&held=1", "method=single"),
        ("round-1-totals?method=nj&present=ask&held=1", "method=single"),
        ("round-1-pick?present=ask&held=1", "decimals=3"),
        ("round-1-pick?present=ask&held=1", "paper=1"),
        ("round-1-pick?present=ask&held=1", "seed=1"),
    ],
)
def test_only_next_shows_what_is_held_back(client, start, way):
    asked = client.get(link(client.get(f"/examples/bacteria-5s/{start}"), way))
    if asked.location:  # to the nearest step that the other method has
        asked = client.get(urljoin(asked.request.url, asked.location))
    assert "Next shows the answer." in asked.text
    assert "Next shows the answer." not in client.get(link(asked, 'rel="next"')).text


@pytest.mark.parametrize("way", ["decimals=3", "notation=q"])
def test_an_option_keeps_the_selected_number(client, way):
    for cell, total in [("r.1.2", "21 + 30 + 28 + 39 = 118"), ("r.1.4", "23 + 21 + 39 + 43 = 126")]:
        page = client.get(f"/examples/bacteria-5s/round-1-totals?method=nj&cell={cell}")
        assert total in client.get(link(page, way)).text.replace(".000", "")


def test_when_asking_the_tips_do_not_hint_at_the_answer(client):
    page = client.get("/examples/six-taxa/round-1-pick?present=ask&held=1")
    assert re.findall(r">(\w)</text>", re.search('<g class="tips".*?</g>', page.text, re.S)[0]) == list(
        "ABCDEF"
    )


@pytest.mark.parametrize("choice", ["ties=1.2.4", "seed=0"])
def test_renaming_a_taxon_keeps_the_choices_at_ties(client, choice):
    chosen = client.get(f"/examples/six-taxa/tree.nwk?{choice}").text
    assert chosen != client.get("/examples/six-taxa/tree.nwk").text
    fields = fields_of(client.get(f"/examples/six-taxa/edit?{choice}").text)
    fields["data"] = fields["data"].replace("F", "Fox")
    renamed = client.post("/walk", data=fields, follow_redirects=True)
    assert client.get(link(renamed, "Newick")).text == chosen.replace("F", "Fox")


def test_downloads(client):
    def download(name):
        response = client.get(f"/examples/six-taxa/{name}")
        assert response.headers["Content-Disposition"].startswith("attachment")
        return response

    rows = list(csv.reader(io.StringIO(download("matrix.csv?step=round-3-reduce").data.decode("utf-8-sig"))))
    assert rows[:2] == [["", "AD", "BEC", "F"], ["AD", "0", "0.7375", "0.45"]]
    assert download("trace.json").json["newick"] == download("tree.nwk").text.strip()
    assert download("tree.png").data.startswith(b"\x89PNG")
    assert download("tree.pdf").data.startswith(b"%PDF")


def test_names_stay_text_everywhere(client):
    folder = folder_for(client, as_text(Matrix(ODD_NAMES, 1 - np.eye(4))))
    for page in ("data", "round-1-pick", "round-1-reduce?method=nj", "result", "all", "edit"):
        text = client.get(f"{folder}/{page}").text
        assert "<b>&" not in text
        assert all(name.removesuffix('"') in html.unescape(text) for name in ODD_NAMES)
    assert set(ODD_NAMES) <= set(ElementTree.fromstring(client.get(f"{folder}/tree.svg").data).itertext())
    assert client.get(f"{folder}/tree.nwk").text.startswith("""((('<b>&"':0.5,'=1+1':0.5):0,$x^2$:0.5)""")
    table = client.get(f"{folder}/matrix.csv?step=data").data
    assert next(csv.reader(io.StringIO(table.decode("utf-8-sig")))) == ["", '<b>&"', "'=1+1", "$x^2$", "名前"]
    assert client.post("/api/trace", data=table).json["taxa"] == list(ODD_NAMES)


def test_share_says_how_far_the_link_reaches(client):
    address = "/examples/six-taxa/share?method=nj&step=round-1-pick"
    assert "only on this computer" in client.get(address).text
    public = client.get(address, base_url="https://trees.example").text
    assert "only on this computer" not in public
    assert 'value="https://trees.example/examples/six-taxa/round-1-pick?method=nj"' in public


def test_a_500_taxon_step_is_stored_and_stays_small(client):
    points = np.random.default_rng(0).random((500, 4))
    distances = np.linalg.norm(points[:, None] - points, axis=-1).round(4)
    taxa = tuple(f"Streptomyces strain {number}" for number in range(500))
    folder = folder_for(client, as_text(Matrix(taxa, distances)))
    assert "depends on this server" in client.get(f"{folder}/share").text
    for page in ("data?", "round-490-reduce?", "result?", "round-1-pick?method=nj", "result?method=nj"):
        response = client.get(f"{folder}/{page}")
        assert response.status_code == 200
        assert len(response.data) < 300_000, page


@pytest.mark.parametrize(
    "address", ["/", "/examples/six-taxa", "/nowhere", "/static/css/base.css", "/examples/six-taxa/tree.svg"]
)
def test_every_response_has_a_strict_policy_that_allows_framing(client, address):
    with client.get(address) as response:
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert not re.search("unsafe|frame-ancestors", policy)
        assert not {"X-Frame-Options", "Set-Cookie"} & set(response.headers.keys())


def test_damaged_addresses_get_a_page_that_explains(client):
    draw = random.Random(1)
    query = "method=nj&ties=1.2.3&cell=m.1.0.2&decimals=2&paper=3&row=0&seed=4&scale=20&kind=similarity"
    address = f"{folder_for(client, FOUR_TAXA)}/round-1-pick?{query}"
    statuses = set()
    for _ in range(400):
        at = draw.randrange(len("/walk/"), len(address))
        damaged = address[:at] + draw.choice(["", *"019.-&ex%²"]) + draw.choice(["", address[at + 1 :]])
        response = client.get(damaged, follow_redirects=True)
        assert headline(response), damaged
        statuses.add(response.status_code)
    assert statuses == {200, 400, 404}


@pytest.mark.parametrize(
    ("address", "repaired"),
    [
        ("round-2-pick?method=up&decimals=2", "round-2-pick?decimals=2"),
        ("round-1-pick?method=nj&model=k2p", "round-1-pick?method=nj"),
        ("compare?method=nj&with=parsimony", "compare?method=nj"),
        ("practice?level=expert&title=Week+6", "practice?title=Week+6"),
        ("round-2-pi?method=nj", "data?method=nj"),
    ],
)
def test_good_data_is_one_press_away_from_a_bad_option_or_step(client, address, repaired):
    folder = folder_for(client, FOUR_TAXA)
    refusal = client.get(f"{folder}/{address}")
    assert refusal.status_code in (400, 404)
    assert link(refusal, "button primary") == f"http://localhost{folder}/{repaired}"
    assert client.get(f"{folder}/{repaired}").status_code == 200


def test_damaged_data_is_not_blamed_on_its_options(client):
    refusal = client.get(f"{folder_for(client, FOUR_TAXA)[:-5]}/data?decimals=2")
    assert headline(refusal) == "This link cannot be opened"
    assert link(refusal, "button primary") == "http://localhost/walk"


def test_a_question_asks_only_for_what_its_tables_give(client):
    page = client.get("/examples/saitou-nei/round-1-transform?present=ask&held=1")
    assert headline(page) == "What is the transformed value for 1 and 2?"


def test_a_figure_shows_the_selected_branch_and_keeps_names_as_text(client):
    names = ['<b>&"', "名前", "$x^2$"]
    folder = client.post("/examples/four-apes/names", data={f"name-{tip}": names[tip] for tip in range(3)})
    svg = client.get(folder.location.replace("/data?", "/tree.svg?cell=b.0&"))
    figure = ElementTree.fromstring(svg.text)
    assert {text.text for text in figure.iterfind(".//{*}text")} >= set(names)
    assert figure.find("{*}path[@class='lit']") is not None


def test_renaming_keeps_the_step_and_options_and_a_clash_keeps_what_was_typed(client):
    address = "/examples/hominoid-mtdna/names?method=nj&model=k2p&step=round-1-pick"
    clash = client.post(address, data={"name-0": "Gorilla", "name-4": "Hylobates"})
    assert clash.status_code == 400
    assert "2 taxa are named “Gorilla”" in clash.text
    assert 'value="Hylobates"' in clash.text
    renamed = client.post(address, data={"name-4": " Hylobates "}, follow_redirects=True)
    assert headline(renamed) == "Orangutan and Hylobates are neighbors"
    assert renamed.request.args["model"] == "k2p"


def test_a_tree_is_renamed_too_whether_it_is_the_data_or_stands_beside_it(client):
    alone = client.post("/walk", data={"data": "((1:1,2:2):1,3:1,4:3);"}).location.replace(
        "/data?", "/names?"
    )
    for address in (alone, "/examples/broken-clock/names?method=given&newick=((1,2),3,4);"):
        renamed = client.post(address, data={"name-0": "wolf"}).location
        assert "wolf:" in client.get(renamed.replace("/data?", "/tree.nwk?")).text
