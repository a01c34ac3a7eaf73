"""What one application shares between its requests: settings, store, and recent walkthroughs."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field

from flask import Flask, current_app
from markupsafe import Markup

from cladewalk.core.data.alignment import Alignment
from cladewalk.core.data.characters import Characters
from cladewalk.core.data.dataset import Dataset
from cladewalk.exercises.results import Progress
from cladewalk.practice.questions import Task
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.store import Store
from cladewalk.web.runtime.background import Background
from cladewalk.web.runtime.cache import Cache
from cladewalk.web.settings import Settings


def _dataset_size(dataset: Dataset) -> int:
    """An upper estimate, with what the dataset caches about itself. The benchmarks check it."""
    count = len(dataset.taxa)
    labels = 4096 + _words_size(dataset.taxa)
    if isinstance(dataset, Alignment):  # letters and codes; counts, and distances under every model
        return labels + (2 * count + 2) * dataset.length + 144 * count**2
    if isinstance(dataset, Characters):  # a state that recurs is held once
        words = _words_size(dataset.names) + _words_size(set().union(*dataset.states))
        return labels + words + 16 * count * (len(dataset.names) + count)
    return labels + 8 * count**2 + 224 * len(dataset.fractions)


def _words_size(words: Iterable[str]) -> int:
    return sum(sys.getsizeof(word) + 64 for word in words)


def _walk_size(walk: Walkthrough) -> int:
    """An estimate: its dataset, its own trace and a variant's, and what its steps keep."""
    count = len(walk.taxa)
    return _dataset_size(walk.dataset) + count * (96 * count + 8192)


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    background: Background = field(default_factory=Background)
    datasets: Cache[Dataset] = field(default_factory=lambda: Cache(64, _dataset_size))
    walks: Cache[Walkthrough] = field(default_factory=lambda: Cache(96, _walk_size, are_cyclic=True))
    tasks: Cache[Task] = field(
        default_factory=lambda: Cache(24, lambda task: _walk_size(task.walk) + 4096 * len(task.questions))
    )
    menus: Cache[Markup] = field(default_factory=lambda: Cache(8, lambda markup: 2 * len(markup) + 4096))
    # A picture's key holds its tree, which takes less than the markup.
    pictures: Cache[Markup] = field(default_factory=lambda: Cache(8, lambda markup: 4 * len(markup) + 2048))
    progress: Cache[Progress | None] = field(
        default_factory=lambda: Cache(20, lambda found: 512 + (300 * len(found.steps) if found else 0))
    )


def install(app: Flask, settings: Settings) -> None:
    store = Store(settings.database_url, settings.store_capacity)
    store.migrate()
    app.extensions["cladewalk"] = Services(settings, store)


def services() -> Services:
    found: Services = current_app.extensions["cladewalk"]
    return found
