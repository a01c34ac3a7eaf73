"""Step through UPGMA and neighbor-joining, with every number explained."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cladewalk.core.bootstrap.run import bootstrap
    from cladewalk.core.clustering.build import build_trace
    from cladewalk.core.clustering.cut import cut
    from cladewalk.core.clustering.trace import Round, Trace
    from cladewalk.core.errors import InputError
    from cladewalk.core.trees.additive import additive_phylogeny
    from cladewalk.formats.reader import read

__all__ = ["InputError", "Round", "Trace", "additive_phylogeny", "bootstrap", "build_trace", "cut", "read"]

_HOMES = {
    "InputError": "core.errors",
    "Round": "core.clustering.trace",
    "Trace": "core.clustering.trace",
    "bootstrap": "core.bootstrap.run",
    "build_trace": "core.clustering.build",
    "additive_phylogeny": "core.trees.additive",
    "cut": "core.clustering.cut",
    "read": "formats.reader",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that the command line can set NumPy up before it loads."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
