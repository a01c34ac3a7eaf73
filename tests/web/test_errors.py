import pytest

from tests.classroom import Class, value_of
from tests.web.pages import folder_for, link


@pytest.mark.parametrize(
    ("address", "kept"),
    [
        ("/worksheets?variants=200&taxa=5", "taxa=5"),
        ("/worksheets?variants=many&seed=7", "seed=7"),
        ("/worksheets/key?taxa=13&seed=7", "seed=7"),
        ("/worksheets?shape=round&paper=2", "paper=2"),
        ("/worksheets?shape=dna&model=gtr&seed=7", "seed=7"),
        (f"/worksheets?title={'x' * 121}&seed=7", "seed=7"),
        (f"/examples/six-taxa/practice?title={'x' * 121}&level=pairs", "level=pairs"),
        ("/examples/six-taxa/practice?level=hard&paper=2", "paper=2"),
        ("/examples/six-taxa/data?model=k2p&decimals=3", "decimals=3"),
        ("/examples/six-taxa/data?method=guess&paper=2", "paper=2"),
        ("/examples/six-taxa/compare?with=guess&paper=2", "paper=2"),
        ("/practice/noisy/5/1?model=k2p&level=pairs", "level=pairs"),
        ("/practice/new?taxa=many&seed=7", "/7"),
    ],
    ids=lambda text: text[:50],
)
def test_going_on_drops_what_is_at_fault_and_keeps_the_rest(client, address, kept):
    refused = client.get(address, follow_redirects=True)
    assert refused.status_code == 400
    onward = client.get(link(refused, "Go on without"), follow_redirects=True)
    assert onward.status_code == 200
    assert kept in onward.request.url


def test_no_option_is_blamed_for_what_is_wrong_without_it(client):
    many = folder_for(client, "".join(f">t{number}\nACGT\n" for number in range(16)))
    for page in (f"{many}/practice", f"{many}/worksheet", "/practice/round/5/1", "/practice/noisy/99/1"):
        refused = client.get(f"{page}?level=guided&paper=2")
        assert refused.status_code in (400, 413)
        assert link(refused, "Go on without") is None


@pytest.mark.parametrize(
    ("address", "page"),
    [
        ("/teach/", "/teach"),
        ("/practice/", "/practice"),
        ("/learn/clock/?seed=3", "/learn/clock?seed=3"),
        ("/examples", "/#examples"),
        ("/e/", "/e"),
    ],
)
def test_an_address_that_is_nearly_right_leads_to_its_page(client, address, page):
    assert client.get(address, base_url="http://localhost/trees").location == f"/trees{page}"
    assert client.get(page).status_code == 200


@pytest.mark.parametrize("address", ["/nowhere/", "/examples/nothing/", "/results/nothing/", "/e/bcdfgh/"])
def test_a_slash_at_the_end_does_not_hide_that_there_is_no_such_page(client, address):
    assert client.get(address, follow_redirects=True).status_code == 404


def test_a_mistyped_code_can_be_put_right(client):
    student_link = Class(client).link
    code = student_link.removeprefix("/e/")
    for address in (f"/e/{code}a", f"/e?code={code}a"):
        refused = client.get(address)
        assert (refused.status_code, value_of(refused.text, "code")) == (404, f"{code}a")
    for typed in (f" {code.upper()} ", f"https://school.example{student_link}"):
        assert client.get("/e", query_string={"code": typed}).location == student_link


@pytest.mark.parametrize("host", ["lab_pc", "bio_lab.school.example:8000"])
def test_links_carry_a_host_name_with_an_underscore(client, host):
    assert (
        f"http://{host}/examples/four-apes/"
        in client.get("/examples/four-apes/share", headers={"Host": host}).text
    )
    code = Class(client).link
    assert f"http://{host}{code}" in client.get(f"{code}/qr", headers={"Host": host}).text


@pytest.mark.parametrize("offer", ["Try it yourself", "Worksheet"])
def test_what_takes_fewer_taxa_is_still_offered_and_says_why_not(client, offer):
    many = folder_for(client, "".join(f">t{number}\nACGT\n" for number in range(16)))
    refused = client.get(link(client.get(f"{many}/data"), offer))
    assert "15 taxa, and this data has 16" in refused.text
    assert f"{many}/data?" in link(refused, "Back to the steps")


@pytest.mark.parametrize(
    "page",
    [
        "/worksheets?seed=1&shape=dna&",
        "/examples/four-apes/worksheet-key?method=nj&",
        "/examples/hominoid-mtdna/worksheet?method=nj&",  # whose distances are given, not counted
    ],
)
def test_no_worksheet_is_rounded_to_a_tree_of_zeros(client, page):
    refused = client.get(f"{page}paper=0")
    assert (refused.status_code, "most branches 0" in refused.text) == (400, True)
    assert client.get(link(refused, "Go on without “paper”")).status_code == 200
    assert client.get(f"{page}paper=3").status_code == 200
