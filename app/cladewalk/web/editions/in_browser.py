"""The application as Pyodide runs it, in a worker of the visitor's browser. `worker.js` calls this."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from flask import Flask, Request, Response
from jinja2 import ModuleLoader
from werkzeug.test import Client

from cladewalk.web.app import create_app
from cladewalk.web.editions import learner
from cladewalk.web.editions.archive import files_in
from cladewalk.web.errors import error_page
from cladewalk.web.runtime.abilities import Abilities
from cladewalk.web.runtime.services import Services
from cladewalk.web.settings import Settings

# What follows the # of an address is sent to no host, so it can be long.
IN_BROWSER = Abilities(share_store=False, draw_figures=False, longest_token=32_000)
# At the root of the worker's own file system.
COMPILED_TEMPLATES = "templates"
DATABASE = "store/cladewalk.sqlite3"
_WITHOUT = {
    "Bio": "This format is read by Biopython, which does not run in a browser. Export it as FASTA.",
    "matplotlib": "PNG and PDF are drawn by matplotlib, which does not run in a browser. Download the SVG.",
}


class InBrowser:
    def __init__(self, edition: str, root_url: str) -> None:
        """`root_url` is what the addresses that people share start with. It ends in "#/"."""
        is_course = edition == "course"
        settings = Settings(f"sqlite:////{DATABASE}", store_megabytes=100)
        self._app = create_app(settings, replace(IN_BROWSER, link_to_work=not is_course))
        if is_course:
            self._app.register_blueprint(learner.blueprint)
        self._app.extensions["runtime"] = lambda: files_in(Path("/runtime"))
        self._app.jinja_env.loader = ModuleLoader(f"/{COMPILED_TEMPLATES}")
        self._app.register_error_handler(ImportError, _needs_a_server)
        _share_addresses_under(root_url, self._app)
        self._services: Services = self._app.extensions["cladewalk"]

    def answer(self, method: str, address: str, headers: str, body: Any) -> tuple[int, str, bytes]:
        """Give the status, headers and body. Headers are JSON, and a request's body is a JavaScript array."""
        client = Client(self._app, use_cookies=False)
        response = client.open(address, method=method, headers=json.loads(headers), data=body.to_bytes())
        return response.status_code, json.dumps(list(response.headers)), response.get_data()

    def close_database(self) -> None:
        """Leave all of it in one file, which may be copied or replaced. It opens again when it is needed."""
        self._services.store.close()

    def replace_database(self, content: Any) -> None:
        """Take over what another tab, or an earlier version, has stored."""
        self.close_database()
        Path("/", DATABASE).write_bytes(content.to_bytes())
        self._services.store.migrate()


def _share_addresses_under(root_url: str, app: Flask) -> None:
    """A file host has only the shell, so a whole address names its page after the #."""

    def url_for(endpoint: str, /, *, _external: bool | None = None, **values: Any) -> str:
        path = Flask.url_for(app, endpoint, **values)
        return root_url + path[1:] if _external else path

    app.request_class = type("Request", (Request,), {"root_url": root_url})
    app.url_for = url_for  # type: ignore[method-assign, assignment]


def _needs_a_server(error: ImportError) -> Response:
    if error.name not in _WITHOUT:
        raise error
    return error_page(501, "This needs Cladewalk on a server", _WITHOUT[error.name])
