"""The Jinja environment, with globals that are quick to look up."""

from collections.abc import MutableMapping
from typing import Any

from flask.templating import Environment


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """A copy rather than a chain of maps, which each `import` would walk through."""
        return self.globals | dict(d or {})
