"""A cache that is bounded in bytes."""

import gc
import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache, cached

_MEGABYTE = 1024 * 1024
T = TypeVar("T")


class _Collecting(LRUCache[Hashable, T]):
    """For values that refer to themselves. Only the garbage collector frees those, and it counts no bytes."""

    _dropped = 0.0

    def popitem(self) -> tuple[Hashable, T]:
        if self._dropped > 32 * _MEGABYTE:
            self._dropped = 0
            gc.collect()
        before, item = self.currsize, super().popitem()
        self._dropped += before - self.currsize
        return item


class Cache(Generic[T]):
    """Remembers what was last made, up to a size in bytes. Threads that want the same thing make it once."""

    def __init__(self, megabytes: int, size_of: Callable[[T], int], *, are_cyclic: bool = False) -> None:
        kind = _Collecting if are_cyclic else LRUCache
        self.entries: LRUCache[Hashable, T] = kind(megabytes * _MEGABYTE, size_of)

        @cached(self.entries, key=lambda key, make: key, condition=threading.Condition())
        def get(key: Hashable, make: Callable[[], T]) -> T:
            return make()

        self.get: Callable[[Hashable, Callable[[], T]], T] = get
