"""An exercise as a TOML file, and the files that come with Cladewalk."""

import tomllib
from functools import cache

import tomli_w

from cladewalk.core.errors import InputError
from cladewalk.examples import FOLDER
from cladewalk.exercises.exercise import Exercise
from cladewalk.exercises.fields import Description

_NO_FILE = "That is not an exercise file, which is TOML text in UTF-8."


def read_description(text: str | bytes) -> Description:
    try:
        return tomllib.loads(text.decode("utf-8-sig") if isinstance(text, bytes) else text)
    except (UnicodeDecodeError, RecursionError):
        raise InputError(_NO_FILE) from None
    except ValueError as error:
        raise InputError(f"{_NO_FILE} {error}.") from None


def read_exercise(text: str | bytes) -> Exercise:
    return Exercise.read(read_description(text))


def exercise_text(exercise: Exercise) -> str:
    """The data comes last, since it may be long."""
    description = exercise.described()
    parts, data = description.pop("parts"), description.pop("data", {})
    tables = [_toml(description), *(f"[[parts]]\n{_toml(part)}" for part in parts)]
    return "\n".join([*tables, *(_toml({"data": {name: source}}) for name, source in data.items())])


@cache
def shipped() -> dict[str, Description]:
    """By name. The number at the start of a file's name only orders it."""
    paths = sorted((FOLDER / "exercises").glob("*.toml"))
    return {path.stem.partition("-")[2]: read_description(path.read_bytes()) for path in paths}


def _toml(description: Description) -> str:
    return tomli_w.dumps(description, multiline_strings=True)
