"""The pages behind a results link. A browser keeps the secret in a cookie, out of the address bar."""

from dataclasses import dataclass
from typing import Any, NoReturn
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response as AnyResponse

from cladewalk.exercises.students import Student
from cladewalk.store import students
from cladewalk.store.attempts import DAY, SavedAttempt, load_attempt_in
from cladewalk.store.exercises import by_assistant_secret, by_secret
from cladewalk.store.posted import Posted
from cladewalk.store.secrecy import derived
from cladewalk.web.runtime.services import services

ATTEMPT = f"/attempts/<int(max={2**31 - 1}):number>"
STUDENT = f"/students/<int(max={2**31 - 1}):number>"
_HANDLE_LENGTH = 8
_COOKIE_DAYS = 180
_OFFERED = "cookie-offered"


@dataclass(frozen=True)
class Access:
    posted: Posted
    secret: str
    is_instructor: bool  # or else an assistant, who can change nothing


def private_blueprint(name: str, *, for_assistants: bool = False) -> Blueprint:
    """Its addresses hold the secret, or a handle that stands for it in one browser."""
    blueprint = Blueprint(name, __name__, url_prefix="/results/<key>")
    blueprint.url_value_preprocessor(_take_key)
    blueprint.url_defaults(lambda _, values: values.setdefault("key", g.get("key")))
    blueprint.before_request(lambda: _admit(for_assistants))
    blueprint.after_request(_keep_out_of_frames)
    blueprint.context_processor(
        lambda: {"access": g.access, "posted": g.access.posted} if "access" in g else {}
    )
    return blueprint


def access() -> Access:
    found: Access = g.access
    return found


def secret_behind(key: str) -> str:
    if len(key) != _HANDLE_LENGTH:
        return key
    if request.method != "GET" and request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        abort(403, "This form was sent from another site, so nothing was changed.")
    return request.cookies.get(_cookie(key), "")


def go_to(endpoint: str, **values: Any) -> AnyResponse:
    return redirect(url_for(f"exercises.{endpoint}", **values), 303)


def forget(response: AnyResponse) -> AnyResponse:
    response.delete_cookie(_cookie(_handle(access().secret)), path=_cookie_path())
    return response


def attempt_numbered(number: int) -> SavedAttempt:
    return load_attempt_in(services().store, access().posted.id, number) or abort(
        404, "This exercise has no such attempt. It may have been deleted."
    )


def student_numbered(number: int) -> Student:
    return students.by_id(services().store, access().posted, number) or abort(
        404, "This exercise has no such student. They may have been removed."
    )


def no_results(key: str) -> NoReturn:
    if len(key) == _HANDLE_LENGTH and not secret_behind(key):
        abort(404, "This address works only in a browser that has opened the results link. Open that link.")
    abort(
        404,
        "There are no results at this link. It may have been cut short or replaced, or its exercise deleted.",
    )


def _take_key(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.key = (values or {}).pop("key")


def _admit(for_assistants: bool) -> ResponseReturnValue | None:
    store, secret = services().store, secret_behind(g.key)
    if posted := by_secret(store, secret):
        g.access = Access(posted, secret, is_instructor=True)
    elif posted := by_assistant_secret(store, secret):
        g.access = Access(posted, secret, is_instructor=False)
        if not for_assistants:
            abort(403, "An assistant’s link can read the results, but not change them or hand out links.")
    else:
        no_results(g.key)
    # A program asks for no particular type, and is answered where it asked.
    is_browsing = request.method == "GET" and "text/html" in request.accept_mimetypes.values()
    return _without_secret(secret) if is_browsing and g.key == secret else None


def _without_secret(secret: str) -> ResponseReturnValue | None:
    """Offer the cookie, and move on once it comes back. A browser that refuses it stays at the link."""
    handle, query = _handle(secret), request.args.to_dict()
    was_offered = query.pop(_OFFERED, None)
    if request.cookies.get(_cookie(handle)) == secret:
        key = handle
    elif was_offered:
        return None
    else:
        key, query[_OFFERED] = secret, "yes"
    address = request.script_root + request.path.replace(secret, key, 1)
    response = redirect(f"{address}?{urlencode(query)}" if query else address)
    response.set_cookie(
        _cookie(handle),
        secret,
        max_age=_COOKIE_DAYS * DAY,
        path=_cookie_path(),
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response


def _handle(secret: str) -> str:
    return derived("handle", secret)[:_HANDLE_LENGTH]


def _cookie(handle: str) -> str:
    return f"results-{handle}"


def _cookie_path() -> str:
    return f"{request.script_root}/results/"


def _keep_out_of_frames(response: Response) -> Response:
    response.headers["X-Frame-Options"] = "DENY"
    return response
