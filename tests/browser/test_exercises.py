import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from cladewalk.formats.reader import read_text
from tests.accessibility import assert_accessible
from tests.classroom import OWN, UNEVEN, csv_rows, right_answers, secret_in
from tests.practice.students import Student

pytestmark = pytest.mark.usefixtures("server")

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
SOON = {"timeout": 20_000}  # the results ask for news every three seconds


@pytest.fixture
def course_page(tmp_path):
    """Publishes a piece of HTML on another site than the server's, and gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()

        def publish(name, snippet):
            (tmp_path / name).write_text(f"<!doctype html><title>Course</title>{snippet}", encoding="utf-8")
            return f"http://localhost:{site.server_port}/{name}"

        yield publish
        site.shutdown()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, label):
    return page.get_by_label(label, exact=True)


def start(page, name):
    field(page, "Your name").fill(name)
    button(page, "Start").dblclick()
    expect(page.locator("#step")).to_be_visible()


def work(page, since="round-1-pick", until="result"):
    """Give the right answers. `page` may be a frame."""
    student = Student(read_text(UNEVEN), level="unaided").work_until(since)
    while student.work.current != until:
        expect(page.locator("#step")).to_have_attribute("data-step", student.work.current)
        typed = right_answers(student.attempt)
        if "pair" in typed:
            page.locator(f'.pick[value="{typed["pair"]}"]').click()
        else:
            for key, text in typed.items():
                page.locator(f'[name="{key}"]').fill(text)
            button(page, "Check").click()
            page.locator("#next[href]").click()
        student.answer(typed)
    expect(page.locator("#step")).to_have_attribute("data-step", until)


def take_the_plain_mean(page):
    page.locator('[name="d.3.5"]').fill("(10 + 16) / 2")
    button(page, "Check").click()
    expect(page.locator("#feedback")).to_contain_text("plain mean")


def set_exercise(page, students=0):
    """Give the student link and the results link. Each student has picked a wrong pair."""
    page.goto(page.request.post("/teach", form=OWN).url)
    link, results = (field(page, label).input_value() for label in ("Student link", "Results link"))
    for number in range(students):
        attempt = page.request.post(link, form={"name": f"Student {number:02}"}).url
        page.request.post(attempt, form={"seen": 0, "pair": "2.3"})
    return link, results


def test_an_instructor_sets_homework_and_sees_where_three_students_are_stuck(new_page, course_page):
    instructor = new_page(permissions=["clipboard-read", "clipboard-write"])
    instructor.goto("/")
    instructor.get_by_role("link", name="Teach", exact=True).click()
    field(instructor, "Title").fill("Week 6")
    field(instructor, "Your own data").check()
    instructor.locator("#data").fill(UNEVEN)
    instructor.get_by_label("Unaided").check()
    with instructor.expect_popup() as opened:
        button(instructor, "Preview as a student").click()
    start(opened.value, "Instructor")
    opened.value.close()
    button(instructor, "Create exercise").click()

    link, snippet = (
        field(instructor, label).input_value() for label in ("Student link", "Embed in a course page")
    )
    button(instructor, "Copy: Results link").click()
    expect(instructor.locator("#announcer")).to_have_text("Copied")
    results = instructor.evaluate("navigator.clipboard.readText()")
    assert secret_in(results) not in instructor.locator("body").inner_text()
    expect(field(instructor, "Results link")).to_have_attribute("type", "password")
    instructor.goto(results)
    expect(instructor.get_by_text("Nobody has started yet")).to_be_visible()

    # The first student works inside the course page.
    embedded = new_page(viewport={"width": 1200, "height": 900})
    embedded.goto(course_page("week-6.html", snippet))
    frame = embedded.frame_locator("iframe")
    start(frame, "Student 1")
    work(frame, until="round-2-reduce")
    take_the_plain_mean(frame)
    work(frame, since="round-2-reduce")
    assert embedded.context.cookies() == []

    # The second starts on a phone, and finishes later on a computer without JavaScript.
    phone = new_page(**PHONE)
    phone.goto(link)
    start(phone, "Student 2")
    work(phone, until="round-2-pick")
    own_link = field(phone, "Your link to come back").input_value()
    phone.close()
    later = new_page(java_script_enabled=False)
    later.goto(own_link)
    work(later, since="round-2-pick")

    # The third types the first one's name, and gets stuck.
    stuck = new_page()
    stuck.goto(link)
    start(stuck, "Student 1")
    work(stuck, until="round-2-reduce")
    take_the_plain_mean(stuck)

    expect(instructor.locator(".common li")).to_have_text(re.compile(r"^\s*2.*Plain mean", re.S), **SOON)
    expect(instructor.locator(".hardest")).to_contain_text("Round 2: Reduce the matrix")
    expect(instructor.locator("#grid tbody th")).to_have_text(
        [re.compile("Whole class"), "Student 1 attempt 1 of 2", "Student 1 attempt 2 of 2", "Student 2"]
    )
    with instructor.expect_popup() as opened:
        instructor.get_by_role("link", name="Projector view").click()
    expect(opened.value.locator(".common")).to_contain_text("Plain mean")
    assert "Student" not in opened.value.content()
    opened.value.close()
    instructor.locator("a.mark.working").click()
    expect(instructor.locator(".history")).to_contain_text("(10 + 16) / 2")
    instructor.get_by_role("link", name="Results").click()
    with instructor.expect_download() as download:
        instructor.get_by_role("link", name="Attempts as CSV").click()
    assert [
        (row["Name"], row["Attempt"], row["Finished"]) for row in csv_rows(download.value.path().read_bytes())
    ] == [
        ("Student 1", "1", "yes"),
        ("Student 1", "2", "no"),
        ("Student 2", "1", "yes"),
    ]

    button(instructor, "Close exercise").click()
    expect(button(instructor, "Reopen exercise")).to_be_visible()
    stuck.reload()
    expect(stuck.locator("#feedback")).to_contain_text("This exercise is closed")
    instructor.get_by_role("link", name="Delete attempt 2 by Student 1").click()
    button(instructor, "Delete the attempt").click()
    expect(instructor.locator("#grid tbody th")).to_have_count(3)
    instructor.get_by_role("link", name="Delete exercise").click()
    button(instructor, "Delete everything").dblclick()
    expect(instructor.get_by_role("heading", name="The exercise is deleted")).to_be_visible()
    assert stuck.goto(link).status == 404


def test_a_reloaded_course_page_leads_back_to_the_attempt_in_that_tab_alone(page, course_page):
    link, results = set_exercise(page)
    address = course_page("week-6.html", f'<iframe src="{link}" width="1200" height="700"></iframe>')
    page.goto(address.replace("localhost", "127.0.0.1"))  # another site may be denied storage
    frame = page.frame_locator("iframe")
    start(frame, "<b>Student 1")
    work(frame, until="round-2-pick")
    page.reload()
    frame.get_by_role("link", name="Carry on as <b>Student 1").click()
    work(frame, since="round-2-pick")
    assert [row["Finished"] for row in csv_rows(page.request.get(f"{results}results.csv").body())] == ["yes"]

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.frame_locator("iframe").locator("#resume")).to_be_hidden()
    expect(other_tab.frame_locator("iframe").locator("#forgetful")).to_be_hidden()
    other_tab.add_init_script("Object.defineProperty(window, 'sessionStorage', { get() { throw Error() } })")
    other_tab.reload()
    expect(other_tab.frame_locator("iframe").get_by_text("loses your place")).to_be_visible()


def test_the_share_dialog_of_an_examples_first_page_leads_to_the_builder(page):
    page.goto("/examples/saitou-nei")
    page.get_by_role("link", name="Share").click()
    page.get_by_role("link", name="Set this as an exercise").click()
    expect(field(page, "Example")).to_have_value("saitou-nei")


def test_the_builder_leaves_a_frame_to_show_the_links(page, server, course_page):
    page.goto(course_page("teach.html", f'<iframe src="{server}/teach" width="1200" height="700"></iframe>'))
    button(page.frame_locator("iframe"), "Create exercise").click()
    expect(field(page, "Results link")).to_be_visible()


def test_a_browser_refuses_to_frame_the_results(page, browser, course_page):
    _, results = set_exercise(page)
    with (
        browser.new_page() as other,
        other.expect_console_message(lambda said: "frame-ancestors" in said.text),
    ):
        other.goto(course_page("results.html", f'<iframe src="{results}"></iframe>'))
        assert other.frames[1].url != results


def test_the_results_keep_focus_and_scroll_and_outlast_a_lost_connection(new_page):
    page = new_page(viewport={"width": 500, "height": 500})
    link, results = set_exercise(page, students=16)
    page.clock.install()
    page.goto(results)
    page.get_by_role("link", name="Student 12", exact=True).focus()
    page.evaluate("document.getElementById('grid').scrollTo(60, 400)")
    place = "[scrollY, document.getElementById('grid').scrollLeft, document.getElementById('grid').scrollTop]"
    before = page.evaluate(place)
    assert all(before)

    page.route("**/?since=*", lambda route: route.abort())
    page.clock.fast_forward(3000)
    expect(page.locator("#connection")).to_contain_text("cannot be reached", **SOON)
    expect(page.locator("#connection")).to_be_in_viewport()
    page.request.post(link, form={"name": "Student 99"})
    page.unroute("**/?since=*")
    page.clock.fast_forward(3000)
    expect(page.get_by_role("link", name="Student 99", exact=True)).to_be_attached(**SOON)
    expect(page.locator("#connection")).to_contain_text("updates by itself")
    expect(page.get_by_role("link", name="Student 12", exact=True)).to_be_focused()
    assert page.evaluate(place) == before

    page.request.post(f"{results}replace")
    page.clock.fast_forward(3000)
    expect(page.locator("#connection")).to_contain_text("has been replaced", **SOON)


@pytest.mark.parametrize("view", ["results", "projector"])
def test_updates_go_on_while_text_is_selected(page, view):
    link, results = set_exercise(page, students=1)
    page.clock.install()
    page.goto(results)
    if view == "projector":
        page.goto(page.get_by_role("link", name="Projector view").get_attribute("href"))
    page.locator("h1").select_text()
    page.request.post(link, form={"name": "Student 99"})
    page.clock.fast_forward(3000)
    expect(page.locator(".figures dd").first).to_have_text("2", **SOON)
    assert page.evaluate("String(getSelection())") == page.inner_text("h1")


def test_an_instructor_needs_no_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/teach")
    button(page, "Create exercise").click()
    link, old = (field(page, label).input_value() for label in ("Student link", "Results link"))
    page.get_by_role("link", name="Replace the link").click()
    button(page, "Replace it").click()
    page.get_by_role("link", name="Open the results").click()
    page.request.post(link, form={"name": "Student 1"})
    page.get_by_role("link", name="Refresh").click()
    expect(page.get_by_role("link", name="Student 1", exact=True)).to_be_visible()
    assert page.goto(old).status == 404


def test_the_builder_shows_the_method_that_it_will_set(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/teach")
    upgma = page.get_by_role("radio", name=re.compile("^UPGMA"))
    expect(upgma).to_be_checked()
    field(page, "An example").check()
    field(page, "Example").select_option("saitou-nei")
    expect(page.get_by_role("radio", name="The example’s own")).to_be_checked()
    expect(field(page, "Notation")).to_be_visible()
    upgma.check()
    expect(field(page, "Notation")).to_be_hidden()
    field(page, "Generated").check()
    expect(upgma).to_be_checked()


def test_a_student_link_is_named_as_one_and_costs_nothing_typed(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/teach?source=own")
    field(page, "Title").fill("Week 6")
    page.locator("#data").fill(UNEVEN)
    page.locator("#link").fill("https://school.example/e/bcdfgh")
    for send in (button(page, "Open").click, partial(page.locator("#link").press, "Enter")):
        with page.expect_navigation():
            send()
        expect(page.locator(".problem")).to_contain_text("That is a student link")
        expect(field(page, "Title")).to_have_value("Week 6")
        expect(page.locator("#data")).to_have_value(UNEVEN)
    page.locator("#link").clear()
    field(page, "Title").press("Enter")
    expect(page.locator("h1")).to_have_text("Your exercise is ready")


@pytest.mark.parametrize("options", [{}, PHONE | {"color_scheme": "dark"}], ids=["desktop", "dark phone"])
def test_every_page_is_accessible_and_fits_the_screen(new_page, options):
    page = new_page(**options)
    link, results = set_exercise(page, students=1)
    attempt = page.request.post(link, form={"name": "W" * 80}).url
    for seen, form in enumerate([{"pair": "2.3"}, {"pair": "0.1"}]):
        page.request.post(attempt, form={"seen": seen, **form})
    page.goto(results)
    projector = page.get_by_role("link", name="Projector view").get_attribute("href")
    own = [results + name for name in ("", "links", "delete")]
    for address in (
        "/teach",
        "/teach?source=own&method=nj&view=distance",
        "/teach?source=example",
        "/e/mistyped",
        link,
        f"{link}/qr",
        projector,
        *own,
    ):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], address
        assert_accessible(page)


@pytest.mark.usefixtures("font")
def test_on_a_laptop_no_setting_of_the_builder_hides_behind_its_buttons(page):
    page.goto("/teach")
    last = field(page, "Worked solution").bounding_box()
    assert last["y"] + last["height"] <= page.locator("#builder > footer").bounding_box()["y"]
