"""Forms and downloads, when the server is slow or out of reach."""

import pytest
from playwright.sync_api import expect

from cladewalk.web.runtime.long_jobs import PROGRESS, Progress
from tests.classroom import OWN, value_of

pytestmark = pytest.mark.usefixtures("server")


def student_link(page):
    return value_of(page.request.post("/teach", form=OWN).text(), "student-link")


@pytest.mark.parametrize(
    ("address", "field", "button", "onward"),
    [
        ("/teach", "title", "Create", "**/results/**"),
        ("/examples/four-apes/practice", None, "Start", "**/attempts/**"),
        ("/e", "code", "Open", "**/e?code=Ada"),
        ("/practice", None, "Make a problem", "**/practice/**"),
        (None, "name", "Start", "**/attempts/**"),
    ],
)
def test_a_form_stays_as_typed_until_the_server_answers(page, address, field, button, onward):
    page.goto(address or student_link(page))
    if field:
        page.fill(f"[name={field}]", "Ada")
    for fail in (lambda route: route.abort(), lambda route: route.fulfill(status=502, body="Bad Gateway")):
        page.route("**/*", fail)
        page.evaluate("document.getElementById('toast').textContent = ''")
        page.get_by_role("button", name=button).click()
        expect(page.locator("#toast")).to_contain_text("What you typed is still here")
        page.unroute_all()
    if field:
        expect(page.locator(f"[name={field}]")).to_have_value("Ada")
    page.get_by_role("button", name=button).click()
    page.wait_for_url(onward)


def test_a_slow_file_shows_its_progress_and_is_then_saved(page, client):
    page.goto("/examples/four-apes/result")
    waiting, held = client.get("/", environ_base={PROGRESS: Progress(7, 0)}).text, []
    page.route("**/tree.svg*", lambda route: held.append(route))
    page.route("**/tree.svg*", lambda route: route.fulfill(status=202, body=waiting), times=1)
    page.locator("a[href^='tree.svg']").dispatch_event("click")
    expect(page.locator("#toast")).to_contain_text("7 requests come before yours")
    with page.expect_download() as download:
        page.unroute_all()
    assert "<svg" in download.value.path().read_text("utf-8")
    expect(page.locator("#toast")).to_be_empty()
