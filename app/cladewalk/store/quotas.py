"""The store's capacity is split into rooms, so that no use of it can crowd out another."""

from enum import StrEnum

from cladewalk.core.errors import TooLargeError

ROW_BYTES = 200  # charged for each row beside its contents: keys, index entries and page headers


class Room(StrEnum):
    UPLOADS = "uploads"
    SELF_STUDY = "self-study"
    EXERCISES = "exercises"


PERCENT = {Room.UPLOADS: 40, Room.SELF_STUDY: 20, Room.EXERCISES: 40}

_REFUSALS = {
    Room.UPLOADS: "This data is too large for a link, and this server has no room left to keep it. "
    "Use fewer taxa or sites, or ask whoever runs the server to give it more room.",
    Room.SELF_STUDY: "This server has no room left to keep new practice. "
    "Try again another day, or ask whoever runs the server to give it more room.",
    Room.EXERCISES: "This server has no room left for exercises. "
    "Delete an old exercise, or ask whoever runs the server to give it more room.",
}


class StoreFullError(TooLargeError):
    """A room cannot take anything new. What it holds keeps working."""

    def __init__(self, room: Room) -> None:
        super().__init__(_REFUSALS[room])
        self.room = room
