import html
import io
import re

import pytest

from cladewalk.core.limits import MAX_BYTES
from cladewalk.examples import FOLDER, examples
from tests.web.pages import FOUR_TAXA, fields_of, folder_for, link


def text_box(response):
    return html.unescape(re.search(r"<textarea.*?>\n(.*)</textarea>", response.text, re.S)[1])


def test_every_example_has_a_card(client):
    page = client.get("/")
    assert page.text.count('class="tree thumbnail"') == len(examples()) == 20
    assert all(f'href="/examples/{name}"' in page.text for name in examples())


def test_eight_examples_are_on_show_and_the_rest_are_folded(client):
    shown, folded = client.get("/").text.split('<details class="more-examples">')
    assert shown.count('class="tree thumbnail"') == 8
    assert f"<summary>{len(examples()) - 8} more examples" in folded


def test_paste_upload_and_grid_give_the_same_tree(client):
    cells = {
        "cell-0-1": "2",
        "cell-0-2": "4",
        "cell-3-0": "10",
        "cell-1-2": "8/2",
        "cell-1-3": "10",
        "cell-2-3": "16",
    }
    forms = [
        {"data": FOUR_TAXA},
        {"file": (io.BytesIO(FOUR_TAXA.encode("utf-16")), "matrix.fasta")},
        {"source": "grid", "size": "4", "grid-kind": "distance", **cells},
    ]
    for form in forms:
        first_step = client.post("/walk", data=form, follow_redirects=True)
        assert client.get(link(first_step, "Newick")).text == "(((A:1,B:1):1,C:2):4,D:6);\n"


def test_a_bad_table_is_named_and_kept(client):
    typed = "\n" + FOUR_TAXA.replace("C\t4\t4", "C\t4\t5") + "</textarea>"
    response = client.post("/walk", data={"data": typed, "method": "nj"})
    assert response.status_code == 400
    assert re.search("B, column C holds 4.*C, column B holds 5", response.text)
    assert text_box(response) == typed
    assert 'value="nj" checked' in response.text


def test_resizing_the_grid_keeps_its_cells(client):
    response = client.post("/walk", data={"source": "grid", "size": "4", "resize": "5", "cell-0-1": "0.25"})
    assert 'name="cell-0-1" value="0.25"' in response.text
    assert 'name="cell-3-4"' in response.text


def test_a_taxon_that_was_removed_comes_back_as_it_was(client):
    typed = {
        "source": "grid",
        "size": "3",
        "name-2": "frog",
        "cell-0-1": "1",
        "cell-0-2": "7",
        "cell-2-1": "8",
    }
    fewer = fields_of(client.post("/walk", data=typed | {"resize": "2"}).text)
    assert (
        client.get(link(client.post("/walk", data=fewer, follow_redirects=True), "Newick")).text
        == "(A:0.5,B:0.5);\n"
    )
    assert fields_of(client.post("/walk", data=fewer | {"resize": "3"}).text).items() >= typed.items()


@pytest.mark.parametrize(
    ("cells", "marked"),
    [
        ({"cell-2-3": "lots"}, ["cell-2-3"]),
        ({"cell-2-3": "-1"}, ["cell-2-3"]),
        ({"cell-2-3": "101", "grid-kind": "similarity"}, ["cell-2-3"]),
        ({"cell-2-3": "4", "cell-3-2": "5"}, ["cell-2-3", "cell-3-2"]),
        ({}, ["cell-2-3", "cell-3-2"]),
    ],
)
def test_the_grid_marks_the_cells_that_an_error_names(client, cells, marked):
    typed = {"source": "grid", "name-1": "", "cell-0-2": "1", "cell-0-3": "2"}  # the second row is unused
    page = client.post("/walk", data=typed | cells).text
    assert re.findall(r'<input name="([^"]*)"[^>]* aria-invalid', page) == marked


def test_a_diagonal_is_ignored_openly_when_distances_are_asked_for(client):
    folder = folder_for(client, "A 100\nB 80 100\nC 60 50 100", kind="distance")
    assert "The 100 on the diagonal is ignored." in client.get(f"{folder}/data").text


@pytest.mark.parametrize("name", examples())
def test_data_can_be_edited_and_sent_again(client, name):
    folder = folder_for(client, text_box(client.get(f"/examples/{name}/edit")))
    original = client.get(f"/examples/{name}/trace.json?paper=&view=&model=&heights=&analysis=").json
    again = client.get(f"{folder}/trace.json?method={original['method']}").json
    assert (again["kind"], again["newick"]) == (original["kind"], original["newick"])


@pytest.mark.parametrize("size", [MAX_BYTES + 1, 2 * MAX_BYTES])
def test_too_much_is_refused(client, size):
    form = client.post("/walk", data={"data": "1" * size})
    api = client.post("/api/trace", data=b"1" * size)
    assert form.status_code == api.status_code == 413
    assert "10 MB" in form.text
    assert "10 MB" in api.json["error"]["message"]


def test_the_api_gives_the_trace_whatever_the_content_type(client):
    body = (FOLDER / "six-taxa.tsv").read_bytes()
    trace = client.post("/api/trace", data=body, content_type="application/x-www-form-urlencoded").json
    assert (trace["version"], trace["method"], trace["kind"]) == (1, "upgma", "similarity")
    first = trace["rounds"][0]
    assert first["joined"] == [["A"], ["D"]]
    assert first["branch_lengths"] == [0.1, 0.1]
    assert (first["ties"], first["tie_count"]) == ([[["B"], ["E"]], [["C"], ["E"]]], 2)
    assert first["averaged"] == [0.55, 0.85, 0.7, 0.45]
    assert trace["fit"] == pytest.approx({"sum_of_squares": 0.25, "cophenetic_correlation": 0.7796}, abs=1e-4)


@pytest.mark.parametrize(
    ("query", "body", "cause"), [("method=ml", FOUR_TAXA, "method"), ("", "", "no data|empty")]
)
def test_the_api_names_what_is_wrong(client, query, body, cause):
    response = client.post(f"/api/trace?{query}", data=body)
    assert response.status_code == 400
    assert re.search(cause, response.json["error"]["message"])


def test_every_card_has_the_names_of_all_its_taxa(client):
    cards = re.findall(r'class="tree thumbnail".*?</svg>', client.get("/").text, re.S)
    named = [re.search('<g class="tips".*?</g>', card, re.S)[0].count("<text") for card in cards]
    assert named == [len(example.dataset.taxa) for example in examples().values()]
