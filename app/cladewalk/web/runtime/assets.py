"""Static files under an address that changes with their content, so that browsers may keep them for good."""

import hashlib
import mimetypes
import re
from functools import cache

from flask import Blueprint, Response, request, send_from_directory

from cladewalk.paths import ROOT

blueprint = Blueprint("assets", __name__)
_FOLDER = ROOT / "static"
_UNREAD = re.compile(rb"/\*.*?\*/\n?|^ +", re.DOTALL | re.MULTILINE)  # a stylesheet's comments and indents
_YEAR = 365 * 24 * 60 * 60
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@blueprint.record_once
def _set_types(_: object) -> None:
    """Python takes them from the system, and Windows’ registry may call a script plain text."""
    for ending, mimetype in _TYPES.items():
        mimetypes.add_type(mimetype, ending)


@cache
def _version() -> str:
    # One version for all, since modules import each other by relative address.
    contents = (path.read_bytes() for path in sorted(_FOLDER.rglob("*")) if path.is_file())
    return hashlib.sha256(b"".join(contents)).hexdigest()[:8]


@blueprint.app_template_global()
def asset(name: str) -> str:
    return f"{request.script_root}/assets/{_version()}/{name}"


@blueprint.get("/assets/<version>/styles/<names>.css")
def styles(version: str, names: str) -> Response:
    """A page's stylesheets in one, since a browser draws nothing until it has them all."""
    response = Response(mimetype="text/css")
    for name in dict.fromkeys(names.split(",")):
        with send(version, f"css/{name}.css") as sheet:
            response.data += _UNREAD.sub(b"", sheet.data)
    response.cache_control.max_age = _lifetime(version)
    response.cache_control.public = True
    return response


@blueprint.get("/assets/<version>/<path:name>")
def send(version: str, name: str) -> Response:
    response = send_from_directory(_FOLDER, name, max_age=_lifetime(version))
    response.direct_passthrough = False
    response.make_sequence()  # a streamed response would not be gzipped
    return response


def _lifetime(version: str) -> int:
    return _YEAR if version == _version() else 0
