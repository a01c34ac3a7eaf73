"""The slow answers, each worked out once for all who ask, and never at the cost of others' steps."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from flask import current_app
from flask.blueprints import BlueprintSetupState
from werkzeug.exceptions import ServiceUnavailable

from cladewalk.core.clustering.tie_search import TieOutcomes, search_ties
from cladewalk.core.trees.topologies import MAX_RANKED_TAXA, Ranking, rank_topologies
from cladewalk.judging.conditions import Breaches, breaches
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.web.runtime.cache import Cache

MOST_WAITING = 20  # each holds one of the server's 32 threads; the rest stay free for steps
_QUICK_WORK = 300  # enough for the ties of most data, which then need not wait behind a long search


def _ties_size(found: TieOutcomes) -> int:
    count = len(found.outcomes[0].tree.taxa)
    return len(found.outcomes) * count * (600 + 4 * count) + 64 * sum(map(len, found.shared)) + 1024


class BusyError(ServiceUnavailable):
    def get_headers(self, *args: Any, **kwargs: Any) -> list[tuple[str, str]]:
        return [*super().get_headers(*args, **kwargs), ("Retry-After", "3"), ("Refresh", "3")]


class Searches:
    def __init__(self) -> None:
        self._ties: Cache[TieOutcomes] = Cache(32, _ties_size)
        self._rankings: Cache[Ranking] = Cache(16, lambda ranking: 240 * ranking.count + 2048)
        self._breaches: Cache[Breaches] = Cache(1, lambda _: 2048)
        self._places = threading.Semaphore(MOST_WAITING)
        # Searches that ran together would finish no sooner, and each would take its turn ahead of every step.
        self._searching_ties, self._ranking = threading.Lock(), threading.Lock()

    def ties(self, walk: Calculation) -> TieOutcomes:
        method, paper, notation = walk.method.name, walk.paper, walk.options.notation
        search = partial(search_ties, walk.distances, walk.taxa, method, paper=paper, notation=notation)

        def find() -> TieOutcomes:
            if (found := search(max_work=_QUICK_WORK)).complete:
                return found
            with self._searching_ties:
                return search()

        with self._place():
            return self._ties.get((_fingerprint(walk), method, paper, notation), find)

    def ranking(self, walk: Calculation) -> Ranking | None:
        """None for more taxa than can be tried."""
        if len(walk.taxa) > MAX_RANKED_TAXA:
            return None

        def rank() -> Ranking:
            with self._ranking:
                return rank_topologies(walk.distances, walk.taxa)

        with self._place():
            return self._rankings.get(_fingerprint(walk), rank)

    def breaches(self, walk: Calculation) -> Breaches:
        return self._breaches.get(_fingerprint(walk), lambda: breaches(walk.distances))

    @contextmanager
    def _place(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise BusyError("Many searches are under way just now. Try again in a few seconds.")
        try:
            yield
        finally:
            self._places.release()


def _fingerprint(walk: Calculation) -> bytes:
    """The same for the same matrix, whichever link or request brought it."""
    return hashlib.sha256(repr(walk.taxa).encode() + walk.distances.tobytes()).digest()


def searches() -> Searches:
    found: Searches = current_app.extensions[__name__]
    return found


def install(state: BlueprintSetupState) -> None:
    state.app.extensions[__name__] = Searches()
