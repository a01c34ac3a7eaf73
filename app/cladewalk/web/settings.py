"""What the person who runs a server can set, through environment variables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field

from platformdirs import user_data_path
from sqlalchemy import URL

from cladewalk.core.fields import whole_number


def _default_database_url() -> str:
    path = user_data_path("cladewalk", appauthor=False) / "cladewalk.sqlite3"
    return URL.create("sqlite", database=str(path)).render_as_string()


@dataclass(frozen=True)
class Settings:
    database_url: str = field(default_factory=_default_database_url, repr=False)  # may hold a password
    store_megabytes: int = 2000  # all that the store may hold
    attempt_days: int = 90  # a self-study attempt expires after this long without an answer
    trusted_proxies: int = 0  # reverse proxies in front of the server, whose X-Forwarded-* headers count
    upload_seconds: int = 30  # an upload that is silent for this long is dropped

    @property
    def store_capacity(self) -> int:
        """In bytes."""
        return self.store_megabytes * 1024 * 1024

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        """A variable that is unset or empty leaves its default."""

        def number(name: str, default: int, least: int, most: int) -> int:
            return whole_number(range(least, most + 1)).get(environment, name, default)

        return cls(
            environment.get("CLADEWALK_DATABASE_URL", "").strip() or _default_database_url(),
            number("CLADEWALK_STORE_MEGABYTES", cls.store_megabytes, 0, 1_000_000_000),
            number("CLADEWALK_ATTEMPT_DAYS", cls.attempt_days, 1, 36_500),
            number("CLADEWALK_TRUSTED_PROXIES", cls.trusted_proxies, 0, 10),
            number("CLADEWALK_UPLOAD_SECONDS", cls.upload_seconds, 1, 3600),
        )
