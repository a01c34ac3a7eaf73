"""The command line, timed as whole processes."""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.features import FEATURES, Feature
from benchmarks.inputs import Inputs
from benchmarks.report import Column, Table, ms, times, verdict
from benchmarks.timing import seconds
from tests.servers import CLADEWALK

_FORMATS = {"result": "json", "steps.html": "html"}  # by the page that holds the same


def measure(inputs: Inputs) -> Iterator[Table | Column]:
    six, large = inputs.table(6), inputs.table(500)
    numpy, steps = partial(_run, [sys.executable, "-c", "import numpy"]), partial(_cladewalk, "steps -", six)
    # In turns, so that both meet the same noise. The first turn compiles the modules.
    _, *turns = [(numpy(), steps()) for _ in range(10)]
    baseline, small = map(statistics.median, zip(*turns, strict=True))
    others = {
        "steps - --method nj": ("50 taxa", inputs.table(50)),
        "steps - --method nj --format newick": ("500 taxa", large),
        "steps - --method nj --format json": ("500 taxa", large),
        "steps - --model gtr --format newick": ("200 × 10,000 sites", inputs.fasta(200, 10_000)),
        f"generate --taxa 12 --seed {inputs.number(1000)}": ("", b""),
    }
    yield Table(
        "Command line, whole process",
        ["Command", "Input", "Time", "Target"],
        [
            ['`python -c "import numpy"`', "", ms(baseline), ""],
            [
                "`cladewalk steps -`",
                "6 taxa",
                f"{ms(small)} ({times(small / baseline)})",
                verdict("within 2×", small <= 2 * baseline),
            ],
            *(
                [f"`cladewalk {command}`", size, ms(min(_cladewalk(command, data) for _ in range(2))), ""]
                for command, (size, data) in others.items()
            ),
        ],
        is_detail=True,
    )
    offered = (feature for feature in FEATURES if feature.page in _FORMATS)
    yield Column("Command line", [each.timed(inputs, partial(_steps, each)) for each in offered])


def _steps(feature: Feature, data: bytes) -> float:
    flags = (f"--{option}" for option in feature.query.split("&") if option)
    return _cladewalk(" ".join(["steps - --format", _FORMATS[feature.page], *flags]), data)


def _cladewalk(arguments: str, data: bytes) -> float:
    return _run([str(CLADEWALK), *arguments.split()], data)


def _run(command: list[str], data: bytes = b"") -> float:
    usual = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    return seconds(partial(subprocess.run, command, input=data, env=usual, capture_output=True, check=True))
