"""Fixtures for the app, its databases, a real server and a real browser."""

import os
import uuid
from contextlib import closing

import hypothesis
import pytest
import sqlalchemy as sa
from playwright.sync_api import sync_playwright

from cladewalk.store import Store
from tests.chromium import launch_chromium
from tests.fonts import FAMILIES, font_script
from tests.servers import running_server
from tests.web.pages import UnmarkedResponse

hypothesis.settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("quick")

POSTGRESQL_URL = os.environ.get("CLADEWALK_TEST_POSTGRESQL_URL")


def sqlite_url(folder):
    return f"sqlite:///{folder / 'cladewalk.sqlite3'}"


@pytest.fixture(params=["sqlite", "postgresql"] if POSTGRESQL_URL else ["sqlite"])
def database_url(request, tmp_path):
    """An empty database. The test runs once on each kind that is at hand."""
    if request.param == "sqlite":
        yield sqlite_url(tmp_path)
        return
    url, name = sa.make_url(POSTGRESQL_URL), f"cladewalk_test_{uuid.uuid4().hex}"
    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT", poolclass=sa.NullPool
    )
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def store(database_url):
    """A migrated store of 10 MB, on each kind of database."""
    with closing(Store(database_url, capacity=10_000_000)) as store:
        store.migrate()
        yield store


@pytest.fixture
def app(tmp_path):
    from cladewalk.web import create_app
    from cladewalk.web.settings import Settings

    app = create_app(Settings(database_url=sqlite_url(tmp_path)))
    app.testing = True
    return app


@pytest.fixture
def client(app):
    client = app.test_client()
    client.response_wrapper = UnmarkedResponse
    return client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of a real server, with no slash at the end."""
    with running_server(sqlite_url(tmp_path_factory.mktemp("server"))) as running:
        yield running.url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture(params=FAMILIES)
def font(request):
    """The test runs twice, with its pages set in a wide font and in a narrow one."""
    return font_script(request.param)


@pytest.fixture
def new_page(request, browser):
    """Open a page in a browser context of its own, given Playwright's options for that context.

    The test fails if a script throws or the content security policy blocks something, on any page.
    """
    defaults = {"viewport": {"width": 1366, "height": 768}}
    if "server" in request.fixturenames:
        defaults["base_url"] = request.getfixturevalue("server")
    contexts, faults = [], []

    def note_violation(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        if "font" in request.fixturenames:
            context.add_init_script(request.getfixturevalue("font"))
        context.on("weberror", lambda fault: faults.append(fault.error.stack or fault.error.message))
        context.on("console", note_violation)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def page(new_page):
    return new_page()
