"""The one command."""

import os
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Iterable

import click

from benchmarks import (
    browser,
    bursts,
    caches,
    command_line,
    editions,
    hall,
    library,
    memory,
    pages,
    peers,
    support,
)
from benchmarks.inputs import Inputs
from benchmarks.report import Column, Table, by_interface, conditions, write_into_manual

PARTS: dict[str, Callable[[Inputs], Iterable[Table | Column]]] = {
    "bursts": bursts.measure,
    "memory": memory.measure,
    "hall": hall.measure,
    "peers": peers.measure,
    "support": support.measure,
    "browser": browser.measure,
    "http": pages.measure,
    "cli": command_line.measure,
    "python": library.measure,
    "editions": editions.measure,
    "caches": caches.measure,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", type=int, default=lambda: secrets.randbelow(10**6), help="[default: a fresh one]")
@click.option(
    "--write", is_flag=True, help="Put the main tables, in place of all others, into docs/performance.md."
)
def main(parts: tuple[str, ...], seed: int, write: bool) -> None:
    """Measure the PARTS, or everything, and print the tables."""
    started, load = time.monotonic(), os.getloadavg()[0]
    tables, columns = list[Table](), list[Column]()
    _compile_modules()
    for part in parts or PARTS:
        for found in PARTS[part](Inputs(seed)):
            if isinstance(found, Column):
                columns.append(found)
            else:
                tables.append(found)
                click.echo(f"{found}\n")
    if columns:
        tables.append(by_interface(columns))
        click.echo(f"{tables[-1]}\n")
    summary = conditions(seed, load, time.monotonic() - started)
    click.echo(summary)
    if write:
        write_into_manual("\n\n".join([summary, *(str(table) for table in tables if not table.is_detail)]))


def _compile_modules() -> None:
    """The processes that are timed start from bytecode, as they do after `pip install`."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    backends = (f"matplotlib.backends.backend_{name}" for name in ("agg", "pdf", "svg"))
    subprocess.run([sys.executable, "-c", f"import cladewalk.web, {', '.join(backends)}"], check=True)


main()
