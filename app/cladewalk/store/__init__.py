"""What the server keeps: large data, attempts and exercises."""

from cladewalk.store.database import Store
from cladewalk.store.outages import StoreUnavailableError
from cladewalk.store.quotas import Quota, StoreFullError

__all__ = ["Quota", "Store", "StoreFullError", "StoreUnavailableError"]
