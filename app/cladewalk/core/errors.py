"""Errors whose message is written for the person who gave the input."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class InputError(ValueError):
    """The input cannot be used. The message names the cause and the fix."""

    def __init__(
        self, message: str, *, options: Sequence[str] = (), cells: Sequence[tuple[int, int]] = ()
    ) -> None:
        super().__init__(message)
        self.options = options  # if known, those without which the input would do
        self.cells = cells  # the row and column of each cell of a matrix that the message names


class TooLargeError(InputError):
    """The input is past a stated limit."""


@contextmanager
def blaming(*options: str) -> Iterator[None]:
    """Name these options as the cause of any InputError that the block raises."""
    try:
        yield
    except InputError as error:
        error.options = options
        raise
