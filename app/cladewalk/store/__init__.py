"""What the server keeps: large data, attempts and exercises."""

from cladewalk.store.database import Store
from cladewalk.store.quotas import Quota, StoreFullError

__all__ = ["Quota", "Store", "StoreFullError"]
