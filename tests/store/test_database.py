import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from cladewalk import InputError
from cladewalk.store import Quota, Store, StoreUnavailableError, engines
from cladewalk.store.tables import metadata, quotas
from tests.conftest import POSTGRESQL_URL
from tests.quotas import usage
from tests.servers import free_port

UPLOADS_QUOTA = quotas.c.name == "uploads"


def start_python(script, *arguments):
    command = [sys.executable, "-u", "-c", script, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_migrations_make_exactly_the_tables(store):
    with store.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_migrating_again_keeps_what_is_there(store):
    with store.writing() as connection:
        store.reserve(connection, Quota.UPLOADS, 7)
    store.migrate()
    assert usage(store) == {Quota.UPLOADS: 7, Quota.SELF_STUDY: 0, Quota.EXERCISES: 0}


def test_processes_can_migrate_at_the_same_moment(database_url):
    script = """
import sys, alembic.command
from cladewalk.store import Store
store = Store(sys.argv[1], 0)
input("ready\\n")
store.migrate()
with store.reading() as connection:
    print(connection.exec_driver_sql("SELECT count(*) FROM rooms").scalar())
"""
    processes = [start_python(script, database_url) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    assert [process.communicate()[0] for process in processes] == ["3\n"] * 3


def test_a_database_from_a_later_release_is_refused(store):
    with store.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(InputError, match="from a later Cladewalk"):
        store.migrate()


def test_what_a_writer_has_read_stays_true(store, database_url):
    def count_up(store):
        for _ in range(15):
            with store.writing() as connection:
                used = connection.scalar(sa.select(quotas.c.used).where(UPLOADS_QUOTA))
                connection.execute(quotas.update().where(UPLOADS_QUOTA).values(used=used + 1))

    with closing(Store(database_url, 0)) as other, ThreadPoolExecutor(8) as threads:
        list(threads.map(count_up, [store, other] * 4))
    assert usage(store)[Quota.UPLOADS] == 120


def test_a_reader_sees_one_moment_and_waits_for_no_writer(store):
    used = sa.select(quotas.c.used).where(UPLOADS_QUOTA)
    with store.reading() as reader:
        with store.writing() as writer:
            store.reserve(writer, Quota.UPLOADS, 5)
            assert reader.scalar(used) == 0
        assert reader.scalar(used) == 0
    assert usage(store)[Quota.UPLOADS] == 5


def test_a_reader_cannot_write(store):
    with pytest.raises((sa.exc.DBAPIError, StoreUnavailableError)) as refusal, store.reading() as connection:
        store.reserve(connection, Quota.UPLOADS, 5)
    assert re.search("read-?only", str(refusal.value.__cause__))


def test_a_killed_process_keeps_its_commits_and_frees_its_turn(store, database_url):
    script = """
import sys
from cladewalk.store import Quota, Store
store = Store(sys.argv[1], 1000)
with store.writing() as connection:
    store.reserve(connection, Quota.UPLOADS, 1)
with store.writing() as connection:
    store.reserve(connection, Quota.UPLOADS, 10)
    input("halfway\\n")
"""
    with start_python(script, database_url) as process:
        assert process.stdout.readline() == "halfway\n"
        process.kill()
    with store.writing() as connection:
        store.reserve(connection, Quota.UPLOADS, 100)
    assert usage(store)[Quota.UPLOADS] == 101


def test_a_full_disk_is_an_outage_and_loses_nothing(tmp_path):
    def fill(store):
        with store.writing() as connection:
            store.reserve(connection, Quota.UPLOADS, 5)
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
            connection.exec_driver_sql("CREATE TABLE large AS SELECT zeroblob(1000000)")

    with closing(Store(f"sqlite:///{tmp_path / 'db'}", 1000)) as store:
        store.migrate()
        with pytest.raises(StoreUnavailableError) as failure:
            fill(store)
        assert "disk is full" in str(failure.value.__cause__)
        assert usage(store)[Quota.UPLOADS] == 0


@pytest.mark.skipif(not POSTGRESQL_URL, reason="needs PostgreSQL")
def test_an_sql_ascii_database_keeps_text():
    url = sa.make_url(POSTGRESQL_URL).set(drivername="postgresql+psycopg")
    with sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool).connect() as server:
        server.exec_driver_sql("CREATE DATABASE cladewalk_ascii ENCODING 'SQL_ASCII' TEMPLATE template0")
        try:
            with closing(Store(url.set(database="cladewalk_ascii").render_as_string(False), 0)) as store:
                store.migrate()
                with store.writing() as connection:
                    connection.execute(quotas.insert().values(name="Zoë 李", used=0))
                    assert "Zoë 李" in connection.scalars(sa.select(quotas.c.name)).all()
        finally:
            server.exec_driver_sql("DROP DATABASE cladewalk_ascii WITH (FORCE)")


def test_the_folder_of_a_new_database_is_made(tmp_path):
    path = tmp_path / "new folder" / "données" / "db.sqlite3"
    with closing(Store(f"sqlite:///{path}", 0)) as store:
        store.migrate()
    assert path.is_file()


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("My notes. " * 100)
    with pytest.raises(InputError, match=r"notes\.txt cannot be used: file is not a database"):
        Store(f"sqlite:///{path}", 0).migrate()
    assert path.read_text() == "My notes. " * 100


def test_a_database_that_does_not_answer_is_named_without_its_password():
    store = Store(f"postgresql://teacher:hunter2@127.0.0.1:{free_port()}/class", 0)
    with pytest.raises(InputError, match=r"teacher:\*\*\*@127\.0\.0\.1.* cannot be used") as refusal:
        store.migrate()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("url", ["db.sqlite3", "sqlite://", "sqlite:///:memory:", "mysql://127.0.0.1/db"])
def test_an_unusable_address_is_refused_with_examples(url):
    with pytest.raises(InputError, match="Write it as sqlite:"):
        Store(url, 0)


def test_a_missing_driver_is_explained(monkeypatch):
    monkeypatch.setattr(engines, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[postgresql\]"):
        Store("postgresql://127.0.0.1/class", 0)
