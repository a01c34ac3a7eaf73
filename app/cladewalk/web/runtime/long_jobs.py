"""Work that would hold up other people's steps. A server does it in its background process."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple, ParamSpec, TypeVar

from flask import Blueprint, Response, abort, make_response, render_template, request

blueprint = Blueprint("long_jobs", __name__)
P = ParamSpec("P")
T = TypeVar("T")

# What the server may add to a request's environment.
IN_FOREGROUND = "cladewalk.in_foreground"
PROGRESS = "cladewalk.progress"
SEND_TO_BACKGROUND = 102  # a status that the server acts on, and no client sees


class Progress(NamedTuple):
    ahead: int  # jobs that come first
    fraction: float  # of this one that is done, if it says so through `core.progress`


def move_to_background() -> None:
    """Call this before slow work, and before any change: the request starts again in the other process."""
    if request.environ.get(IN_FOREGROUND):
        abort(Response(status=SEND_TO_BACKGROUND))


def long_job(view: Callable[P, T]) -> Callable[P, T]:
    """Mark a view that is slow whatever its data."""

    @wraps(view)
    def in_background(*args: P.args, **kwargs: P.kwargs) -> T:
        move_to_background()
        return view(*args, **kwargs)

    return in_background


@blueprint.before_app_request
def show_progress() -> Response | None:
    """Stands in for a page that is not ready. It asks for the same address again."""
    if (progress := request.environ.get(PROGRESS)) is None:
        return None
    response = make_response(render_template("progress.html", progress=progress), 202)
    response.headers.update({"Cache-Control": "no-store", "Retry-After": "1"})
    return response
