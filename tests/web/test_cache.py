"""The cache of computed procedures, and what proxies are told."""

import gc
import re
import weakref

import numpy as np
import pytest

from cladewalk.core.data.characters import Characters
from cladewalk.procedures.registry import walk_through
from cladewalk.web.addresses import address
from cladewalk.web.runtime import cache
from cladewalk.web.runtime.services import services
from tests.web.pages import FOUR_TAXA, folder_for


def table_of_characters(seed):
    states = np.random.default_rng(seed).choice(["red", "green", "blue"], (6, 3000))
    rows = [["", *(f"c{column}" for column in range(3000))]]
    rows += [[f"taxon {row}", *states[row]] for row in range(6)]
    return "\n".join(map("\t".join, rows))


@pytest.fixture
def small_app(monkeypatch, request):
    """One table of characters would overfill its cache."""
    monkeypatch.setattr(cache, "CAPACITY", 300_000)
    return request.getfixturevalue("app")


@pytest.fixture
def walks(monkeypatch):
    """A weak reference to each walkthrough that an address has led to."""
    made = []

    def noted(*arguments, **keywords):
        made.append(weakref.ref(walk := walk_through(*arguments, **keywords)))
        return walk

    monkeypatch.setattr(address, "walk_through", noted)
    return made


@pytest.fixture
def no_cycle_collection():
    """Whatever is part of a reference cycle now stays in memory."""
    gc.disable()
    yield
    gc.enable()


def test_data_too_large_for_the_cache_is_still_worked_out_once(small_app, walks):
    client = small_app.test_client()
    folder = folder_for(client, table_of_characters(1))
    for step in ("data", "coded", "similarities", "round-1-pick", "result"):
        assert client.get(f"{folder}/{step}").status_code == 200
    assert len(walks) == 1
    assert isinstance(walks[0]().dataset, Characters)


@pytest.mark.usefixtures("no_cycle_collection")
def test_nothing_but_the_cache_keeps_a_walkthrough(small_app, walks):
    client = small_app.test_client()
    for seed in range(4):
        assert client.get(f"{folder_for(client, table_of_characters(seed))}/similarities").status_code == 200
    assert [walk() is not None for walk in walks] == [False, False, True, True]


@pytest.mark.usefixtures("no_cycle_collection")
@pytest.mark.parametrize("method", ["upgma", "nj"])
@pytest.mark.parametrize("name", ["six-taxa", "vertebrates", "hominoid-mtdna"])
def test_a_walkthrough_and_its_procedures_are_freed_as_they_leave_the_cache(app, walks, name, method):
    client = app.test_client()
    for page in ("data", "round-1-pick", "round-1-reduce", "result", "all", "fit", "compare", "ties"):
        assert client.get(f"/examples/{name}/{page}?method={method}").status_code == 200, page
    procedures = [weakref.ref(procedure) for walk in walks for procedure in walk().chain]
    assert procedures
    with app.app_context():
        services().computed.entries.clear()
    assert [each() for each in (*walks, *procedures) if each()] == []


def test_a_proxy_may_keep_only_what_depends_on_its_address_alone(client):
    for page in ("/", "/learn", "/examples/four-apes/result", f"{folder_for(client, FOUR_TAXA)}/tree.nwk"):
        control = client.get(page).cache_control
        assert (control.public, control.max_age, control.s_maxage) == (True, 0, 600), page
    attempt = client.post("/examples/four-apes/practice").location
    for page in (attempt, "/teach", "/e", "/healthz", "/practice/new", "/worksheets", "/examples/none"):
        control = client.get(page).cache_control
        assert not control.public, page
        assert control.no_store or control.private, page


def test_the_menus_that_are_kept_from_step_to_step_follow_the_selection_and_the_mode(client):
    def menus(page):
        return re.search(
            r'id="method".*?class="actions"', client.get(f"/examples/four-apes/{page}").text, re.S
        )[0]

    plain = menus("data")
    assert "cell=d.0.1" in menus("data?cell=d.0.1")
    assert "present=on" in menus("result?present=on")
    assert menus("round-1-pick") == plain
    assert "round-1-pick" not in menus("round-1-pick?decimals=3")
