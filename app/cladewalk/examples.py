"""The worked examples: each a data file and a short TOML description in `worked_examples`."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property

from cladewalk.core.data.dataset import Dataset
from cladewalk.formats.reader import read
from cladewalk.paths import ROOT
from cladewalk.steps.options import Options

FOLDER = ROOT / "worked_examples"


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    teaches: str  # on its card
    data: str  # a file beside the description
    options: Options  # those that it opens on
    about: str = ""  # at its first step: what the data is, and whose
    order: int = 1000

    @cached_property
    def dataset(self) -> Dataset:
        return read(FOLDER / self.data, self.options.kind)


@cache
def examples() -> dict[str, Example]:
    found = []
    for path in FOLDER.glob("*.toml"):
        description = tomllib.loads(path.read_text(encoding="utf-8"))
        options = {name: str(value) for name, value in description.pop("options", {}).items()}
        found.append(Example(path.stem, options=Options().updated(options), **description))
    return {
        example.name: example for example in sorted(found, key=lambda example: (example.order, example.name))
    }
