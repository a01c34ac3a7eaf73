"""The databases of earlier releases, on each kind of database."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from cladewalk.store import Quota, Store, database
from cladewalk.store.attempts import purge_attempts
from cladewalk.web import create_app
from cladewalk.web.settings import Settings
from tests.classroom import csv_rows
from tests.quotas import usage

RELEASE = Path(__file__).parents[1] / "releases" / "0.2.0"


@pytest.fixture
def links(database_url, tmp_path, monkeypatch):
    """Fill the database as 0.2.0 left it, and give that release's links."""
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as dump:
        dump.executescript((RELEASE / "database.sql").read_text(encoding="utf-8"))
    old, config, tables = sa.create_engine(f"sqlite:///{tmp_path / 'old.sqlite3'}"), Config(), sa.MetaData()
    tables.reflect(old)
    config.set_main_option("script_location", str(Path(database.__file__).with_name("migrations")))
    with closing(Store(database_url, 0)) as store, store.writing() as connection, old.connect() as source:
        config.attributes["connection"] = connection
        command.upgrade(config, "003")
        connection.execute(tables.tables["rooms"].delete())
        for name in ("rooms", "uploads", "exercises", "attempts", "answers"):
            rows = source.execute(tables.tables[name].select()).mappings().all()
            connection.execute(tables.tables[name].insert(), rows)
    old.dispose()
    found = json.loads((RELEASE / "links.json").read_text(encoding="utf-8"))
    monkeypatch.setattr("time.time", lambda: float(found["made"]))
    return found


def test_exercises_open_with_one_part_and_the_same_marks_and_give_all_their_room_back(database_url, links):
    app = create_app(Settings(database_url))
    client, store = app.test_client(), app.extensions["cladewalk"].store
    with closing(store):
        for attempt in links["attempts"].values():
            assert f'data-step="{attempt["step"]}"' in client.get(attempt["url"], follow_redirects=True).text
        for exercise in links["exercises"].values():
            results, before = exercise["results"], exercise["rows"]
            assert csv_rows(client.get(f"{results}results.csv").data) == before
            [mark] = csv_rows(client.get(f"{results}marks.csv").data)
            assert int(mark["Mark (%)"]) == max(int(row["Score (%)"]) for row in before)
            assert client.get(f"{results}exercise.toml").text.count("[[parts]]") == 1
            client.post(f"{results}delete")
        purge_attempts(store, -1)
        assert (usage(store)[Quota.EXERCISES], usage(store)[Quota.SELF_STUDY]) == (0, 0)
