"""Drills: one generated question after another, by topic, on made-up trees or on any data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from flask import Blueprint, render_template, request, url_for
from werkzeug.utils import cached_property

from cladewalk.core.errors import InputError
from cladewalk.core.fields import SEEDS
from cladewalk.core.wording import quoted
from cladewalk.drills import TOPICS, ask
from cladewalk.drills.drill import Drill, Topic
from cladewalk.generator.dice import Dice
from cladewalk.lessons.lesson import Knob
from cladewalk.steps.question import Judgement
from cladewalk.web.addresses.address import DATA, Address
from cladewalk.web.errors import Way, not_found
from cladewalk.web.runtime.services import services

blueprint = Blueprint("drills", __name__)
blueprint.add_app_template_global(TOPICS.values, "all_topics")

MIXED = "mixed"
NUMBER = Knob("question", SEEDS, 1)
DRILL_FIELDS = (NUMBER.name, "chosen")


@dataclass(frozen=True)
class DrillCard:
    """A question on a page. The address holds its number and the choice that was made."""

    topics: Sequence[Topic]  # that take turns
    number: int
    chosen: str | None
    kept: Mapping[str, object]  # the rest of the address
    address: Address | None = None  # of its data

    @classmethod
    def requested(
        cls, topics: Sequence[Topic], kept: Mapping[str, object], address: Address | None = None
    ) -> "DrillCard":
        return cls(topics, NUMBER.read(request.args), request.args.get("chosen"), kept, address)

    @cached_property
    def asked(self) -> tuple[Topic, Drill]:
        """A topic that the data does not suit leaves its turn to the next."""
        order = Dice("turns").shuffled(self.topics)
        turn = (self.number - 1) % len(order)
        *others, last = order[turn:] + order[:turn]
        for topic in others:
            try:
                return topic, self._drill(topic)
            except InputError:
                continue
        return last, self._drill(last)

    @cached_property
    def verdict(self) -> Judgement | None:
        return None if self.chosen is None else self.asked[1].question.judge(self.chosen, {})

    @property
    def query(self) -> dict[str, object]:
        return {**self.kept, NUMBER.name: self.number}

    @property
    def another(self) -> str:
        return f"?{urlencode(self.query | {NUMBER.name: (self.number + 1) % len(SEEDS)})}#drill"

    def _drill(self, topic: Topic) -> Drill:
        at, number = self.address, self.number
        return services().computed.get(
            ("drill", topic.name, number, at and (at.shelf, at.name, at.options)),
            lambda: ask(topic.name, number, at.dataset, at.options) if at else ask(topic.name, number),
        )


@blueprint.get("/practice/questions/<topic>")
def made_up(topic: str) -> str:
    return _page(topic, None)


@blueprint.get(f"{DATA}/questions")
def on_data(shelf: str, name: str) -> str:
    return _page(request.args.get("topic") or MIXED, Address.requested(shelf, name))


def _page(topic: str, address: Address | None) -> str:
    if topic != MIXED and topic not in TOPICS:
        topics = Way("Go to the topics", url_for("practice.starting.generator", _anchor="questions"))
        not_found(f"There is no topic called {quoted(topic)}.", topics)
    kept = address.query | {"topic": topic} if address else {}
    card = DrillCard.requested([TOPICS[topic]] if topic in TOPICS else list(TOPICS.values()), kept, address)
    return render_template("drills/drill.html", card=card, topic=TOPICS.get(topic), address=address)
