"""A class's results, on a page whose script polls for changes."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from cladewalk.core.fields import COUNT
from cladewalk.exercises.class_results import ClassResults
from cladewalk.store.exercises import revision_of
from cladewalk.store.posted import Posted
from cladewalk.store.results import Known, class_results
from cladewalk.web.exercises.joining import student_link
from cladewalk.web.exercises.outline import outline_of
from cladewalk.web.runtime.services import services

T = TypeVar("T")
_ROWS_A_PAGE = 50
_VIEW = ("part", "section", "order", "show")  # what an address says about how the results are shown


class Page(NamedTuple, Generic[T]):
    rows: Sequence[T]
    number: int
    out_of: int


def page_of(rows: Sequence[T]) -> Page[T]:
    out_of = max(1, -(-len(rows) // _ROWS_A_PAGE))
    number = min(max(1, COUNT.or_default(request.args, "page", 1)), out_of)
    return Page(rows[(number - 1) * _ROWS_A_PAGE : number * _ROWS_A_PAGE], number, out_of)


def view_href(**changes: object) -> str:
    """The results as they are shown now, but for these changes."""
    view: dict[str, Any] = {name: request.args.get(name) for name in _VIEW} | changes
    return url_for("exercises.results.overview", **{name: value for name, value in view.items() if value})


def results_of(posted: Posted) -> ClassResults:
    known: Known = services().computed.get(("progress", posted.code), dict)
    return class_results(services().store, posted, known)


def live_page(template: str, posted: Posted, **context: object) -> ResponseReturnValue:
    # The revision is read first. An answer that comes in between is then shown twice, rather than never.
    revision = revision_of(services().store, posted)
    if request.args.get("since") == revision:
        return "", 204
    everyone = results_of(posted)
    return render_template(
        template,
        posted=posted,
        exercise=posted.exercise,
        outline=outline_of(posted),
        everyone=everyone,
        chosen=everyone.of_section(request.args.get("section", "")),
        revision=revision,
        shared=student_link(posted),
        page_of=page_of,
        view_href=view_href,
        **context,
    )
