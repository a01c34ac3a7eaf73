"""The form of the homework builder. It holds all as typed, and so comes back whole after any mistake."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from werkzeug.datastructures import FileStorage, MultiDict

from cladewalk.core.errors import InputError
from cladewalk.core.fields import COUNT, as_typed
from cladewalk.core.wording import quoted
from cladewalk.exercises.drawing import SAMPLE, problem_on
from cladewalk.exercises.exercise import MOST_PARTS, Exercise
from cladewalk.exercises.fields import Description, Fields, within
from cladewalk.exercises.parts import KINDS, Steps
from cladewalk.exercises.parts.steps import OPTIONS, listing
from cladewalk.exercises.sources import Source, settled
from cladewalk.formats.packed import pack, unpack
from cladewalk.formats.plain_text import as_text
from cladewalk.formats.reader import interpret
from cladewalk.steps.options import KIND
from cladewalk.web.practice.problems import tasks_of

TERMS = ("title", "instructions", "opens", "due", "zone", "attempts", "counts", "solution")
_OF_SOURCE = {"generated": ("shape", "taxa"), "example": ("example", "vary"), "own": ("text", "kind", "vary")}


class Stage(NamedTuple):
    name: str
    title: str
    questions: int


@dataclass
class HomeworkForm:
    terms: dict[str, str] = field(default_factory=dict)
    parts: list[dict[str, str]] = field(default_factory=list)  # a list is one text, with an item on each line
    data: list[dict[str, str]] = field(default_factory=list)
    # Data that has just been turned into text, which does not keep the notes on its reading.
    as_read: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def of(cls, exercise: Exercise) -> "HomeworkForm":
        description = exercise.described()
        data = [
            _typed(source) | {"name": name, "source": "generated" if "shape" in source else "own"}
            for name, source in description.pop("data", {}).items()
        ]
        parts = [*map(_typed, description.pop("parts"))]
        return cls(
            _typed(description), parts, data, {name: each.packed for name, each in exercise.data.items()}
        )

    @classmethod
    def sent(cls, form: "MultiDict[str, str]") -> "HomeworkForm":
        tables: dict[str, dict[int, dict[str, str]]] = {"part": defaultdict(dict), "data": defaultdict(dict)}
        for name, values in form.lists():
            if found := re.fullmatch(r"(part|data)-([0-9]{1,2})-(.+)", name):
                tables[found[1]][int(found[2])][found[3]] = "\n".join(values)
        parts, data = ([table[place] for place in sorted(table)] for table in tables.values())
        known = [part for part in parts if part.get("kind") in KINDS]
        return cls(
            {name: form.get(name, "") for name in TERMS}, known, [each for each in data if "name" in each]
        )

    def take_files(self, files: "MultiDict[str, FileStorage]") -> None:
        """Move uploaded data into the text fields, since a page cannot refill a file field."""
        for place, source in enumerate(self.data):
            if (file := files.get(f"data-{place}-file")) and source.get("source") == "own":
                with within(f"Data {quoted(source['name'])}"):
                    dataset = settled(interpret(file.read(), KIND.get(source, "kind", None)))
                source |= {"text": as_text(dataset, half=True), "kind": dataset.kind}
                self.as_read[source["name"]] = pack(dataset)

    def rearrange(self, action: str, what: str) -> None:
        """Do what a button asks: add a kind of part or some data, or move or remove a numbered one."""
        parts, place = self.parts, COUNT.or_default({action: what}, action, -1)
        if action == "add" and what in KINDS and len(parts) < MOST_PARTS:
            if KINDS[what].needs_data and not self.data:
                self.rearrange("add", "data")
            parts.append({"kind": what, "data": self.data[-1]["name"] if KINDS[what].needs_data else ""})
        elif (action, what) == ("add", "tree") and len(parts) < MOST_PARTS:
            # After "round 1", the finished tree is of the same data by the same method.
            earlier = next((part for part in reversed(parts) if part["kind"] == Steps.kind), {})
            self.rearrange("add", Steps.kind)
            parts[-1] |= {name: earlier[name] for name in (*OPTIONS, "data") if name in earlier}
            parts[-1] |= {"analysis": "", "level": "tree"}
        elif (action, what) == ("add", "data") and len(self.data) < MOST_PARTS:
            taken = {source["name"] for source in self.data}
            name = next(letter for letter in ascii_uppercase if letter not in taken)
            self.data.append({"name": name, "source": "generated", "shape": "noisy"})
        elif action == "up" and 0 < place < len(parts):
            parts[place - 1], parts[place] = parts[place], parts[place - 1]
        elif action == "remove" and 0 <= place < len(parts):
            del parts[place]
        elif action == "drop" and 0 <= place < len(self.data):
            del self.data[place]

    def description(self) -> Description:
        return {**self.terms, "parts": self.parts}

    def exercise(self) -> Exercise:
        used = {part.get("data") for part in self.parts}
        data = {source["name"]: _described(source) for source in self.data if source["name"] in used}
        exercise = Exercise.read(self.description() | {"data": data})
        return replace(exercise, data={name: self.sources[name] for name in data})

    def notes(self, name: str) -> Sequence[str]:
        """What the reader left out of a set of data, or filled in."""
        packed = self.sources[name].packed if name in self.sources else b""
        return unpack(packed).reading.notes if packed else ()

    def stages(self, place: int) -> list[Stage]:
        """Those that a part could ask for. None while its data or its options cannot be used."""
        typed, found = self.parts[place], dict[str, Stage]()
        with suppress(InputError, KeyError):
            part = Steps.read(Fields({name: typed.get(name) for name in (*OPTIONS, "level", "data")}))
            exercise = Exercise("", (part,), {part.data: self.sources[part.data]})
            for step in listing(tasks_of(part.set_on(problem_on(exercise, part.data, SAMPLE)))):
                before = found[step.stage].questions if step.stage in found else 0
                found[step.stage] = Stage(step.stage, step.stage_title, before + step.questions)
                if step.name != step.stage and step.name in typed.get("steps", "").split():
                    found[step.name] = Stage(step.name, f"{step.stage_title}: {step.task}", step.questions)
        return [stage for stage in found.values() if stage.questions]

    @cached_property
    def sources(self) -> dict[str, Source]:
        """Those that can be read."""
        found = {}
        for source in self.data:
            with suppress(InputError):
                read = Source.read(Fields(_described(source)))
                found[source["name"]] = replace(read, packed=self.as_read.get(source["name"], read.packed))
        return found


def _described(source: dict[str, str]) -> Description:
    return {name: source.get(name) for name in _OF_SOURCE.get(source.get("source", ""), ())}


def _typed(description: Description) -> dict[str, str]:
    return {
        name: "\n".join(value) if isinstance(value, list) else as_typed(value)
        for name, value in description.items()
    }
