"""The store's capacity is split into quotas, so that no use of it can crowd out another."""

from enum import StrEnum

from cladewalk.core.errors import TooLargeError

ROW_BYTES = 200  # charged for each row beside its contents: keys, index entries and page headers


class Quota(StrEnum):
    UPLOADS = "uploads"
    SELF_STUDY = "self-study"
    EXERCISES = "exercises"


PERCENT = {Quota.UPLOADS: 40, Quota.SELF_STUDY: 20, Quota.EXERCISES: 40}

_REFUSALS = {
    Quota.UPLOADS: "This data is too large for a link, and this server has no room left to keep it. "
    "Use fewer taxa or sites, or ask whoever runs the server to give it more room.",
    Quota.SELF_STUDY: "This server has no room left to keep new practice. "
    "Try again another day, or ask whoever runs the server to give it more room.",
    Quota.EXERCISES: "This server has no room left for exercises. "
    "Delete an old exercise, or ask whoever runs the server to give it more room.",
}


class StoreFullError(TooLargeError):
    """A quota cannot take anything new. What it holds keeps working."""

    def __init__(self, quota: Quota) -> None:
        super().__init__(_REFUSALS[quota])
