"""Which routes are public, so that a server or a proxy may keep their pages."""

from flask import Response, request

# The blueprints whose pages depend on nothing but their address. All others are private.
_PUBLIC = (
    "assets.",
    "downloads.",
    "drills.",
    "home.",
    "judging.",
    "learn.",
    "own.",
    "practice.starting.",
    "sharing.",
    "steps.",
    "worksheets.",
)
_PROXY_SECONDS = 600  # so long after an upgrade, a proxy may still serve the old pages


def is_public(endpoint: str | None) -> bool:
    return (endpoint or "").startswith(_PUBLIC)


def say_who_may_cache(response: Response) -> Response:
    if "Cache-Control" in response.headers:
        return response
    if request.method in ("GET", "HEAD") and response.status_code == 200 and is_public(request.endpoint):
        response.headers["Cache-Control"] = f"public, max-age=0, s-maxage={_PROXY_SECONDS}"
    else:
        response.cache_control.private = True
    return response
