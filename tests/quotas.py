import sqlalchemy as sa

from cladewalk.store import Quota
from cladewalk.store.tables import quotas


def usage(store):
    """The bytes charged to each quota."""
    with store.reading() as connection:
        return {Quota(name): used for name, used in connection.execute(sa.select(quotas))}
