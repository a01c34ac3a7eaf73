"""What one application shares between its requests."""

from dataclasses import dataclass, field

from flask import Flask, current_app

from cladewalk.store import Store
from cladewalk.web.runtime.cache import Computed
from cladewalk.web.settings import Settings


@dataclass(frozen=True)
class Services:
    settings: Settings
    store: Store
    computed: Computed = field(default_factory=Computed)


def install(app: Flask, settings: Settings) -> None:
    store = Store(settings.database_url, settings.store_capacity)
    store.migrate()
    app.extensions["cladewalk"] = Services(settings, store)


def services() -> Services:
    found: Services = current_app.extensions["cladewalk"]
    return found
