"""A server of our own on loopback, and a light client for it."""

import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from io import BytesIO
from urllib.parse import urlencode, urljoin, urlsplit

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from cladewalk.web.runtime.server.launch import allow_many_connections
from tests.servers import Server, running_server


@contextmanager
def own_server(workers: int = 2) -> Iterator[Server]:
    """`cladewalk serve` with an empty SQLite store."""
    allow_many_connections()
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(f"sqlite:///{folder}/store.sqlite3", workers=workers) as server,
    ):
        yield server


class RefusedError(Exception):
    pass


class Client:
    """Keeps its connection, follows redirects and waits out pages of progress, as a browser does."""

    def __init__(self, server: Server, encoding: str = "gzip, deflate, br") -> None:
        self._connection = HTTPConnection(urlsplit(server.url).netloc, timeout=120)
        self._encoding = encoding
        self.address = ""  # where the last request ended
        self.body = b""  # as it was sent
        self.silence = 0.0  # the longest that any one request has waited, in seconds

    @property
    def folder(self) -> str:
        return self.address.partition("?")[0].rpartition("/")[0]

    def get(self, address: str) -> None:
        self.send(address)

    def post(self, address: str, fields: Mapping[str, object]) -> None:
        self.send(address, urlencode(fields).encode(), "application/x-www-form-urlencoded")

    def submit(self, data: bytes, **options: str) -> None:
        """Upload a file through the form, and fetch its first step."""
        self.upload("/walk", {"file": data, **options})

    def upload(self, address: str, fields: Mapping[str, str | bytes]) -> None:
        """Bytes are sent as a file."""
        files = {
            name: FileStorage(BytesIO(each), "data.txt")
            for name, each in fields.items()
            if isinstance(each, bytes)
        }
        boundary, body = encode_multipart({**fields, **files})
        self.send(address, body, f"multipart/form-data; boundary={boundary}")

    def send(self, address: str, body: bytes | None = None, content_type: str = "text/plain") -> None:
        headers = {"Accept-Encoding": self._encoding, "Content-Type": content_type, "Prefer": "respond-async"}
        # As the pages' scripts send an answer, and any other form.
        if body and "/attempts/" in address:
            headers["Prefer"] = "return=representation"
        elif body and not address.startswith("/api/"):
            self._request("OPTIONS", address, None, {})
        while (
            response := self._request("GET" if body is None else "POST", address, body, headers)
        ).status == 202:
            pass
        if response.status in (302, 303):
            self.send(urljoin(address, response.headers["Location"]))
        elif response.status != 200:
            raise RefusedError(f"{response.status} for …/{address.rpartition('/')[2][:100]}")

    def _request(
        self, method: str, address: str, body: bytes | None, headers: Mapping[str, str]
    ) -> HTTPResponse:
        start = time.perf_counter()
        try:
            self._connection.request(method, address, body, headers)
            response = self._connection.getresponse()
            self.address, self.body = address, response.read()
        except (OSError, HTTPException):
            self._connection.close()  # the next request opens another
            raise
        self.silence = max(self.silence, time.perf_counter() - start)
        return response
