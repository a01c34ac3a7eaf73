"""A worker's choices: what it keeps, and where a reply is made."""

import asyncio
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from flask import request

from cladewalk.web.runtime.server import background, worker


@pytest.fixture
def site(app, monkeypatch):
    """A thread stands in for the background process. `made` lists the requests that reached the app."""
    made, jobs_may_end, elsewhere = [], threading.Event(), ThreadPoolExecutor(1)

    @app.before_request
    def note():
        made.append(request.path)

    monkeypatch.setattr(background, "_new_pool", lambda: elsewhere)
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
        pages = ("all", "tree.svg", "topologies", "ties") * 25
        jobs = [asyncio.create_task(site.ask(f"/examples/four-apes/{page}")) for page in pages]
        await asyncio.sleep(0)
        assert (await site.ask("/examples/four-apes/result")).status == 200
        assert not any(job.done() for job in jobs)
        site.jobs_may_end.set()
        assert {page.status for page in await asyncio.gather(*jobs)} == {200}
        assert len(site.made) == 5

    run(story())


def test_the_background_process_is_replaced_if_it_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("CLADEWALK_DATABASE_URL", f"sqlite:///{tmp_path / 'db'}")
    environ = {"REQUEST_METHOD": "GET", "PATH_INFO": "/healthz", "HTTP_HOST": "a.test", "body": b""}
    jobs = background.Background()
    os.kill(jobs.started.result(), signal.SIGTERM)
    assert run(jobs.reply_to(environ | {"wsgi.url_scheme": "http"})).status == 200
    jobs._pool.shutdown()
