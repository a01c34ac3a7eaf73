"""The cache of computed procedures, and what proxies are told."""

import gc
import weakref

import numpy as np
import pytest

from cladewalk.core.data.characters import Characters
from cladewalk.procedures.registry import walk_through
from cladewalk.web.addresses import address
from cladewalk.web.runtime import cache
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

    def noted(*arguments):
        made.append(weakref.ref(walk := walk_through(*arguments)))
        return walk

    monkeypatch.setattr(address, "Walkthrough", noted)
    return made


def test_data_too_large_for_the_cache_is_still_worked_out_once(small_app, walks):
    client = small_app.test_client()
    folder = folder_for(client, table_of_characters(1))
    for step in ("data", "coded", "similarities", "round-1-pick", "result"):
        assert client.get(f"{folder}/{step}").status_code == 200
    assert len(walks) == 1
    assert isinstance(walks[0]().dataset, Characters)


def test_nothing_but_the_cache_keeps_a_walkthrough(small_app, walks):
    client = small_app.test_client()
    for seed in range(4):
        assert client.get(f"{folder_for(client, table_of_characters(seed))}/similarities").status_code == 200
    gc.collect()
    assert [walk() is not None for walk in walks] == [False, False, True, True]


def test_a_proxy_may_keep_only_what_depends_on_its_address_alone(client):
    for page in ("/", "/learn", "/examples/four-apes/result", f"{folder_for(client, FOUR_TAXA)}/tree.nwk"):
        control = client.get(page).cache_control
        assert (control.public, control.max_age, control.s_maxage) == (True, 0, 600), page
    attempt = client.post("/examples/four-apes/practice").location
    for page in (attempt, "/teach", "/e", "/healthz", "/practice/new", "/worksheets", "/examples/none"):
        control = client.get(page).cache_control
        assert not control.public, page
        assert control.no_store or control.private, page
