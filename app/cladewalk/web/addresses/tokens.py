"""The part of an address that stands for the data: the data itself, or else its name in the store."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.formats.packed import DamagedError, pack, unpack
from cladewalk.store import Store
from cladewalk.store.datasets import digest_of
from cladewalk.store.uploads import load_upload, save_upload
from cladewalk.web.runtime.abilities import abilities
from cladewalk.web.runtime.long_jobs import move_to_background

_STORED = "stored-"  # packed data starts with its version, which never encodes to this
_QUICKLY_UNPACKED = 300_000  # bytes: about a million letters of sequence


class NotStoredError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This link names data that is kept on the server where the link was made, and this server "
            "does not have it. Open the link there, or enter the data again."
        )


def token_for(dataset: Dataset, store: Store) -> str:
    """Give a URL-safe path segment. Raises `StoreFullError` if the data needs room and there is none."""
    packed = pack(dataset)
    return inline_token(packed) or _STORED + save_upload(store, packed)


def token_of_kept(packed: bytes) -> str:
    """For data that an exercise keeps. A large one's link then ends with the exercise."""
    return inline_token(packed) or _STORED + digest_of(packed).hex()


def inline_token(packed: bytes) -> str | None:
    """The token that carries the data itself, and so opens on any server, if the data fits."""
    if len(packed) * 4 > abilities().longest_token * 3:
        return None
    return urlsafe_b64encode(packed).decode().rstrip("=")


def is_stored(token: str) -> bool:
    """Whether links with this token depend on this server."""
    return token.startswith(_STORED)


def dataset_for(token: str, store: Store) -> Dataset:
    """Raises `DamagedError` for a cut or damaged token, and `NotStoredError` for another server's."""
    packed = _stored_bytes(token, store) if is_stored(token) else _inline_bytes(token)
    if len(packed) > _QUICKLY_UNPACKED:
        move_to_background()  # so a worker neither works out its distances nor holds it
    return unpack(packed)


def _stored_bytes(token: str, store: Store) -> bytes:
    digest = token.removeprefix(_STORED)
    if not re.fullmatch("[0-9a-f]{32}", digest):
        raise DamagedError
    if (packed := load_upload(store, digest)) is None:
        raise NotStoredError
    return packed


def _inline_bytes(token: str) -> bytes:
    try:
        packed = urlsafe_b64decode(token + "=" * (-len(token) % 4))
    except ValueError:
        raise DamagedError from None
    if inline_token(packed) != token:  # the decoder skips stray characters and spare bits
        raise DamagedError
    return packed
