"""The page that stands in for a long job."""

from playwright.sync_api import expect

from cladewalk.web.runtime.long_jobs import PROGRESS, Progress

ADDRESS = "/examples/four-apes/topologies"


def test_it_follows_the_job_and_gives_way_to_the_result(page, server, client):
    held = []
    page.route(f"**{ADDRESS}", lambda route: held.append(route))

    def answer(progress):
        while not held:
            page.wait_for_timeout(20)
        text = client.get(ADDRESS, environ_base={PROGRESS: progress}).text
        held.pop().fulfill(status=202, content_type="text/html", body=text)

    page.goto("/examples/four-apes/result")
    page.evaluate("address => { location = address }", ADDRESS)
    answer(Progress(12, 0))
    expect(page.locator("main")).to_contain_text("12 requests come before yours")
    answer(Progress(0, 0.4))
    expect(page.get_by_role("progressbar", name="It is 40% done.")).to_have_attribute("value", "0.4")
    page.unroute_all()
    expect(page.get_by_role("heading", name="Where the methods come")).to_be_visible()
