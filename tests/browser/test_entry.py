import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible

pytestmark = pytest.mark.usefixtures("server")

TRAITS = "Lab 4\n,Lamprey,Shark,Frog,Cat\nJaws,0,1,1,1\nLungs,0,0,1,1\nHair,0,0,0,1"
OLD_FILE = {"name": "old.csv", "mimeType": "text/csv", "buffer": b"old,0\nstale,9,0"}
PASTE = """(input, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def cell(page, row, column):
    return page.get_by_label(f"Row {row}, column {column}", exact=True)


def open_grid(page):
    page.goto("/walk")
    page.get_by_label("Type into a grid").check()


def test_the_preview_leads_to_the_steps_and_back(new_page):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto("/walk")
    page.set_input_files("#file", OLD_FILE | {"buffer": TRAITS.encode()})
    press(page, "Show the steps")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Leave out column 2")
    press(page, "The columns, such as")
    expect(page.locator("h1")).to_have_text("Three taxa, described by three characters")
    page.get_by_role("link", name="How this was read").click()
    expect(page.locator("td.name")).to_have_text(["taxon", "Jaws", "Lungs", "Hair", "Shark", "Frog", "Cat"])


def test_an_edit_follows_to_the_grid_and_back(page):
    page.goto("/walk")
    page.fill("#data", "A\nB 7\nC 4 5")
    page.get_by_label("Type into a grid").click()
    expect(cell(page, 1, 2)).to_have_value("7")
    cell(page, 1, 2).fill("8")
    with page.expect_navigation():
        page.get_by_label("Paste or upload").click()
    assert page.input_value("#data").split() == ["A", "B", "C", "A", "B", "8", "C", "4", "5"]


def test_back_refills_a_resized_grid(page):
    open_grid(page)
    press(page, "Remove the last")
    page.get_by_label("Name of taxon 1").fill("frog")
    for place, value in {(1, 2): "2", (1, 3): "4", (2, 3): "5"}.items():
        cell(page, *place).fill(value)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.go_back()
    expect(cell(page, 2, 3)).to_have_value("5")
    expect(cell(page, 2, 1)).to_have_value("2")
    expect(page.locator(".grid thead th")).to_have_text(["frog", "B", "C"])


def test_cells_from_a_spreadsheet_spread_over_the_grid(page):
    open_grid(page)
    cell(page, 1, 2).evaluate(PASTE, "2\t4\t6\r\n")
    expect(cell(page, 4, 1)).to_have_value("6")
    rows = ["\t".join(["", *"vwxyz"]), *("\t".join([name, *"7" * i, "0"]) for i, name in enumerate("vwxyz"))]
    page.get_by_label("Name of taxon 1").evaluate(PASTE, "\n".join(rows))
    expect(page.locator(".grid thead th")).to_have_text([*"vwxyz"])
    press(page, "Show the steps")
    expect(page.locator("h1")).to_contain_text("ive taxa")


def test_a_file_gives_way_to_newer_text_and_can_be_removed(page):
    page.goto("/walk")
    page.set_input_files("#file", OLD_FILE)
    page.get_by_role("button", name="Remove the file").click()
    expect(page.locator("#file")).to_have_value("")
    page.set_input_files("#file", OLD_FILE)
    page.fill("#data", "fresh 0\nnew 2 0")
    press(page, "Show the steps")
    expect(page.locator("main")).to_contain_text("fresh")


def test_the_lists_of_a_pair_stay_as_they_were_chosen(page):
    page.goto("/examples/hominoid-mtdna/data")
    page.locator("#pair-first").select_option("Gibbon")
    page.wait_for_url("**first=4**")
    expect(page.locator("#pair-first :checked")).to_have_text("Gibbon")
    expect(page.locator("#pair-second :checked")).to_have_text("Chimpanzee")
    expect(page.locator("#pair-second [disabled]")).to_have_text("Gibbon")
