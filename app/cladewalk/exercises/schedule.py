"""When an exercise takes answers. Times are written as the instructor's clock shows them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Literal, TypeAlias
from zoneinfo import ZoneInfo, available_timezones

from cladewalk.core.errors import InputError
from cladewalk.core.fields import Field
from cladewalk.exercises.fields import Description, Fields, without_blanks

State: TypeAlias = Literal["early", "open", "late", "closed"]
_YEARS = range(2000, 2200)


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime"})


def _zone(text: str) -> str:
    return zones()[zones().index(text.replace(" ", "_"))]


def _time(text: str) -> datetime:
    """A day alone is refused, since it could mean its start or its end."""
    if ":" not in text or (time := datetime.fromisoformat(text)).year not in _YEARS:
        raise ValueError
    return time


ZONE = Field(_zone, "the name of a time zone, such as Europe/Paris or America/Chicago")
TIME = Field(_time, "a date and a time, such as 2027-03-15 17:00")


def instant(time: datetime, zone: str, *, later: bool = False) -> int:
    """Seconds since 1970. Of an hour that the clocks repeat, take the first or the `later`.

    >>> night = datetime(2027, 10, 31, 2, 30)
    >>> instant(night, "Europe/Paris", later=True) - instant(night, "Europe/Paris")
    3600
    """
    if time.tzinfo:
        return int(time.timestamp())
    zoned = time.replace(tzinfo=ZoneInfo(zone), fold=later)
    if zoned.astimezone(UTC).astimezone(zoned.tzinfo).replace(tzinfo=None) != time:
        raise InputError(
            f"There is no {time:%H:%M} on {time:%Y-%m-%d} in {zone}: the clocks skip it. Choose another time."
        )
    return int(zoned.timestamp())


@dataclass(frozen=True)
class Schedule:
    opens: int | None = None  # seconds since 1970
    due: int | None = None
    zone: str = "UTC"

    @classmethod
    def read(cls, fields: Fields) -> "Schedule":
        opens, due = (fields.get(name, TIME, None) for name in ("opens", "due"))
        zone = fields.get("zone", ZONE, "")
        if not zone and any(time and not time.tzinfo for time in (opens, due)):
            raise InputError("A time needs its time zone. Choose yours.")
        schedule = cls(
            instant(opens, zone) if opens else None,
            instant(due, zone, later=True) if due else None,
            zone or "UTC",
        )
        if schedule.opens and schedule.due and schedule.due <= schedule.opens:
            raise InputError("The exercise would be due before it opens. Change one of the two times.")
        return schedule

    def described(self) -> Description:
        times = without_blanks({"opens": self.written(self.opens), "due": self.written(self.due)})
        return times | {"zone": self.zone} if times else {}

    def local(self, seconds: int) -> datetime:
        return datetime.fromtimestamp(seconds, ZoneInfo(self.zone))

    def written(self, seconds: int | None) -> str:
        return f"{self.local(seconds):%Y-%m-%dT%H:%M:%S}".removesuffix(":00") if seconds else ""

    def due_with(self, extension: int | None) -> int | None:
        """An extension never shortens a student's time, even if the due time is moved past it."""
        return self.due and max(self.due, extension or 0)

    def state(self, now: float, extension: int | None = None) -> State:
        if self.opens and now < self.opens:
            return "early"
        due = self.due_with(extension)
        return "late" if due and now >= due else "open"
