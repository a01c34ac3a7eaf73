"""Figures as Markdown, and their place in the manual."""

import math
import os
import platform
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from benchmarks.features import Timing
from cladewalk.paths import ROOT

MEGABYTE = 1024 * 1024
_MANUAL = ROOT / "docs/performance.md"
_START, _END = "<!-- figures -->", "<!-- end of figures -->"
_PACKAGES = ("NumPy", "Flask", "granian")


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    is_detail: bool = False  # printed, but left out of the manual

    def __str__(self) -> str:
        lines = [f"| {' | '.join(row)} |" for row in (self.columns, *self.rows)]
        return "\n".join([f"### {self.title}", "", lines[0], "|---" * len(self.columns) + "|", *lines[1:]])


@dataclass(frozen=True)
class Column:
    """The features that one interface offers."""

    interface: str
    timings: Sequence[Timing]

    def cell(self, title: str) -> str:
        own = [timing for timing in self.timings if timing.title == title]
        slowest = map(max, zip(*((timing.small, timing.large) for timing in own), strict=True))
        return " / ".join(short(seconds * 1000) for seconds in slowest)


def by_interface(columns: Sequence[Column]) -> Table:
    fullest_first = sorted(columns, key=lambda column: -len(column.timings))
    sizes = {timing.title: timing.sizes for column in fullest_first for timing in column.timings}
    return Table(
        "Each feature through each interface, in milliseconds",
        ["Feature", "Small / large", *(column.interface for column in columns)],
        [[title, size, *(column.cell(title) for column in columns)] for title, size in sizes.items()],
        is_detail=True,
    )


def short(value: float) -> str:
    """Two significant digits, and every digit before the point."""
    return f"{value:,.{max(0, 1 - math.floor(math.log10(value or 1)))}f}"


def ms(seconds: float) -> str:
    return f"{short(seconds * 1000)} ms"


def mb(size: float) -> str:
    return f"{short(size / MEGABYTE)} MB"


def times(ratio: float) -> str:
    return f"{short(ratio)}×"


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"


def conditions(seed: int, load: float, seconds: float) -> str:
    [processor, *_] = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["unnamed"]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 1024 / MEGABYTE
    packages = ", ".join(f"{name} {version(name)}" for name in _PACKAGES)
    return (
        f"Measured on {os.cpu_count()} cores ({processor}, {platform.machine()}) with {memory:.0f} GB, "
        f"{platform.system()}, load average {load:.1f} at the start. Seed {seed}; {seconds:.0f} s in all.\n"
        f"Python {platform.python_version()}, {packages}."
    )


def write_into_manual(figures: str) -> None:
    before, rest = _MANUAL.read_text("utf-8").split(_START)
    _MANUAL.write_text(f"{before}{_START}\n\n{figures}\n\n{_END}{rest.split(_END)[1]}", "utf-8")
