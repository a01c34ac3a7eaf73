"""What goes wrong, as a helpful page or, for the API, in one JSON shape."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn
from urllib.parse import quote, urlencode

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, NotFound

from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import MAX_BYTES
from cladewalk.core.wording import listed, quoted
from cladewalk.formats.packed import DamagedError
from cladewalk.procedures.registry import method_named
from cladewalk.steps.options import Options
from cladewalk.store import StoreUnavailableError
from cladewalk.web.addresses.address import Address
from cladewalk.web.addresses.tokens import NotStoredError

blueprint = Blueprint("errors", __name__)

TOO_LARGE = (
    f"That is more than {MAX_BYTES // 2**20} MB, the most that Cladewalk takes. Use fewer taxa or sites."
)
CANNOT = "This cannot be shown"
_HEADLINES = {
    404: "There is no such page",
    413: "That is too large",
    500: "Something went wrong on our side",
}
_ADVICE = {
    404: "Check that the whole address was copied: mail and chat programs sometimes cut long links.",
    405: "This address cannot be opened that way.",
    413: TOO_LARGE,
    500: "Nothing that you did caused it. Please try again in a moment.",
}
_NOT_SAVED = (
    "That was not saved",
    "The server’s database is not working just now. What you typed is still here: try again in a moment.",
)
_NOT_READ = (
    "This cannot be opened just now",
    "The server’s database is not working. What was saved before is kept: try again in a moment.",
)
# Each may be spelled right and still not suit the data.
MAY_NOT_SUIT = ("kind", "scale", "molecule", "model", "gaps", "standardise", "paper", "ties")


class Way(NamedTuple):
    """A link out of an error page."""

    text: str
    href: str


def not_found(message: str, way: Way) -> NoReturn:
    abort(error_page(404, _HEADLINES[404], message, way))


def status_of(error: InputError) -> int:
    return 413 if isinstance(error, TooLargeError) else 404 if isinstance(error, NotStoredError) else 400


@blueprint.app_errorhandler(InputError)
def bad_input(error: InputError) -> Response:
    tree = request.args.get("newick", "") if "newick" in error.options else ""
    way = _without_bad_options(error) or _to_the_steps()
    return error_page(status_of(error), CANNOT, str(error), way, tree)


@blueprint.app_errorhandler(DamagedError)
@blueprint.app_errorhandler(NotStoredError)
def bad_link(error: InputError) -> Response:
    way = Way("Enter the data yourself", url_for("own.blank"))
    return error_page(status_of(error), "This link cannot be opened", str(error), way)


@blueprint.app_errorhandler(StoreUnavailableError)
def unavailable(error: StoreUnavailableError) -> ResponseReturnValue:
    """The page carries the form that was sent, whichever it is, and can send it again."""
    headline, message = _NOT_SAVED if request.method == "POST" else _NOT_READ
    page = render_template("unavailable.html", headline=headline, message=message)
    return page, 503, {"Retry-After": "5", "Cache-Control": "no-store"}


@blueprint.app_errorhandler(NotFound)
def no_such_page(error: NotFound) -> ResponseReturnValue:
    """An address that is right but for a slash at its end leads to its page."""
    path = request.path.rstrip("/")
    if request.url_rule or not current_app.url_map.bind("").test(path, request.method):
        return refused(error)
    query = request.query_string.decode(errors="replace")
    return redirect(f"{request.script_root}{quote(path)}{query and '?'}{query}", 308)


@blueprint.app_errorhandler(HTTPException)
def refused(error: HTTPException) -> Response:
    status = error.code or 500
    is_our_own = error.description != type(error).description
    message = error.description if is_our_own else _ADVICE.get(status, error.description)
    response = error_page(status, _HEADLINES.get(status, CANNOT), message or "")
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _without_bad_options(error: InputError) -> Way | None:
    """The same page without the options that are at fault, if any are."""
    if request.method != "GET":
        return None
    query = request.args.to_dict()
    misspelled = [name for name, text in query.items() if _is_misspelled(name, text)]
    blamed = {*error.options, *misspelled} or _unsuited()
    if not (dropped := [name for name in query if name in blamed]):
        return None
    kept = {name: text for name, text in query.items() if name not in dropped}
    return Way(f"Go on without {listed([*map(quoted, dropped)])}", f"?{urlencode(kept)}")


def _is_misspelled(name: str, text: str) -> bool:
    try:
        method_named(Options().updated({"method" if name == "with" else name: text}).method)
    except InputError:
        return True
    return False


def _unsuited() -> Sequence[str]:
    """If the walkthrough itself can be made, its options are not what is wrong."""
    return MAY_NOT_SUIT if "shelf" in (request.view_args or {}) and not _to_the_steps() else ()


def _to_the_steps() -> Way | None:
    """The walkthrough that this page is about, if it can be made."""
    route = request.view_args or {}
    with suppress(InputError, HTTPException, StoreUnavailableError):
        if "shelf" in route and (address := Address.requested(route["shelf"], route["name"])).walk:
            return Way("Back to the steps", address.href("data"))
    return None


def error_page(status: int, headline: str, message: str, way: Way | None = None, tree: str = "") -> Response:
    """`tree` is the text of one that was refused, which the page offers to correct."""
    if request.path.startswith("/api/"):
        return make_response(jsonify(error={"message": message}), status)
    return make_response(
        render_template("error.html", headline=headline, message=message, way=way, tree=tree), status
    )
