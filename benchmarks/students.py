"""What each student of the hall will do, worked out beforehand so that sending it takes little."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import NamedTuple

from benchmarks.inputs import Inputs
from cladewalk.formats.plain_text import as_text
from cladewalk.generator import generate
from cladewalk.practice.attempt import END
from cladewalk.practice.questions.pair import PAIR
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.options import Options
from tests.practice.students import Student, right_answer


class Move(NamedTuple):
    page: str  # beside the student's last page, unless it starts with a slash; * is that page's folder
    fields: dict[str, object] | None = None  # posted, if there are any


def reader(inputs: Inputs, method: str, count: int, taxa: int = 0) -> list[Move]:
    """Pastes a matrix, by default of 6 to 12 taxa, and steps through it."""
    matrix = inputs.matrix(taxa or 6 + inputs.number(7))
    places = walk_through(matrix, Options(method=method)).outline
    steps = (Move(f"{place.name}?method={method}") for place in cycle(places))
    return [Move("/walk", {"data": as_text(matrix), "method": method}), *islice(steps, 1, count)]


def solver(inputs: Inputs, method: str, count: int) -> list[Move]:
    """Practises on generated problems of 5 to 8 taxa, and gets a quarter of the numbers wrong at first."""
    return list(islice(_practice(inputs, method), count))


def _practice(inputs: Inputs, method: str) -> Iterator[Move]:
    while True:
        taxa, seed = 5 + inputs.number(4), inputs.number()
        student = Student(generate(taxa, "noisy", seed, method), Options(method=method))
        yield Move(f"/practice/noisy/{taxa}/{seed}?method={method}", {"level": "guided"})
        while (step := student.work.current) != END:
            right = {key: right_answer(question) for key, question in student.waiting.items()}
            slips = [] if PAIR in right or inputs.number(4) else [dict.fromkeys(right, "987")]
            for typed in (*slips, right):
                yield Move(step, {"seen": len(student.work.answers), **typed})
                student.answer(typed)
            if PAIR not in right:  # a right pair leads on by itself
                yield Move(student.work.current)
