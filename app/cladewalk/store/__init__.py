"""What the server keeps: large data, attempts and exercises."""

from cladewalk.store.database import Store
from cladewalk.store.quotas import Room, StoreFullError

__all__ = ["Room", "Store", "StoreFullError"]
