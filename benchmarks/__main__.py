"""The one command."""

import os
import secrets
import subprocess
import sys
import time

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
from benchmarks.report import conditions, write_into_manual

PARTS = {
    "bursts": bursts.measure,
    "memory": memory.measure,
    "editions": editions.measure,
    "browser": browser.measure,
    "hall": hall.measure,
    "peers": peers.measure,
    "support": support.measure,
    "cli": command_line.measure,
    "http": pages.measure,
    "python": library.measure,
    "caches": caches.measure,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", type=int, default=lambda: secrets.randbelow(10**6), help="[default: a fresh one]")
@click.option(
    "--write", is_flag=True, help="Put these tables, in place of all others, into docs/performance.md."
)
def main(parts: tuple[str, ...], seed: int, write: bool) -> None:
    """Measure the PARTS, or everything, and print the tables."""
    started, load, tables = time.monotonic(), os.getloadavg()[0], []
    _compile_modules()
    for part in parts or PARTS:
        for table in PARTS[part](Inputs(seed)):
            tables.append(str(table))
            click.echo(f"{table}\n")
    summary = conditions(seed, load, time.monotonic() - started)
    click.echo(summary)
    if write:
        write_into_manual("\n\n".join([summary, *tables]))


def _compile_modules() -> None:
    """The processes that are timed start from bytecode, as they do after `pip install`."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    backends = (f"matplotlib.backends.backend_{name}" for name in ("agg", "pdf", "svg"))
    subprocess.run([sys.executable, "-c", f"import cladewalk.web, {', '.join(backends)}"], check=True)


main()
