"""An application for a command that renders pages, and must leave the user's database alone."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask

from cladewalk.web.app import create_app
from cladewalk.web.runtime.abilities import ON_SERVER, Abilities
from cladewalk.web.runtime.services import services
from cladewalk.web.settings import Settings


@contextmanager
def scratch_app(abilities: Abilities = ON_SERVER) -> Iterator[Flask]:
    with TemporaryDirectory() as folder:
        app = create_app(Settings(f"sqlite:///{Path(folder, 'scratch.sqlite3')}"), abilities)
        with app.test_request_context(), closing(services().store):
            yield app
