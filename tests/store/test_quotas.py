from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from cladewalk.store import Quota, Store, StoreFullError
from cladewalk.store.uploads import load_upload, save_upload
from tests.quotas import usage


def reserve(store, quota, size, **options):
    with store.writing() as connection:
        store.reserve(connection, quota, size, **options)


def test_the_quotas_add_up_to_the_capacity(store):
    assert sum(store.limits.values()) == 10_000_000


@pytest.mark.parametrize("full", Quota)
def test_a_full_quota_takes_nothing_from_the_others(store, full):
    reserve(store, full, store.limits[full])
    with pytest.raises(StoreFullError, match="no room left"):
        reserve(store, full, 1)
    for quota in set(Quota) - {full}:
        reserve(store, quota, store.limits[quota])
    assert usage(store) == store.limits


def test_students_at_work_write_past_the_cap_until_room_is_given_back(store):
    quota = Quota.EXERCISES
    reserve(store, quota, store.limits[quota] + 10, past_cap=True)
    with store.writing() as connection:
        store.release(connection, quota, 15)
    with pytest.raises(StoreFullError):
        reserve(store, quota, 6)
    reserve(store, quota, 5)
    assert usage(store)[quota] == store.limits[quota]


def test_a_reservation_is_undone_with_its_transaction(store):
    def reserve_twice():
        with store.writing() as connection:
            store.reserve(connection, Quota.UPLOADS, 5)
            store.reserve(connection, Quota.EXERCISES, 10**12)

    with pytest.raises(StoreFullError):
        reserve_twice()
    assert usage(store)[Quota.UPLOADS] == 0


def test_a_rush_fills_a_quota_exactly(store, database_url):
    def gets_a_tenth(store):
        try:
            reserve(store, Quota.SELF_STUDY, store.limits[Quota.SELF_STUDY] // 10)
        except StoreFullError:
            return False
        return True

    with closing(Store(database_url, 10_000_000)) as other, ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(gets_a_tenth, [store, other] * 15)) == 10


def test_an_upload_is_kept_and_charged_once(store):
    data = bytes(range(256)) * 10
    with ThreadPoolExecutor(4) as threads:
        [digest] = set(threads.map(lambda _: save_upload(store, data), range(8)))
    assert load_upload(store, digest) == data
    assert len(data) < usage(store)[Quota.UPLOADS] < 2 * len(data)
    assert load_upload(store, "0" * 32) is None


def test_a_full_store_refuses_only_new_uploads(store, database_url):
    digest = save_upload(store, b"old")
    with closing(Store(database_url, capacity=0)) as full:
        with pytest.raises(StoreFullError, match="too large for a link"):
            save_upload(full, b"new")
        assert save_upload(full, b"old") == digest
        assert load_upload(full, digest) == b"old"
