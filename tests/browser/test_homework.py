import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.browser.test_exercises import PHONE, button, field, work
from tests.classroom import UNEVEN, csv_rows
from tests.homeworks import CANVAS, FOUR_PARTS

pytestmark = pytest.mark.usefixtures("server")

ZONE = "America/Chicago"
GRADEBOOK = {"name": "Grades.csv", "mimeType": "text/csv", "buffer": CANVAS}


def noon_in(days):
    return f"{datetime.now(ZoneInfo(ZONE)) + timedelta(days):%Y-%m-%d}T12:00"


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def send(page, name):
    """A form first makes sure of its server, so the click alone does not wait for the answer."""
    with page.expect_response(is_page):
        button(page, name).click()


def is_page(response):
    return response.request.method == "POST" or response.request.is_navigation_request()


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_bytes()


def add_part(page, kind, fields):
    with page.expect_navigation():
        button(page, f"+ {kind}").click()
    for label, text in fields.items():
        page.locator("section[id^=part-]").last.get_by_label(label).first.fill(text)


def test_a_term(new_page):
    instructor = new_page(timezone_id=ZONE)
    instructor.goto("/teach")
    field(instructor, "Title").fill("Week 6")
    field(instructor, "Your own data").check()
    instructor.locator("#data").fill(UNEVEN)
    send(instructor, "Add parts or a due date")
    field(instructor, "Level").select_option("unaided")
    expect(instructor.locator(".stages")).to_contain_text(re.compile(r"Round 1\s+6 questions"))
    field(instructor, "Points").fill("6")
    add_part(
        instructor,
        "Multiple choice",
        {"Question": "UPGMA assumes", "Choices": "Gaps\n* A clock", "Points": "1"},
    )
    add_part(
        instructor, "A number", {"Question": "Rooted trees of four?", "The right number": "15", "Points": "1"}
    )
    add_part(instructor, "Short text", {"Question": "When does UPGMA fail?"})
    field(instructor, "Due").fill(noon_in(3))
    expect(field(instructor, "Your time zone")).to_have_value(ZONE)
    button(instructor, "Create homework").click()
    student_link, results = (
        field(instructor, label).input_value() for label in ("Student link", "Results link")
    )
    assert results.split("/")[-2] not in instructor.url

    follow(instructor, "add your class list")
    instructor.locator("#file").set_input_files(GRADEBOOK)
    send(instructor, "Add to the list")
    merge = {row["Name"]: row for row in csv_rows(downloaded(instructor, "Mail-merge file"))}

    # Ana does it all, and not in order.
    ana = new_page(timezone_id="Asia/Tokyo")
    ana.goto(merge["Díaz, Ana"]["Link"])
    expect(ana.locator("time")).to_contain_text(re.compile(r"[23]:00\sAM GMT\+9"))
    button(ana, "Start").dblclick()
    for number, act in (
        (4, lambda: (field(ana, "Your answer").fill("When rates differ."), send(ana, "Hand in"))),
        (2, lambda: (field(ana, "A clock").check(), send(ana, "Check"))),
        (3, lambda: (field(ana, "Your answer").fill("3 × 5"), send(ana, "Check"))),
        (1, lambda: work(ana)),
    ):
        follow(ana, f"Start part {number}")
        act()
        follow(ana, "Back to the overview")
    expect(ana.locator("main")).to_contain_text("Every part is done")

    # Émile types the code from his slip into a phone, and is at work when the deadline comes.
    emile = new_page(**PHONE)
    emile.clock.install()
    emile.goto(student_link)
    field(emile, "Your personal code").fill(merge["Émile, E"]["Code"])
    send(emile, "Open")
    button(emile, "Start").click()
    follow(emile, "Start part 1")
    work(emile, until="round-2-pick")
    follow(instructor, "Edit")
    field(instructor, "Due").fill(noon_in(-1))
    send(instructor, "Save changes")
    expect(instructor.locator(".state")).to_have_text("Past its due time")
    emile.clock.fast_forward(10_000)
    expect(emile.locator("#feedback")).to_contain_text("so it takes no more answers")

    # Zoe is late, and gets an extension, which her open page learns of.
    zoe = new_page()
    zoe.clock.install()
    zoe.goto(merge["Zoe, Z"]["Link"])
    expect(button(zoe, "Start")).to_have_count(0)
    follow(instructor, "Not started")
    follow(instructor, "Zoe, Z")
    instructor.get_by_label("Extension until").fill(noon_in(5))
    send(instructor, "Save")
    expect(instructor.get_by_text("Saved.")).to_be_visible()
    zoe.clock.fast_forward(10_000)
    button(zoe, "Start").click()
    follow(zoe, "Start part 2")
    field(zoe, "A clock").check()
    button(zoe, "Check").click()
    expect(zoe.locator("#feedback")).to_contain_text("Correct")

    follow(instructor, "Results")
    instructor.get_by_role("link", name="1 to mark").click()
    field(instructor, "Points: Díaz, Ana").fill("1.5")
    field(instructor, "Comment: Díaz, Ana").fill("Give an example.")
    send(instructor, "Save marks")
    follow(instructor, "Marks")
    follow(instructor, "Émile, E")
    instructor.get_by_label("Set the whole mark").fill("4")
    send(instructor, "Save")
    ana.reload()
    expect(ana.locator("main")).to_contain_text(re.compile("9.5 of 10 points.*Give an example", re.S))

    follow(instructor, "Gradebook")
    instructor.locator("#file").set_input_files(GRADEBOOK)
    send(instructor, "Next")
    field(instructor, "The column to fill").select_option(label="Trees (72) · out of 20")
    assert downloaded(instructor, "Download the filled gradebook") == (
        CANVAS.replace(b"4.37,,", b"4.37,2,").replace(b"3.00,,", b"3.00,8,").replace(b"EX,,", b"EX,19,")
    )


def posted_from(page, toml):
    page.goto("/teach")
    page.locator("#exercise").set_input_files(
        {"name": "a.toml", "mimeType": "text/plain", "buffer": toml.encode()}
    )
    send(page, "Open the file")
    button(page, "Create homework").click()
    return (field(page, label).input_value() for label in ("Student link", "Results link"))


def test_a_closing_reaches_the_qr_code_and_spares_a_text_that_is_being_typed(new_page):
    page = new_page()
    link, results = posted_from(
        page, FOUR_PARTS.replace('level = "unaided"', 'level = "unaided"\nsteps = ["round-1"]')
    )
    page.clock.install()
    page.goto(page.request.post(link, form={"name": "Ana"}).url)
    follow(page, "Start part 1")
    work(page, until="round-1-reduce")
    for name, text in ("d.2.4", "4"), ("d.3.4", "10"):
        page.locator(f'[name="{name}"]').fill(text)
    button(page, "Check").click()
    page.locator("#next[href]").click()
    follow(page, "Start part 4")
    field(page, "Your answer").fill("Half a thought")
    wall = page.context.new_page()
    wall.goto(f"{link}/qr")

    page.request.post(f"{results}close")
    page.clock.fast_forward(10_000)
    expect(wall.locator("main")).to_contain_text("is closed")
    expect(page.locator("#toast")).to_contain_text("has just closed")
    expect(field(page, "Your answer")).to_have_value("Half a thought")
    page.request.post(f"{results}reopen")
    page.clock.fast_forward(10_000)
    expect(wall.locator(".qr")).to_be_visible()


@pytest.mark.parametrize("options", [{}, PHONE | {"color_scheme": "dark"}], ids=["desktop", "dark phone"])
def test_every_page_is_accessible_and_fits_the_screen(new_page, options):
    page = new_page(**options)
    link, results = posted_from(page, f'due = "{noon_in(3)}"\nzone = "{ZONE}"\n{FOUR_PARTS}')
    page.request.post(f"{results}class", multipart={"file": GRADEBOOK})
    personal = csv_rows(page.request.get(f"{results}links.csv").body())[0]["Link"]
    overview = page.request.post(personal).url
    for number, text in (2, "1"), (4, "W" * 200):
        page.request.post(f"{overview}{number}", form={"answer": text, "seen": 0})
    student = re.search(r'href="(students/\d+)"', page.request.get(results).text())[1]
    own = [
        results + name
        for name in ("", "?part=2", "?part=4", student, "class", "slips", "gradebook", "edit", "copy")
    ]
    for address in (link, personal, overview, f"{overview}2", f"{overview}4", *own):
        assert page.goto(address).status == 200, address
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], address
        assert_accessible(page)


def test_back_and_reload_keep_what_was_typed_in_the_builder(new_page):
    page = new_page()
    page.goto("/teach")
    send(page, "Add parts or a due date")
    field(page, "Due").fill(noon_in(3))
    add_part(page, "Short text", {"Question": "Why?"})
    add_part(page, "A number", {"Question": "How many?", "The right number": "15"})
    page.reload()
    expect(page.locator("#part-2").get_by_label("Question")).to_have_value("How many?")
    page.go_back()
    expect(page.locator("#part-1").get_by_label("Question")).to_have_value("Why?")
    expect(page.locator("#part-2")).to_have_count(0)
    button(page, "Create homework").click()
    expect(field(page, "Student link")).to_be_visible()
    page.go_back()
    expect(field(page, "Due")).to_have_value(noon_in(3))
