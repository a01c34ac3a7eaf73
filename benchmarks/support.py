"""The bootstrap and the ranking by parsimony, beside other programs on the same data.

The peers are Debian’s `r-cran-ape`, `r-cran-phangorn` and `quicktree`. R times itself, with the data read.
"""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.inputs import Inputs
from benchmarks.report import Table, ms, times, verdict
from benchmarks.timing import median_seconds
from cladewalk import bootstrap
from cladewalk.core.data.alignment import Alignment
from cladewalk.core.parsimony.ranking import rank_by_parsimony
from cladewalk.core.parsimony.states import StateTable
from cladewalk.formats.plain_text import as_text

_REPLICATES = 1000
_BUDGET = 2.0  # seconds
_R_SCRIPT = Path(__file__).with_name("support.R")


def measure(inputs: Inputs) -> Iterator[Table]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "alignment")
        rows = [
            *_bootstrap(inputs.alignment(20, 1000, gaps=0), file),
            *_bootstrap(inputs.alignment(50, 2000, gaps=0), file),
            _parsimony(inputs.alignment(8, 1000, gaps=0, redrawn=0.2), file),
        ]
    columns = ["Job", "Cladewalk", "Peer", "Its time", "Speed-up", "Target"]
    yield Table("Bootstrap and parsimony beside other programs", columns, rows)


def _bootstrap(data: Alignment, file: Path) -> Iterator[list[str]]:
    def ours() -> str:
        return bootstrap(_afresh(data), "nj", model="jc69", replicates=_REPLICATES).newick

    job = f"{_REPLICATES:,} replicates of nj on jc69, {len(data.taxa)} × {data.length:,} sites"
    our_time = median_seconds(ours, _BUDGET)
    for peer, its_time in {
        "ape": _in_r("bootstrap", data, file)[0],
        "QuickTree": _quicktree(data, file),
    }.items():
        speed_up = its_time / our_time
        yield [job, ms(our_time), peer, ms(its_time), times(speed_up), verdict("3× faster", speed_up >= 3)]


def _parsimony(data: Alignment, file: Path) -> list[str]:
    def ours() -> float:
        return rank_by_parsimony(StateTable.of(_afresh(data))).scores.item(0)

    our_time, (its_time, its_best) = median_seconds(ours, _BUDGET), _in_r("parsimony", data, file)
    assert ours() == its_best
    target = verdict("2× faster, and under a second", its_time >= 2 * our_time and our_time < 1)
    job = f"Parsimony of all 10,395 trees, 8 × {data.length:,} sites"
    return [job, ms(our_time), "phangorn", ms(its_time), times(its_time / our_time), target]


def _afresh(data: Alignment) -> Alignment:
    """From the letters, since an alignment remembers what was worked out from it."""
    return Alignment(data.taxa, data.sequences, "dna")


def _in_r(job: str, data: Alignment, file: Path) -> list[float]:
    file.write_text(as_text(data))
    printed = subprocess.check_output(["Rscript", _R_SCRIPT, job, file, str(_REPLICATES)], text=True)
    return [*map(float, printed.split())]


def _quicktree(data: Alignment, file: Path) -> float:
    """It has no Jukes–Cantor correction, so it is timed on raw proportions, which are less work."""
    lines = (f"{name} {sequence}\n" for name, sequence in zip(data.taxa, data.sequences, strict=True))
    file.write_text(f"# STOCKHOLM 1.0\n{''.join(lines)}//\n")
    command = ["quicktree", "-boot", str(_REPLICATES), str(file)]
    return median_seconds(partial(subprocess.check_output, command), _BUDGET)
