"""The questions that exams ask beyond arithmetic, generated from any data or tree, or from none.

Links and exercises name a question by its topic and seed, so a seed should keep its question.
"""

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.core.fields import one_of
from cladewalk.drills import data, judging, reading
from cladewalk.drills.drill import Drill, Topic
from cladewalk.drills.material import FEWEST_TAXA, Material
from cladewalk.generator.dice import Dice
from cladewalk.steps.options import Options

TOPICS = {topic.name: topic for module in (reading, data, judging) for topic in module.TOPICS}
_MOST_DRAFTS = 100


def ask(topic: str, seed: int, dataset: Dataset | None = None, options: Options | None = None) -> Drill:
    """A question on a few of the data’s taxa, or else on made-up ones.

    >>> ask("clade", 1).prompt
    'Which of these sets is a clade?'
    """
    chosen: Topic = TOPICS[one_of(*TOPICS).read("topic", topic)]
    material = Material(Dice(f"{topic}/{seed}"), dataset, options or Options())
    for _ in range(_MOST_DRAFTS if dataset is None or len(dataset.taxa) >= FEWEST_TAXA else 0):
        if (drill := chosen.draft(material)) and drill.options:
            return drill
    raise InputError(
        f"This data gives no question on “{chosen.title}”, which takes {chosen.needs} and one clear answer. "
        "Choose another topic, or other data."
    )


def topics_ending(lesson: str) -> list[Topic]:
    """All of them, for a lesson that none is made for."""
    return [topic for topic in TOPICS.values() if lesson in topic.lessons] or list(TOPICS.values())
