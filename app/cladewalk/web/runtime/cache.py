"""The cache of computed procedures: datasets, their walkthroughs, and what is worked out from those."""

import threading
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from cachetools import LRUCache, cached

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.trees.sample import MOST_TALLIED
from cladewalk.core.trees.topologies import Ranking
from cladewalk.procedures.bootstrap.procedure import BootstrapRun

CAPACITY = 192 * 2**20  # bytes
T = TypeVar("T")


def footprint(value: object) -> int:
    """The bytes charged for an entry, by the size of its data. `benchmarks/caches.py` checks the rates."""
    size, dataset = 128 * 1024, getattr(value, "dataset", value)
    if isinstance(dataset, Dataset):
        size += len(dataset.taxa) * (8192 + 128 * len(dataset.taxa))
        size += 2 * len(dataset.reading.source)
    if isinstance(dataset, Alignment):
        size += 4 * len(dataset.taxa) * dataset.length
    if isinstance(dataset, Characters | Measurements):
        size += 20 * len(dataset.taxa) * len(dataset.names)
    if isinstance(value, Ranking):
        size += 256 * value.count
    if isinstance(run := getattr(value, "procedure", None), BootstrapRun):
        size += 150 * len(run.taxa) * (len(run.sample) + MOST_TALLIED)  # if no group ever recurs
    # The largest data must fit too, with two walkthroughs, or each of its steps would work it out anew.
    return min(size, CAPACITY // 3)


class Computed:
    """Keeps what was used last. Threads that want the same thing make it once."""

    def __init__(self) -> None:
        self.entries: LRUCache[Hashable, object] = LRUCache(CAPACITY, footprint)
        remembering = cached(self.entries, key=lambda key, make: key, condition=threading.Condition())
        self._get = remembering(lambda key, make: make())

    def get(self, key: tuple[str, *tuple[Hashable, ...]], make: Callable[[], T]) -> T:
        """The key starts with a word for what is kept, and goes on with all that it depends on."""
        return cast(T, self._get(key, make))
