"""Many people at once, each on a connection of their own, and how long each of their moves waits."""

import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import chain
from threading import Event
from typing import NamedTuple

from benchmarks.client import Client, RefusedError
from benchmarks.students import Move
from benchmarks.timing import percentile
from tests.servers import Server

Script = Sequence[tuple[float, Move]]  # each move, and the second at which it is due


class Wait(NamedTuple):
    due: float
    seconds: float  # from when it was due, so that a slow answer also counts against the moves behind it
    failure: str
    silence: float  # the longest time without a page, be it one of progress


def run(server: Server, crowd: Sequence[Script], bystanders: Sequence[Script] = ()) -> list[list[Wait]]:
    """The waits of the crowd, and those of the bystanders, who go on only as long as the crowd does."""
    is_over = Event()
    with ThreadPoolExecutor(len(crowd) + len(bystanders)) as pool:
        start = time.perf_counter() + 1
        groups = [
            [pool.submit(_attend, server, script, start, is_over) for script in scripts]
            for scripts in (crowd, bystanders)
        ]
        waits = []
        for group in groups:
            waits.append([*chain.from_iterable(person.result() for person in group)])
            is_over.set()
    for failure, count in Counter(wait.failure for wait in chain(*waits) if wait.failure).items():
        print(f"{count} × {failure}", file=sys.stderr)
    return waits


def every(seconds: float, start: float, moves: Sequence[Move]) -> Script:
    return [(start + seconds * number, move) for number, move in enumerate(moves)]


def p95(waits: Sequence[Wait]) -> float:
    return percentile([wait.seconds for wait in waits], 95)


def failures(waits: Sequence[Wait]) -> int:
    return sum(bool(wait.failure) for wait in waits)


def _attend(server: Server, script: Script, start: float, is_over: Event) -> list[Wait]:
    client, waits = Client(server), []
    for due, (page, fields) in script:
        if is_over.wait(max(0, start + due - time.perf_counter())):
            break
        page = page.replace("*", client.folder.rpartition("/")[2])
        address, failure = page if page.startswith("/") else f"{client.folder}/{page}", ""
        try:
            client.get(address) if fields is None else client.post(address, fields)
        except (OSError, HTTPException, RefusedError) as error:
            failure = repr(error)
        waits.append(Wait(due, time.perf_counter() - start - due, failure, client.silence))
    return waits
