"""The same table as another kind: sites can be compared as characters, and so can numbers."""

from collections.abc import Sequence

import numpy as np

from cladewalk.core.data.characters import Characters
from cladewalk.core.data.measurements import Measurements
from cladewalk.core.data.reading import Reading
from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_site_count
from cladewalk.core.numbers import plain_decimal


def numbered(count: int) -> tuple[str, ...]:
    """Names for columns that have none."""
    return tuple(map(str, range(1, count + 1)))


def as_characters(taxa: Sequence[str], sequences: Sequence[str], reading: Reading) -> Characters:
    """Each site as a character."""
    check_site_count(len(sequences[0]), "characters")
    return Characters(tuple(taxa), numbered(len(sequences[0])), tuple(map(tuple, sequences)), reading)


def as_sequences(table: Characters) -> list[str] | None:
    """Each character as a site. Gives None unless every state is one letter."""
    sequences = ["".join(state or "?" for state in row) for row in table.states]
    return sequences if all(len(sequence) == len(table.names) for sequence in sequences) else None


def numbers_as_states(table: Measurements) -> Characters:
    states = tuple(tuple(map(plain_decimal, row)) for row in table.values.tolist())
    return Characters(table.taxa, table.names, states, table.reading)


def states_as_numbers(table: Characters) -> Measurements:
    try:
        values = np.array(table.states, dtype=np.float64)
    except ValueError:
        raise InputError(
            "Measurements are numbers, and this table has words or gaps. Read it as characters.",
            options=["kind"],
        ) from None
    return Measurements(table.taxa, table.names, values, table.reading)
