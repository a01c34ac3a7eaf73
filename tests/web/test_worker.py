"""A worker's choices: what it keeps, and where a reply is made."""

import asyncio
import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from flask import request

from cladewalk.core.progress import report_progress
from cladewalk.web import create_app
from cladewalk.web.runtime.long_jobs import IN_FOREGROUND, SEND_TO_BACKGROUND
from cladewalk.web.runtime.server import background, worker
from tests.web.pages import FOUR_TAXA, folder_for


@pytest.fixture
def site(app, monkeypatch):
    """A thread stands in for the background process. `made` lists the requests that the app answered."""
    made, jobs_may_end, elsewhere = [], threading.Event(), ThreadPoolExecutor(1)

    @app.after_request
    def note(response):
        if response.status_code not in (202, SEND_TO_BACKGROUND):
            made.append(request.path)
        return response

    monkeypatch.setattr(background, "_new_pool", lambda fraction: elsewhere)
    for module in (background, worker):
        monkeypatch.setattr(module, "served_app", lambda: app)
    application = worker.Worker()
    elsewhere.submit(jobs_may_end.wait, 60)

    async def ask(address, method="GET", body=b"", **headers):
        path, _, query = address.partition("?")
        headers = [(name.encode(), value.encode()) for name, value in ({"host": "a.test"} | headers).items()]
        scope = {"method": method, "path": path, "query_string": query.encode(), "http_version": "1.1"}
        received, sent = asyncio.Queue(), asyncio.Queue()
        received.put_nowait({"type": "http.request", "body": body})
        await application(scope | {"headers": headers}, received.get, sent.put)
        start, text = sent.get_nowait(), sent.get_nowait()["body"].decode(errors="replace")
        headers = {name.decode(): value.decode() for name, value in start["headers"]}
        return SimpleNamespace(status=start["status"], headers=headers, text=text)

    yield SimpleNamespace(ask=ask, made=made, jobs_may_end=jobs_may_end)
    jobs_may_end.set()


def run(story):
    """In a thread of its own, since Playwright may have an event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(story, 60)).result()


def test_a_public_page_is_made_once_for_each_address(site):
    async def story():
        pages = await asyncio.gather(*(site.ask("/examples/four-apes/share") for _ in range(20)))
        pages.append(await site.ask("/examples/four-apes/share"))
        assert (len(site.made), len({page.text for page in pages})) == (1, 1)
        assert "http://a.test/" in pages[0].text
        assert "http://b.test/" in (await site.ask("/examples/four-apes/share", host="b.test")).text
        assert "method=nj" in (await site.ask("/examples/four-apes/share?method=nj")).text

    run(story())


def test_private_pages_and_fresh_draws_are_never_shared(site):
    async def story():
        attempt = (await site.ask("/examples/four-apes/practice", "POST")).headers["location"]
        for _ in range(2):
            assert (await site.ask(attempt)).status == 200
        assert site.made.count(attempt) == 2
        draws = await asyncio.gather(*(site.ask("/practice/new") for _ in range(5)))
        assert len({draw.headers["location"] for draw in draws}) > 3

    run(story())


def test_a_hundred_long_jobs_hold_up_no_step_and_all_get_their_result(site):
    async def story():
        pages = ("all", "tree.pdf", "topologies", "ties") * 25
        jobs = [asyncio.create_task(site.ask(f"/examples/four-apes/{page}")) for page in pages]
        await asyncio.sleep(0)
        assert (await site.ask("/examples/four-apes/result")).status == 200
        assert not any(job.done() for job in jobs)
        site.jobs_may_end.set()
        assert {page.status for page in await asyncio.gather(*jobs)} == {200}
        assert len(site.made) == 5

    run(story())


def test_a_locked_database_holds_up_only_what_needs_it(site, app):
    async def story():
        starts = [asyncio.create_task(site.ask("/examples/four-apes/practice", "POST")) for _ in range(20)]
        await asyncio.sleep(0)
        form = {"content-type": "application/x-www-form-urlencoded"}
        assert (await site.ask("/examples/six-taxa/result")).status == 200
        assert (await site.ask("/api/trace", "POST", FOUR_TAXA.encode())).status == 200
        assert (
            await site.ask("/walk", "POST", urlencode({"data": FOUR_TAXA}).encode(), **form)
        ).status == 303
        assert not any(start.done() for start in starts)
        assert {reply.status for reply in await asyncio.gather(*starts)} == {503}

    with app.extensions["cladewalk"].store.writing():
        run(story())


@pytest.mark.parametrize(("query", "status"), [("", 200), ("?method=none", 400)])
def test_a_browser_sees_its_place_in_line_and_comes_back_for_the_result(site, monkeypatch, query, status):
    monkeypatch.setattr(worker, "PROGRESS_SECONDS", 0.05)
    address = f"/examples/four-apes/ties{query}"

    async def story():
        first = await site.ask("/examples/four-apes/all", accept="text/html")
        second = await site.ask(address, accept="text/html")
        assert (first.status, second.status, second.headers["cache-control"]) == (202, 202, "no-store")
        assert "before yours" not in first.text
        assert "1 request comes before yours" in second.text
        program = asyncio.create_task(site.ask(address))
        file = asyncio.create_task(site.ask("/examples/four-apes/tree.pdf", accept="text/html"))
        assert (await asyncio.wait([program, file], timeout=0.3))[0] == set()
        site.jobs_may_end.set()
        assert ((await program).status, (await file).status) == (status, 200)
        assert (await site.ask(address, accept="text/html")).status == status
        assert site.made.count("/examples/four-apes/ties") == 1

    run(story())


def test_the_background_process_says_how_far_it_is(tmp_path, monkeypatch):
    monkeypatch.setenv("CLADEWALK_DATABASE_URL", f"sqlite:///{tmp_path / 'db'}")
    jobs = background.Background()
    jobs._line += ["first", "second"]
    jobs._pool.submit(report_progress, 0.25).result()
    assert [*map(jobs.progress_of, ("first", "second", "third"))] == [(0, 0.25), (1, 0), None]
    jobs._pool.shutdown()


def test_the_background_process_is_replaced_if_it_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("CLADEWALK_DATABASE_URL", f"sqlite:///{tmp_path / 'db'}")
    environ = {"REQUEST_METHOD": "GET", "PATH_INFO": "/healthz", "HTTP_HOST": "a.test", "body": b""}
    jobs = background.Background()
    os.kill(jobs.started.result(), signal.SIGTERM)
    assert run(jobs.reply_to(environ | {"wsgi.url_scheme": "http"})).status == 200
    jobs._pool.shutdown()


def test_of_the_pages_about_many_taxa_only_the_steps_stay_in_the_worker(client):
    folder = folder_for(client, "".join(f">t{number}\nACGT\n" for number in range(100)))

    def status(page):
        return client.get(f"{folder}/{page}", environ_base={IN_FOREGROUND: True}).status_code

    assert [*map(status, ("result", "fit", "tree.svg"))] == [200, SEND_TO_BACKGROUND, SEND_TO_BACKGROUND]


@pytest.mark.parametrize(("taxa", "sites"), [(201, 40), (20, 80_000)])
def test_even_a_step_of_the_largest_data_is_a_long_job(app, client, taxa, sites):
    sequences = ("".join(random.Random(number).choices("ACGT", k=sites)) for number in range(taxa))
    text = "".join(f">t{number}\n{sequence}\n" for number, sequence in enumerate(sequences))
    step = client.post("/walk", data={"data": text, "model": "p"}).location
    worker = create_app(app.extensions["cladewalk"].settings).test_client()  # it did not see the upload
    assert worker.get(step, environ_base={IN_FOREGROUND: True}).status_code == SEND_TO_BACKGROUND
    assert client.get(step).status_code == 200
