"""A student's answers as the one short text that a course system keeps for them."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from hashlib import sha256

from cladewalk.practice.attempt import Answer, Attempt

ROOM = {"1.2": 4096, "2004": 64_000}  # characters, by version of SCORM
_LAYOUT = 1
_A_QUESTION = 20  # characters; a student who needs a hint and a second try at each takes about 17


class UnusableError(Exception):
    """The text was cut short or changed, or it belongs to other questions."""


def suspended(attempts: Sequence[Attempt]) -> str:
    # Like values stand together, which compresses far better than answer after answer.
    parts = [list(zip(*attempt.work.answers, strict=True)) for attempt in attempts]
    text = json.dumps([_LAYOUT, _fingerprint(attempts), parts], separators=(",", ":"))
    return b64encode(zlib.compress(text.encode(), 9)).decode()


def resumed(text: str, attempts: Sequence[Attempt]) -> list[list[Answer]]:
    """The answers to each of the attempts."""
    try:
        layout, fingerprint, parts = json.loads(zlib.decompress(b64decode(text)))
    except (ValueError, TypeError, zlib.error):
        raise UnusableError from None
    if (layout, fingerprint) != (_LAYOUT, _fingerprint(attempts)):
        raise UnusableError
    answers = [[Answer(*values) for values in zip(*columns, strict=True)] for columns in parts]
    return [[answer._replace(mistakes=tuple(answer.mistakes)) for answer in part] for part in answers]


def likely_length(attempts: Sequence[Attempt]) -> int:
    return _A_QUESTION * sum(sum(attempt.work.plan.values()) for attempt in attempts)


def _fingerprint(attempts: Sequence[Attempt]) -> str:
    """Of what is asked, so that a package with a typo mended takes over the work done in the last."""
    asked = [(each.problem.packed.hex(), each.problem.options.method, each.work.plan) for each in attempts]
    return sha256(repr(asked).encode()).hexdigest()[:8]
