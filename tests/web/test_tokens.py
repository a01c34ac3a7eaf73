import re
from contextlib import closing

import numpy as np
import pytest
from scipy.spatial.distance import squareform

from cladewalk.core.data.matrix import Matrix
from cladewalk.formats.packed import DamagedError
from cladewalk.store import Quota, Store, StoreFullError
from cladewalk.web.addresses.tokens import NotStoredError, dataset_for, inline_token, is_stored, token_for
from tests.datasets import contents
from tests.quotas import usage


def matrix_of(count):
    values = np.random.default_rng(count).integers(1, 1000, count * (count - 1) // 2) / 1000
    return Matrix(tuple(f"taxon {number}" for number in range(count)), squareform(values))


@pytest.fixture
def elsewhere(tmp_path):
    """Another server's store, with no room."""
    with closing(Store(f"sqlite:///{tmp_path / 'elsewhere.sqlite3'}", capacity=0)) as store:
        store.migrate()
        yield store


def test_small_data_travels_in_the_link(store, elsewhere):
    token = token_for(matrix_of(30), store)
    assert re.fullmatch(r"[\w-]{1,1700}", token, re.ASCII)
    assert not is_stored(token)
    assert usage(store)[Quota.UPLOADS] == 0
    assert contents(dataset_for(token, elsewhere)) == contents(matrix_of(30))


def test_a_link_holds_up_to_1700_characters():
    assert len(inline_token(bytes(1275))) == 1700
    assert inline_token(bytes(1276)) is None


def test_large_data_opens_only_where_it_is_stored(store, elsewhere):
    token = token_for(matrix_of(60), store)
    assert is_stored(token)
    assert contents(dataset_for(token, store)) == contents(matrix_of(60))
    with pytest.raises(NotStoredError, match="does not have it"):
        dataset_for(token, elsewhere)


def test_a_full_store_refuses_only_large_data(elsewhere):
    assert not is_stored(token_for(matrix_of(6), elsewhere))
    with pytest.raises(StoreFullError):
        token_for(matrix_of(60), elsewhere)


@pytest.mark.parametrize("count", [5, 6, 7, 60])
def test_a_cut_or_damaged_link_says_so(store, count):
    token = token_for(matrix_of(count), store)
    cuts = [token[:length] for length in range(len(token))]
    strays = [token[:place] + stray + token[place:] for place in (0, 9, len(token)) for stray in "A=. é\0\n"]
    for damaged in cuts + strays:
        with pytest.raises(DamagedError, match="cut short or damaged"):
            dataset_for(damaged, store)
