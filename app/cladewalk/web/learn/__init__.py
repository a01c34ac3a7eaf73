"""The lessons, the glossary, and the filter that links a sentence to it."""

import re
from dataclasses import dataclass
from itertools import chain
from urllib.parse import urlencode

from flask import Blueprint, Response, get_template_attribute, render_template, request, url_for
from markupsafe import Markup

from cladewalk.core.errors import InputError
from cladewalk.core.wording import quoted
from cladewalk.drills import topics_ending
from cladewalk.lessons import LESSONS
from cladewalk.lessons.lesson import SEED, Lesson
from cladewalk.lessons.pictures import apes
from cladewalk.steps import glossary
from cladewalk.steps.step import Step
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.drills import DRILL_FIELDS, DrillCard
from cladewalk.web.errors import CANNOT, Way, error_page, not_found
from cladewalk.web.learn.path import paths

blueprint = Blueprint("learn", __name__)

_ONE_PIECE = re.compile(r"\(\w+, \w+\)| = |N − ")


@dataclass(frozen=True)
class LessonPage:
    lesson: Lesson
    settings: dict[str, int]
    seed: int
    answer: str | None  # as it was given
    drill: dict[str, str]  # what the address says of the exam question

    @property
    def number(self) -> int:
        return list(LESSONS).index(self.lesson.name) + 1

    def query(self, **changes: int | None) -> dict[str, object]:
        """The address of this page with some values changed, or left out by None."""
        values = {**self.settings, "seed": self.seed, "answer": self.answer, **self.drill, **changes}
        return {name: value for name, value in values.items() if value is not None}

    def href(self, **changes: int) -> str:
        return f"?{urlencode(self.query(**changes))}#figure"

    @property
    def another(self) -> str:
        return f"?{urlencode(self.query(seed=(self.seed + 1) % len(SEED.values), answer=None))}#question"


@blueprint.get("/learn", strict_slashes=False)
def index() -> str:
    return render_template("learn/index.html", lessons=LESSONS, paths=paths())


@blueprint.get("/learn/glossary")
def definitions() -> str:
    return render_template("learn/glossary.html", entries=glossary.GLOSSARY, lessons=LESSONS)


@blueprint.get("/learn/<name>")
def lesson(name: str) -> str:
    if (chosen := LESSONS.get(name)) is None:
        not_found(f"There is no lesson called {quoted(name)}.", Way("Go to the lessons", url_for(".index")))
    query = request.args
    drill = {name: query[name] for name in DRILL_FIELDS if name in query}
    page = LessonPage(chosen, chosen.settings(query), SEED.read(query), query.get("answer"), drill)
    question = chosen.question(page.seed)
    return render_template(
        f"learn/lessons/{name}.html",
        page=page,
        datasets=[apes()],
        lessons=list(LESSONS.values()),
        figure=chosen.figure(**page.settings),
        question=question,
        card=DrillCard.requested(topics_ending(name), page.query(**dict.fromkeys(DRILL_FIELDS))),
        verdict=None if page.answer is None else question.mark(page.answer),
    )


@blueprint.errorhandler(InputError)
def bad_setting(error: InputError) -> Response:
    return error_page(400, CANNOT, str(error), Way("Open the lesson as it starts", "?"))


@blueprint.app_template_filter()
def unbroken(sentence: str) -> str:
    """Keep the likes of d(A, B) = 6 and N − 2 on one line."""
    return _ONE_PIECE.sub(lambda match: match[0].replace(" ", "\N{NO-BREAK SPACE}"), sentence)


@blueprint.app_template_filter()
def glossed(
    sentence: str, walk: Walkthrough | None = None, step: Step | None = None, scope: str = "term"
) -> Markup:
    """Give the terms their definitions, but not the names that this step may use. `scope` keeps ids apart."""
    nodes = chain(range(len(walk.taxa)), step.roles) if walk and step else ()
    names = [*walk.taxa, *(walk.names[node] for node in nodes)] if walk else []
    terms = get_template_attribute("learn/terms.html", "terms")
    return Markup(terms(glossary.glossed(sentence, names), scope, LESSONS))
