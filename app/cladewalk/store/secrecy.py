"""The secrets in links. The store keeps only their hashes, so a copy of it opens nothing."""

import json
from base64 import urlsafe_b64encode
from hashlib import sha256

LETTERS = "23456789bcdfghjkmnpqrstvwxz"  # none that looks like another, and no vowels to spell words
_PERSONAL_LENGTH = 10


def hashed(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def derived(*parts: str) -> str:
    """Hash the parts into a secret. Links depend on it: never change it."""
    return urlsafe_b64encode(_digest(*parts)).decode().rstrip("=")


def masked(secret: str, value: bytes | None) -> bytes:
    """Turn an exercise's mask into the seed of its personal codes, or that seed into the mask.

    So only the results link can list the codes, and a new results link can be given the same seed.
    """
    return (int.from_bytes(_digest("mask", secret)) ^ int.from_bytes(value or b"")).to_bytes(16)


def personal_code(seed: bytes, salt: str) -> str:
    number, base = int.from_bytes(_digest("student", seed.hex(), salt)), len(LETTERS)
    return "".join(LETTERS[number // base**place % base] for place in range(_PERSONAL_LENGTH))


def submission_secret_for(code: str, personal: str, number: int) -> str:
    """A personal link leads to its student's submissions by working their secrets out."""
    return f"{code}.{derived('submission', personal, str(number))}"


def part_secret(secret: str, part: int) -> str:
    """The secret of one part's attempt, from that of its submission, which the first part shares."""
    return f"{secret}.{part + 1}" if part else secret


def submission_secret(secret: str) -> str:
    """
    >>> submission_secret(part_secret("bcdfgh.Xy_z", 2))
    'bcdfgh.Xy_z'
    """
    return ".".join(secret.split(".")[:2])


def _digest(*parts: str) -> bytes:
    return sha256(json.dumps(parts).encode()).digest()[:16]
