"""What people see while the database is locked, full or gone."""

import html
import re
import time
from contextlib import closing

import pytest
import sqlalchemy as sa

from cladewalk.store import Store, database, outages
from cladewalk.web import create_app
from cladewalk.web.settings import Settings
from tests.classroom import OWN, Class, right_answers


@pytest.fixture
def client(database_url, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.2)
    monkeypatch.setattr(outages, "PAUSE_SECONDS", 0)
    app = create_app(Settings(database_url=database_url))
    with closing(app.extensions["cladewalk"].store):
        yield app.test_client()


@pytest.fixture
def other_writer(database_url):
    with closing(Store(database_url, 0)) as store:
        yield store


def carried(page):
    fields = re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', page.text)
    return {html.unescape(name): html.unescape(value) for name, value in fields}


def test_an_answer_that_was_not_saved_can_be_sent_again(client, other_writer):
    student = Class(client, **OWN).join("Ada")
    with other_writer.writing():
        refused = student.answer(right_answers(student.saved.attempt))
        assert (refused.status_code, "That was not saved" in refused.text) == (503, True)
        assert client.get("/healthz").status_code == 503
        assert client.get(student.link, follow_redirects=True).status_code == 200
    assert not student.saved.attempt.work.answers
    assert client.post(refused.request.path, data=carried(refused)).status_code == 303
    assert len(student.saved.attempt.work.answers) == 1
    assert client.get("/healthz").json == {"status": "ok"}


def test_any_form_keeps_its_text(client, other_writer):
    typed = OWN | {"title": '"><b>Week 3'}
    with other_writer.writing():
        refused = client.post("/teach", data=typed)
    assert (refused.status_code, carried(refused)) == (503, typed)


def test_a_class_does_not_wait_in_turn_to_fail(client, other_writer, monkeypatch, caplog):
    monkeypatch.setattr(outages, "PAUSE_SECONDS", 60)
    with other_writer.writing():
        assert {client.post("/examples/four-apes/practice").status_code for _ in range(20)} == {503}
    assert caplog.text.count("The database cannot be used") == 1
    later = time.monotonic() + 61
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert client.post("/examples/four-apes/practice").status_code == 303


def test_a_database_that_goes_away_and_comes_back(client, database_url, tmp_path):
    student = Class(client, **OWN).join("Ada")
    url = sa.make_url(database_url)

    def let_in(is_allowed):
        if url.drivername == "sqlite":  # as when its disk is unplugged
            client.application.extensions["cladewalk"].store.close()
            path, away = tmp_path / "cladewalk.sqlite3", tmp_path / "away"
            return (path.rmdir(), away.rename(path)) if is_allowed else (path.rename(away), path.mkdir())
        server = url.set(drivername="postgresql+psycopg", database="postgres")
        with sa.create_engine(server, poolclass=sa.NullPool).begin() as connection:
            connection.exec_driver_sql(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS {is_allowed}")
            return connection.exec_driver_sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
                (url.database,),
            )

    let_in(False)
    refused = client.get(student.link)
    assert (refused.status_code, "What was saved before is kept" in refused.text) == (503, True)
    assert client.get("/healthz").status_code == 503
    assert client.get("/examples/four-apes/result").status_code == 200
    let_in(True)
    assert client.get(student.link, follow_redirects=True).status_code == 200
