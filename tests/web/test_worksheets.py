"""The addresses of worksheets and answer keys."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from cladewalk.core.clustering.methods import METHODS
from cladewalk.examples import examples
from cladewalk.generator import SHAPES


def papers(response):
    assert response.status_code == 200, response.text
    return re.findall(r"<article.*?</article>", response.text, re.DOTALL)


def link(response, text):
    return html.unescape(re.search(rf'href="([^"]*)">{text}</a>', response.text)[1])


def first_row(paper):
    return re.findall(r">(\d+)</td>", re.search(r"<tbody>.*?</tr>", paper, re.DOTALL)[0])


@pytest.mark.parametrize("path", ["/worksheets", "/worksheets/key"])
def test_with_no_seed_a_fresh_one_is_drawn(client, path):
    first, second = (urlsplit(client.get(f"{path}?taxa=5&seed=&title=A%26B").location) for _ in range(2))
    query = parse_qs(first.query)
    assert (first.path, query["taxa"], query["title"]) == (path, ["5"], ["A&B"])
    assert query["seed"] != parse_qs(second.query)["seed"]


def test_a_variant_is_the_same_in_a_larger_set_and_in_the_key(client):
    few, many = (client.get(f"/worksheets?seed=0&method=wpgma&variants={count}") for count in (2, 5))
    assert len(papers(many)) == 5
    assert papers(few) == papers(many)[:2]
    key = client.get(link(many, "Answer key"))
    assert [first_row(paper)[1:] for paper in papers(many)] == [*map(first_row, papers(key))]
    assert "WPGMA" in papers(key)[0]


def test_the_seed_does_not_choose_among_tied_pairs(client):
    for paper in papers(client.get("/worksheets/key?seed=7&shape=tie&variants=12")):
        assert re.search(r"is right:</b> <span>[^<]*\(taken here\)", paper)
        assert paper.count("(another tree)") == paper.count("Also right") == 1


def test_a_sheet_holds_no_seed_link_or_name_of_an_example(client):
    [generated] = papers(client.get("/worksheets?seed=987654321"))
    [fixed] = papers(client.get("/examples/carnivores/worksheet"))
    assert "987654321" not in generated
    assert "carnivores" not in fixed.lower()
    assert "href" not in generated + fixed


@pytest.mark.parametrize("page", ["worksheet", "worksheet-key"])
@pytest.mark.parametrize("name", examples())
def test_every_example_has_a_sheet_and_a_key(client, name, page):
    for method in ("", "nj"):
        [paper] = papers(client.get(f"/examples/{name}/{page}?method={method}"))
        stage = {"parsimony": "All sites", "bootstrap": "One replicate", "conditions": "Conditions"}.get(
            examples()[name].options.analysis
        )
        assert (stage or "Round 1") in paper


@pytest.mark.parametrize("path", ["/worksheets", "/worksheets/key"])
@pytest.mark.parametrize("method", METHODS)
def test_every_shape_and_method_prints(client, path, method):
    for shape, model in [*((shape, "k2p") for shape in SHAPES), ("dna", "p")]:
        [paper] = papers(client.get(f"{path}?seed=2&taxa=5&shape={shape}&model={model}&method={method}"))
        assert METHODS[method].title in paper


@pytest.mark.parametrize("page", ["worksheet", "worksheet-key"])
@pytest.mark.parametrize("method", ["upgma", "nj"])
@pytest.mark.parametrize(
    "data", ["\t<i>\tB\n<i>\t0\t0\nB\t0\t0", "\t<i>\tB\tC\n<i>\t0\t2\t3\nB\t2\t0\t4\nC\t3\t4\t0"]
)
def test_own_data_however_small_prints_with_its_text_as_text(client, page, method, data):
    start = client.post("/walk", data={"data": data}, follow_redirects=True).request.path
    folder = "/".join(start.split("/")[:3])
    words = {"title": '"><i>', "instructions": "</textarea><i>", "method": method}
    response = client.get(f"{folder}/{page}", query_string=words)
    assert "&lt;i&gt;" in papers(response)[0]
    assert "<i>" not in response.text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("variants=0", "variants cannot be “0”. Use a whole number from 1 to 100."),
        ("variants=101", "variants cannot be “101”. Use a whole number from 1 to 100."),
        ("variants=many", "whole number"),
        ("taxa=13", "taxa cannot be “13”. Use a whole number from 4 to 12."),
        ("shape=dna&model=gtr", "Choose from p, jc69, k2p"),
        ("shape=round", "no shape"),
        ("method=guess", "cannot be “guess”"),
        ("title=" + "x" * 121, "120 characters of title"),
    ],
)
def test_bad_input_is_explained(client, query, message):
    response = client.get(f"/worksheets?seed=1&{query}")
    assert response.status_code == 400
    assert message in response.text
