"""The builder's form."""

from dataclasses import dataclass, replace

from flask import request

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.fields import YES_OR_NO, whole_number
from cladewalk.examples import examples
from cladewalk.exercises.exercise import sample_problem
from cladewalk.formats.packed import pack
from cladewalk.formats.plain_text import as_text
from cladewalk.generator import TAXON_COUNTS
from cladewalk.practice.attempt import Problem
from cladewalk.practice.rules import TRIES, Rules, level_named
from cladewalk.practice.tasks import plan_of
from cladewalk.procedures.distances.starting_matrix import as_read
from cladewalk.procedures.registry import METHODS
from cladewalk.steps.options import Options
from cladewalk.web.addresses.address import Address
from cladewalk.web.addresses.titles import LONGEST, words_in
from cladewalk.web.entry.form import DataForm
from cladewalk.web.practice.problems import walk_of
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
# Ties are the student's to break, and how to read the data is settled before it is stored.
_OPTIONS = ("method", "notation", "paper", "decimals", "view", "model", "gaps", "standardise", "tree")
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
        if self.uploaded:
            return self.uploaded
        found = self.interpretation()
        if not found.doubts:
            return found.settled()
        doubt = found.doubts[0]
        advice = "Answer that under “Your own data” on the home page, then open this form from the steps."
        if "kind" in doubt.answers[0].options:
            advice = "Choose the answer under “It holds”."
        raise InputError(f"{doubt.question} {doubt.reason} {advice}")

    def problem(self) -> Problem:
        hints, solution = (YES_OR_NO.read(name, self[name]) for name in ("hints", "solution"))
        tries = whole_number(TRIES).read("tries", self["tries"])
        rules = Rules(level_named(self["level"]), hints, tries, solution)
        words = words_in({name: self[name] for name in LONGEST})
        problem = self._with_data(Problem(b"", rules=rules, instructions=words["instructions"]))
        plan_of(walk_of(problem), rules.level)  # refuse here, where the form can still be put right
        return replace(problem, title=words["title"] or default_title(problem.options.method))

    def _with_data(self, framing: Problem) -> Problem:
        chosen = {name: self[name] for name in _OPTIONS if self[name]}
        options = Options().updated(chosen)
        if self["source"] == "generated":
            taxa = whole_number(TAXON_COUNTS).read("taxa", self["taxa"])
            return sample_problem(replace(framing, options=options), self["shape"], taxa)
        if self["source"] == "example":
            if (example := examples().get(self["example"])) is None:
                raise InputError("Choose one of the examples in the list.")
            dataset, options = as_read(example.dataset, example.options), example.options.updated(chosen)
            options = replace(options, kind=None, scale=None, molecule=None, ties=(), seed=None)
        else:
            dataset = self.dataset()
        return replace(framing, packed=pack(dataset), options=options)
