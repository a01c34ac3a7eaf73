import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cladewalk.web.runtime.turns import InTurns, end_turn


def test_requests_do_not_overlap_within_their_turns():
    log = []

    def app(_, number):
        log.append(number)
        threading.Event().wait(0.002)  # lets any other thread run
        log.append(number)
        return number

    with ThreadPoolExecutor(8) as pool:
        served = list(pool.map(InTurns(app, seconds=60), [{} for _ in range(40)], range(40)))
    assert served == list(range(40))
    assert log[::2] == log[1::2]


def test_a_stalled_request_lets_the_next_one_in():
    both = threading.Barrier(2, timeout=30)
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(InTurns(lambda *_: both.wait()), [{}, {}], "ab")) == {0, 1}


def test_a_request_can_end_its_turn_early():
    both = threading.Barrier(2, timeout=20)

    def app(environ, _):
        end_turn(environ)
        return both.wait()

    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(InTurns(app, seconds=30), [{}, {}], "ab")) == {0, 1}


def test_a_request_that_fails_ends_its_turn():
    app = InTurns(lambda _, number: 1 / number, seconds=30)
    with pytest.raises(ZeroDivisionError):
        app({}, 0)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(app, {}, 2).result(timeout=20) == 0.5
