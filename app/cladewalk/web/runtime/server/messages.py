"""Whole requests and replies, which can wait without a thread, go to another process, or be kept."""

import asyncio
import sys
from dataclasses import dataclass
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import Any

from a2wsgi.asgi_typing import HTTPScope, Receive, Send
from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug import Response
from werkzeug.datastructures import Headers
from werkzeug.http import parse_cache_control_header

# With the body as bytes under "body", in place of a stream.
Environ = dict[str, Any]
_ADDRESS = (
    "REQUEST_METHOD",
    "HTTP_HOST",
    "PATH_INFO",
    "QUERY_STRING",
    "HTTP_ACCEPT_ENCODING",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_X_FORWARDED_HOST",
    "HTTP_X_FORWARDED_PREFIX",
)


def address_of(environ: Environ) -> str:
    """All that a public page depends on."""
    return repr([environ.get(name) for name in _ADDRESS])


async def receive_request(scope: HTTPScope, receive: Receive, most_bytes: int, patience: int) -> Environ:
    """Raises `TimeoutError` if the sender goes away, or is silent for `patience` seconds.

    A body over the limit is not read. Its length is passed on, for the application to refuse.
    """
    environ = dict(build_environ(scope, None))  # type: ignore[arg-type]
    for name in ("asgi.scope", "wsgi.input", "wsgi.errors", "HTTP_TRANSFER_ENCODING"):
        environ.pop(name, None)
    length, has_more = int(str(environ.get("CONTENT_LENGTH", 0))), True
    with SpooledTemporaryFile(2**20) as body:
        while has_more and length <= most_bytes:
            async with asyncio.timeout(patience):
                message = await receive()
            if message["type"] != "http.request":
                raise TimeoutError
            body.write(message.get("body", b""))
            length, has_more = max(length, body.tell()), message.get("more_body", False)
        if not has_more and body.tell() < length:
            raise TimeoutError
        body.seek(0)
        return environ | {"CONTENT_LENGTH": str(length), "body": b"" if has_more else body.read()}


@dataclass(frozen=True)
class Reply:
    status: int
    headers: list[tuple[str, str]]
    body: bytes

    @classmethod
    def of(cls, app: Flask, environ: Environ) -> "Reply":
        streams = {"wsgi.input": BytesIO(environ["body"]), "wsgi.errors": sys.stderr}
        response = Response.from_app(app, environ | streams, buffered=True)
        return cls(response.status_code, list(response.headers), response.get_data())

    @property
    def is_public(self) -> bool:
        control = parse_cache_control_header(Headers(self.headers).get("Cache-Control"))
        return self.status == 200 and "public" in control

    async def send(self, send: Send) -> None:
        headers = [(name.lower().encode(), value.encode("latin-1")) for name, value in self.headers]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})
