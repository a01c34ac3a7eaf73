"""The database: its transactions, its migrations and the bytes charged to each quota."""

from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import Connection, bindparam, inspect, text
from sqlalchemy.exc import DBAPIError

from cladewalk.core.errors import InputError
from cladewalk.store.engines import checked_url, engine_for
from cladewalk.store.outages import Transactions
from cladewalk.store.quotas import PERCENT, Quota, StoreFullError
from cladewalk.store.tables import quotas

WAIT_SECONDS = 3.0  # after which a person would rather be told to try again
_MIGRATION_WAIT_SECONDS = 60  # another server may be upgrading the tables
_MIGRATIONS = Path(__file__).with_name("migrations")  # versions/v003_….py is revision 003
_CHARGE = (
    quotas.update().where(quotas.c.name == bindparam("quota")).values(used=quotas.c.used + bindparam("size"))
)
_CHARGE_WITHIN_CAP = _CHARGE.where(quotas.c.used <= bindparam("most"))


class Store:
    """Shared by all threads of a process. It connects on first use, and may raise `StoreUnavailableError`."""

    def __init__(self, url: str, capacity: int) -> None:
        """`capacity` is in bytes, for all quotas together."""
        self._url = checked_url(url)
        self._readers = Transactions(engine_for(self._url, WAIT_SECONDS, writes=False))
        self._writer = Transactions(engine_for(self._url, WAIT_SECONDS, writes=True))
        self.limits = {quota: capacity * percent // 100 for quota, percent in PERCENT.items()}

    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one moment of the store, waits for no writer, and cannot write."""
        return self._readers.begin()

    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that is on disk when the block ends, or is undone if the block raises.

        Writers take turns, across processes and machines. So what one has read stays true until it ends, and
        no two can deadlock. Keep the block short, and pass its connection on rather than open another.
        """
        return self._writer.begin()

    def migrate(self) -> None:
        """Create the tables or bring them up to date. Of servers that start together, the first does it."""
        place = self._url.set(query={}).render_as_string(hide_password=True)
        engine = engine_for(self._url, _MIGRATION_WAIT_SECONDS, writes=True)
        try:
            with engine.begin() as connection:
                if not _is_up_to_date(connection):
                    _upgrade(connection, place)
        except (DBAPIError, OSError) as error:
            cause = str(getattr(error, "orig", error)).strip()
            raise InputError(f"The database {place} cannot be used: {cause}") from error
        finally:
            engine.dispose()

    def check(self) -> None:
        """Write to the disk, and leave all as it was. A read would not notice a lock or a full disk."""
        with self.writing() as connection:
            self.reserve(connection, Quota.UPLOADS, 1, past_cap=True)
            self.release(connection, Quota.UPLOADS, 1)

    def reserve(self, connection: Connection, quota: Quota, size: int, *, past_cap: bool = False) -> None:
        """Charge `size` bytes to a quota, in the transaction that writes them.

        `past_cap` is for students who are already at work, and must be able to finish.
        """
        values = {"quota": quota.value, "size": size, "most": self.limits[quota] - size}
        if not connection.execute(_CHARGE if past_cap else _CHARGE_WITHIN_CAP, values).rowcount:
            raise StoreFullError(quota)

    def release(self, connection: Connection, quota: Quota, size: int) -> None:
        """Give back what was reserved, in the transaction that deletes it."""
        self.reserve(connection, quota, -size, past_cap=True)

    def close(self) -> None:
        self._readers.engine.dispose()
        self._writer.engine.dispose()


def _is_up_to_date(connection: Connection) -> bool:
    """Alembic would say so too, but in a browser takes a second to load."""
    latest = max(path.name[1:4] for path in _MIGRATIONS.glob("versions/v*.py"))
    is_made = inspect(connection).has_table("alembic_version")
    return is_made and connection.scalar(text("SELECT version_num FROM alembic_version")) == latest


def _upgrade(connection: Connection, place: str) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.script.revision import ResolutionError
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        if not isinstance(error.__cause__, ResolutionError):
            raise
        raise InputError(f"The database {place} is from a later Cladewalk. Upgrade this one.") from error
