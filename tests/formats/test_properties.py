"""However a dataset is written, it comes back exactly or after a question, and never as another dataset."""

import random
from collections import Counter

import pytest

from cladewalk.formats.reader import interpret
from cladewalk.formats.tables.choices import Choices
from tests.formats import habits

WRITERS = [habits.matrix, habits.characters, habits.measurements, habits.alignment]


def contents(dataset):
    if dataset.kind == "characters":
        cells = [[state or "?" for state in row] for row in dataset.states]
    else:
        cells = list(dataset.sequences) if dataset.kind == "alignment" else dataset.values.tolist()
    return dataset.kind, list(dataset.taxa), cells


def outcome(written, options=None):
    """“read”, “asked” if some answers lead to the dataset, or else what went wrong."""
    options = options or {}
    found = interpret(written.text, options.get("kind"), Choices.from_query(options))
    if not found.doubts:
        if found.error and found.roles and found.roles.holds == "matrix" and not options:
            # Digits may form a faulty matrix by chance. The preview then offers the other kinds.
            return "asked" if (mended := outcome(written, {"kind": written.kind})) == "read" else mended
        if found.error:
            return f"refused: {found.error}"
        return "read" if contents(found.dataset) == written[1:] else f"misread: {contents(found.dataset)}"
    answered = [options | answer.options for answer in found.doubts[0].answers]
    assert options not in answered, f"The answer did not settle the question:\n{written.text}"
    is_reached = any(outcome(written, each) in ("read", "asked") for each in answered)
    return "asked" if is_reached else f"no answer is right: {found.doubts[0].question}"


@pytest.mark.parametrize("write", WRITERS)
def test_a_dataset_comes_back_exactly_or_after_a_question(write):
    samples = [write(random.Random(seed)) for seed in range(500)]
    outcomes = list(map(outcome, samples))
    faults = [
        f"{written.text}\n  -> {found}"
        for written, found in zip(samples, outcomes, strict=True)
        if found not in ("read", "asked")
    ]
    assert not faults, f"{len(faults)} faults, such as:\n" + "\n\n".join(faults[:3])
    assert Counter(outcomes)["read"] > len(samples) / 3, "It asks about what is plain."


def test_two_tables_never_give_a_dataset_without_a_question():
    silent = []
    for rng in map(random.Random, range(2000)):
        first, second = (rng.choice(WRITERS)(rng) for _ in range(2))
        # Rows of one width that run on, with nothing between them, are one table.
        could_run_on = len(first.cells[0]) == len(second.cells[0])
        text = first.text + rng.choice(["\n\n\n"] if could_run_on else ["\n", "\n\n"]) + second.text
        found = interpret(text)
        if found.dataset and all(doubt.has_default for doubt in found.doubts):
            silent.append(text)
    assert not silent, f"{len(silent)} gave a dataset, such as:\n{silent[0]}"
