"""The preview, and editing that loses nothing, as a browser without JavaScript sees them."""

import html
import io
import re

import pytest

from tests.web.pages import FOUR_TAXA, fields_of, folder_for, headline, link

TRAITS = "Lab 4\n,Lamprey,Shark,Frog,Cat\nJaws,0,1,1,1\nLungs,0,0,1,1\nHair,0,0,0,1"


def press(client, page, label, **typed):
    """Press the first button whose tag or text holds the label, after typing into some fields."""
    button = next(tag for tag in re.findall("<button.*?</button>", page.text, re.S) if label in tag)
    named = re.search(r'name="(\w+)" value="([^"]*)"', button)
    pressed = {named[1]: html.unescape(named[2])} if named else {}
    return client.post("/walk", data=fields_of(page.text) | typed | pressed, follow_redirects=True)


def trace_of(client, first_step):
    return client.get(first_step.request.url.replace("/data?", "/trace.json?")).json


def cells(page, mark):
    return re.findall(rf'<td class="[^"]*{mark}[^>]*>(.+?)</td>', page.text)


def test_a_doubt_comes_back_with_the_users_cells(client):
    asked = client.post("/walk", data={"file": (io.BytesIO(TRAITS.encode()), "traits.csv")})
    assert (asked.status_code, cells(asked, "left-out")) == (400, ["Lab 4"])
    assert cells(asked, "name") == ["Lamprey", "Shark", "Frog", "Cat", "Jaws", "Lungs", "Hair"]
    fewer = press(client, asked, "Leave out column 2")
    assert cells(fewer, "left-out") == ["Lab 4", "Lamprey", "0", "0", "0"]
    first_step = press(client, fewer, "The columns, such as")
    assert trace_of(client, first_step)["taxa"] == ["Shark", "Frog", "Cat"]

    again = client.get(link(first_step, "How this was read"))
    assert cells(again, "name")[1:4] == ["Jaws", "Lungs", "Hair"]
    assert "Lamprey" not in fields_of(again.text)["data"]


def test_a_link_keeps_the_text_only_if_that_hides_nothing(client):
    asked = client.post("/walk", data={"data": TRAITS})
    again = client.get(link(press(client, asked, "The columns, such as"), "How this was read"))
    assert (fields_of(again.text)["data"], cells(again, "left-out")) == (TRAITS, ["Lab 4"])

    remarked = "Taxon,Jaws,Lungs,Remarks\nShark,1,0,ask the exam board\nFrog,1,1,\nLamprey,0,0,basal"
    first_step = client.post("/walk", data={"data": remarked}, follow_redirects=True)
    assert "Remarks" in first_step.text
    assert "exam board" not in client.get(link(first_step, "How this was read")).text


def test_the_header_the_names_and_the_kind_take_one_click_each(client):
    page = client.post("/walk", data={"data": "code,animal,legs,eyes\nk1,fly,6,2\nk2,spider,8,8\nk3,bee,6,5"})
    page = press(client, press(client, page, "Names are in column 2"), '"change" value="kind=measurements')
    assert "Measurements of 3 taxa" in page.text
    assert trace_of(client, press(client, page, "Go on"))["taxa"] == ["fly", "spider", "bee"]
    assert (
        "of 4 taxa"
        in press(client, press(client, page, "Header is row 1"), '"change" value="kind=characters').text
    )


def test_the_cell_at_fault_is_outlined_however_far_down(client):
    rows = [[f"t{i}", *["2"] * i, "0"] for i in range(60)]
    rows[50][41] = "2o"
    page = client.post("/walk", data={"data": "\n".join(map(",".join, rows))})
    assert cells(page, "faulty") == ["2o"]


def test_choices_are_not_applied_unseen_to_another_text(client):
    chosen = press(
        client, press(client, client.post("/walk", data={"data": TRAITS}), "Swap"), "Leave out row 3"
    )
    assert trace_of(client, press(client, chosen, "Show the steps", data=FOUR_TAXA + "\nNotes\nmore"))[
        "taxa"
    ] == [*"ABCD"]
    edited = press(client, chosen, "Show the steps", data=TRAITS.replace("Jaws", "Teeth"))
    assert (headline(edited), cells(edited, "left-out")[:2]) == ("How this was read", ["Lab 4", "Teeth"])


def test_a_choice_that_leaves_no_table_is_taken_back(client):
    refused = press(client, client.post("/walk", data={"data": TRAITS}), "Header is row 5")
    assert ("No row is left" in refused.text, cells(refused, "left-out")) == (True, ["Lab 4"])
    narrower = re.sub(r",\w+$", "", TRAITS, flags=re.M)
    stale = press(client, press(client, refused, "Leave out column 5"), "Show the steps", data=narrower)
    assert "skip-columns" not in fields_of(stale.text)


def test_an_answer_takes_the_text_as_it_now_stands(client):
    asked = client.post("/walk", data={"data": "Percent identity\n,B,C\nA,90,20\nB,,30"})
    assert re.search(r'primary"[^>]*>More alike', asked.text)
    first_step = press(client, asked, "More alike", data="Percent identity\n,B,C\nA,75,20\nB,,30")
    assert trace_of(client, first_step)["distances"][0][1] == 0.25


def test_saturated_sequences_are_named_and_one_click_leads_on(client):
    refused = client.post("/walk", data={"data": ">a\nAAAACCCC\n>b\nGGGGTTTT\n>c\nAAAACCCT", "method": "nj"})
    assert (refused.status_code, "undefined for a–b, b–c" in refused.text) == (400, True)
    trace = trace_of(client, press(client, refused, "Go on with"))
    assert (trace["method"], trace["distances"][0]) == ("nj", [0, 1, 1 / 8])


@pytest.mark.parametrize("data", [FOUR_TAXA, "cat 10\ndog 2 10\nsea lion 1/3 5 10"])
def test_an_edit_survives_the_way_to_the_grid_and_back(client, data):
    page = client.get(f"{folder_for(client, data)}/edit")
    edited = fields_of(page.text)["data"].replace("\t2\t", "\t3\t")
    expected = trace_of(client, press(client, page, "Show the steps", data=edited))
    in_grid = press(client, page, 'id="move"', data=edited, source="grid")
    assert fields_of(in_grid.text)["cell-0-1"] == "3"
    for form in in_grid, press(client, in_grid, 'id="move"', source="text"):
        trace = trace_of(client, press(client, form, "Show the steps"))
        assert trace | {"reading": None} == expected | {"reading": None}


def test_an_unfinished_grid_goes_to_the_text_and_back(client):
    typed = {"name-1": "sea lion", "cell-0-1": "2", "cell-1-3": "oops"}
    as_text = press(client, client.get("/walk"), 'id="move"', **typed)
    assert fields_of(press(client, as_text, 'id="move"', source="grid").text)["cell-3-1"] == "oops"


def test_a_text_that_the_grid_cannot_take_is_kept(client):
    page = press(client, client.get("/walk"), 'id="move"', data=">a\nAC\n>b\nAG", source="grid")
    assert ("It is still there" in page.text, fields_of(page.text)["data"]) == (True, ">a\nAC\n>b\nAG")


def test_the_grid_is_corrected_by_its_model(client):
    page = client.get("/walk")
    typed = {"source": "grid", "size": "2", "model": "jc69", "cell-0-1": "0.3"}
    first_step = press(client, page, "Show the steps", **typed)
    assert trace_of(client, first_step)["distances"][0][1] == pytest.approx(0.383119, abs=1e-6)
    again = fields_of(client.get(link(first_step, "Edit the data")).text)
    assert (again["source"], again["model"], again["cell-0-1"]) == ("grid", "jc69", "0.3")


def test_the_grid_ignores_a_hidden_kind_and_asks_about_identities(client):
    typed = {"source": "grid", "size": "2", "kind": "alignment"}
    assert client.post("/walk", data=typed | {"cell-0-1": "7"}).status_code == 303
    first_step = press(client, client.post("/walk", data=typed | {"cell-0-1": "95"}), "More alike (")
    assert trace_of(client, first_step)["distances"][0][1] == 0.05
    assert fields_of(client.get(link(first_step, "Edit the data")).text)["source"] == "grid"


def test_na_typed_on_the_edit_page_is_missing(client):
    page = client.get(folder_for(client, "taxon,jaws,fur\neel,no,no\nfrog,yes,no\ncat,yes,yes") + "/edit")
    edited = fields_of(page.text)["data"].replace("yes\tyes", "yes\tNA")
    assert trace_of(client, press(client, page, "Show the steps", data=edited))["distances"][1][2] == 0


@pytest.mark.parametrize(
    ("fields", "private"),
    [
        ({"data": "[[0, 2], [2, 0]]\nask Ann about this"}, "Ann"),
        ({"data": "t,p,q\na,1,0\nb,0,1\nc,0,0\nd,1,0\ne,0,1\nf,1,1", "skip-rows": "4-7"}, "f,1,1"),
    ],
)
def test_a_link_carries_no_line_that_the_first_step_does_not_quote(client, fields, private):
    first_step = client.post("/walk", data=fields, follow_redirects=True)
    assert private not in client.get(link(first_step, "How this was read")).text
