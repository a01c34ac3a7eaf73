"""The procedure that docs/architecture.md prints is whole."""

import re
from pathlib import Path

from cladewalk.examples import examples
from cladewalk.practice.tasks import Tasks
from cladewalk.steps.options import Options
from cladewalk.steps.walkthrough import Walkthrough

MANUAL = Path(__file__).parents[2] / "docs/architecture.md"


def test_it_can_be_walked_and_practised():
    defined = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1], defined)
    walk = Walkthrough(defined["RowMeans"].on(examples()["bacteria-5s"].dataset, Options()))
    assert walk.step("average").headline == "A. modicum is farthest"
    first, *others = Tasks(walk, "unaided").at("average").questions
    assert len(others) == 4
    assert first.judge("(17 + 21 + 31 + 23) / 4", {}).result == "right"
    assert first.judge("92", {}).matches
