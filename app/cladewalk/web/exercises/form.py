"""The form of the quick builder, which sets one problem."""

from dataclasses import dataclass

from flask import request

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.fields import YES_OR_NO, one_of, whole_number
from cladewalk.examples import examples
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.parts.steps import OPTIONS, Steps
from cladewalk.exercises.sources import Source, example_data, settled
from cladewalk.formats.packed import pack
from cladewalk.formats.plain_text import as_text
from cladewalk.generator import SHAPES, TAXON_COUNTS
from cladewalk.practice.rules import TRIES, Rules, level_named
from cladewalk.procedures.distances.starting_matrix import as_read
from cladewalk.procedures.registry import METHODS, method_named
from cladewalk.steps.options import Options
from cladewalk.web.addresses.address import Address
from cladewalk.web.addresses.titles import LONGEST, words_in
from cladewalk.web.entry.form import DataForm
from cladewalk.worksheets.sheets import default_title

_DEFAULTS = {
    "source": "generated",
    "shape": "noisy",
    "taxa": "5",
    "level": Rules.level,
    "tries": str(Rules.tries),
    "hints": "yes",
    "solution": "yes",
}
_DATA = "A"
_DEFAULT_TITLES = {default_title(method) for method in METHODS}


@dataclass(frozen=True)
class BuilderForm(DataForm):
    longest = LONGEST

    uploaded: Dataset | None = None  # with the notes on its reading, which its text does not keep

    @classmethod
    def on(cls, address: Address) -> "BuilderForm":
        """The form filled in with a walkthrough's data and options, and the other fields in its address."""
        fields, example = request.args.to_dict() | address.options.query(Options()), address.example
        dataset = as_read(address.dataset, address.options)
        if example and pack(dataset) == pack(as_read(example.dataset, example.options)):
            fields |= address.query | {"source": "example", "example": example.name, "kind": ""}
            return cls(
                fields | {"method": ""} if address.options.method == example.options.method else fields
            )
        return cls(fields | {"source": "own", "data": as_text(dataset, half=True), "kind": ""})

    def __getitem__(self, name: str) -> str:
        if name == "title" and self.fields.get(name) in _DEFAULT_TITLES:
            return ""  # a reused exercise may get another method
        return self.fields.get(name) or _DEFAULTS.get(name, "")

    @property
    def opens_link(self) -> bool:
        """Whether to open a pasted link, which comes first whichever button was pressed."""
        return self["intent"] == "reuse" or bool(self["link"].strip())

    def with_file_as_text(self) -> "BuilderForm":
        """Move an uploaded file's data into the text field, since a page cannot refill a file field."""
        if not (self.file and self["source"] == "own"):
            return self
        dataset = self.dataset()
        return BuilderForm({**self.fields, "data": as_text(dataset, half=True)}, uploaded=dataset)

    def dataset(self) -> Dataset:
        if not (self.file or self["data"].strip()):
            raise InputError("There is no data yet. Paste a table or choose a file.")
        return self.uploaded or settled(self.interpretation())

    def exercise(self) -> Exercise:
        hints, solution = (YES_OR_NO.read(name, self[name]) for name in ("hints", "solution"))
        tries = whole_number(TRIES).read("tries", self["tries"])
        words, source = words_in({name: self[name] for name in LONGEST}), self._source()
        usual = examples()[self["example"]].options if self["source"] == "example" else Options()
        chosen = usual.query(Options()) | {name: self[name] for name in OPTIONS if self[name]}
        options = Options().updated(
            {name: chosen[name] for name in chosen if name in OPTIONS and name != "seed"}
        )
        part = Steps(data=_DATA, options=options, level=level_named(self["level"]), hints=hints, tries=tries)
        return Exercise(
            words["title"]
            or (part.heading if options.analysis else default_title(method_named(options.method).name)),
            (part,),
            {_DATA: source},
            words["instructions"],
            solution="at-the-end" if solution else "withheld",
        )

    def _source(self) -> Source:
        if self["source"] == "generated":
            shape = one_of(*SHAPES).read("shape", self["shape"])
            return Source(shape=shape, taxa=whole_number(TAXON_COUNTS).read("taxa", self["taxa"]))
        dataset = example_data(self["example"]) if self["source"] == "example" else self.dataset()
        return Source(pack(dataset), YES_OR_NO.get(self.fields, "vary", False))
