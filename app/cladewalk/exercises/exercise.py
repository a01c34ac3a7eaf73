"""An exercise is a problem set for a class. If that was generated, each student draws another like it."""

import secrets
import unicodedata
from dataclasses import replace

from cladewalk.core.errors import InputError
from cladewalk.core.fields import SEEDS
from cladewalk.formats.packed import pack, unpack
from cladewalk.generator import generate
from cladewalk.practice.attempt import Problem
from cladewalk.worksheets.sheets import DNA_MODELS

LONGEST_NAME = 80
_LEAST_DNA_DECIMALS = 2  # with fewer, some draws would be rounded to where a model has no distance
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and in Indic scripts


def sample_problem(framing: Problem, shape: str, taxa: int) -> Problem:
    """Generate the problem that an exercise stores, refusing options that some draws could not take."""
    options = framing.options if shape == "dna" else replace(framing.options, model=None)
    if options.model not in (None, *DNA_MODELS):
        raise InputError("Generated DNA takes Raw proportion, Jukes–Cantor or Kimura. Choose one of those.")
    if shape == "dna" and options.paper is not None and options.paper < _LEAST_DNA_DECIMALS:
        raise InputError("Distances between generated sequences are below 1. Round to two decimals or more.")
    packed = pack(generate(taxa, shape, 0, options.method))
    return replace(framing, packed=packed, options=options, shape=shape)


def problem_for_student(problem: Problem) -> Problem:
    """A fresh draw if the exercise's problem is generated, or else that problem itself."""
    if not problem.shape:
        return problem
    taxa, seed = len(unpack(problem.packed).taxa), secrets.randbelow(SEEDS[-1] + 1)
    dataset = generate(taxa, problem.shape, seed, problem.options.method)
    return replace(problem, packed=pack(dataset), seed=seed)


def code_in(typed: str) -> str:
    """An exercise's code, given alone or as the end of its link.

    >>> code_in(" bcd fgh "), code_in("https://school.example/e/bcdfgh/")
    ('bcdfgh', 'bcdfgh')
    """
    return "".join(typed.split()).rstrip("/").rpartition("/")[2]


def student_name(typed: str) -> str:
    """Drop invisible characters and extra spaces, so that names which look the same are equal.

    >>> student_name("  Student\\t 17\\u202e ")
    'Student 17'
    """
    seen = (
        letter
        for letter in unicodedata.normalize("NFC", typed)
        if letter.isspace() or letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf")
    )
    name = " ".join("".join(seen).split())
    if not name.strip(f" {_JOINERS}"):
        raise InputError("Type your name or ID, so that your instructor knows whose work this is.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name can have up to {LONGEST_NAME} characters. Shorten it, or use your ID.")
    return name
