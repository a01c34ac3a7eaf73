import gc
import weakref

from cladewalk.web.runtime.cache import Cache


class Cyclic:
    def __init__(self):
        self.itself = self


def test_what_is_dropped_is_freed_though_it_refers_to_itself():
    recent, alive = Cache(40, lambda _: 10 * 1024 * 1024, are_cyclic=True), weakref.WeakSet()
    gc.disable()
    try:
        for key in range(30):
            alive.add(recent.get(key, Cyclic))
            assert len(alive) <= 9
    finally:
        gc.enable()
