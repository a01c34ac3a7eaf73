"""One worker process: it takes a whole request, and finds its reply in the cache or has it made.

Only the event loop talks to clients, so one that stalls holds no thread. It alone uses the cache of pages.
"""

import asyncio
from collections.abc import Awaitable
from concurrent.futures import ThreadPoolExecutor

from a2wsgi.asgi_typing import HTTPScope, Receive, Send
from cachetools import LRUCache
from werkzeug.exceptions import HTTPException

from cladewalk.web.addresses.tokens import is_stored
from cladewalk.web.runtime.long_jobs import IN_FOREGROUND, PROGRESS, SEND_TO_BACKGROUND
from cladewalk.web.runtime.routes import is_public
from cladewalk.web.runtime.server.background import Background, reply_to, served_app
from cladewalk.web.runtime.server.messages import Environ, Reply, address_of, receive_request

PAGES_CAPACITY = 64 * 2**20  # bytes
_QUICKLY_READ = 100_000  # bytes: a matrix of about 120 taxa
_FITS_A_LINK = 4_000  # bytes of the form for one's own data, roughly
_THREADS = 2  # they share one GIL, so more would only make each request take longer
PROGRESS_SECONDS = 1.0  # a browser that has waited so long is shown how far its page is
_COLLECT_SECONDS = 10  # and has so long to come back for it
_PRESENT = Reply(204, [], b"")  # a page asks this before it sends a form
_STALLED = Reply(
    408,
    [("Content-Type", "text/plain"), ("Connection", "close")],
    b"The upload stalled, so nothing was saved. Go back and send it again.",
)


class Worker:
    """An ASGI application."""

    def __init__(self) -> None:
        self._background = Background()
        self._app = served_app()
        self._most_bytes = self._app.config["MAX_CONTENT_LENGTH"]
        self._patience = self._app.extensions["cladewalk"].settings.upload_seconds
        self._routes = self._app.url_map.bind("")
        # Two pools, so that no page waits for the database unless it needs it.
        self._page_threads, self._store_threads = ThreadPoolExecutor(_THREADS), ThreadPoolExecutor(_THREADS)
        self._pages: LRUCache[str, Reply] = LRUCache(PAGES_CAPACITY, _footprint)
        self._under_way: dict[str, asyncio.Task[Reply]] = {}
        # This takes half a second, for which the first class to arrive would wait several times over.
        for name in self._app.jinja_env.list_templates():
            self._app.jinja_env.get_template(name)
        self._background.started.result()

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        try:
            environ = await receive_request(scope, receive, self._most_bytes, self._patience)
        except TimeoutError:
            return await _STALLED.send(send)
        if scope["method"] == "OPTIONS":
            return await _PRESENT.send(send)
        reply = await (self._page(environ) if scope["method"] == "GET" else self._make(environ))
        return await reply.send(send)

    async def _page(self, environ: Environ) -> Reply:
        """A public page is made once, for all who ask meanwhile or later."""
        address = address_of(environ)
        if page := self._pages.get(address):
            return page
        endpoint, _ = self._route(environ)
        if not is_public(endpoint):
            return await self._make(environ)
        if is_first := address not in self._under_way:
            self._under_way[address] = asyncio.create_task(self._make_and_keep(environ, address))
        task = self._under_way[address]
        while not task.done():
            await asyncio.wait([task], timeout=PROGRESS_SECONDS)
            if (progress := self._background.progress_of(address)) and _wants_progress(environ, endpoint):
                return await _in(self._page_threads, environ | {PROGRESS: progress})
        page = task.result()
        # What is neither public nor a refusal may be a fresh draw, which each must make for themselves.
        return page if is_first or page.is_public or page.status >= 400 else await self._make(environ)

    async def _make_and_keep(self, environ: Environ, address: str) -> Reply:
        loop = asyncio.get_running_loop()
        start = loop.time()
        try:
            page = await self._make(environ)
        finally:
            if loop.time() - start < PROGRESS_SECONDS:
                del self._under_way[address]
            else:
                loop.call_later(_COLLECT_SECONDS, self._under_way.pop, address)
        # A page too large would push out those of a whole class. A padded address takes room too.
        if page.is_public and _footprint(page) < PAGES_CAPACITY // 8 and len(address) < 4096:
            self._pages[address] = page
        return page

    async def _make(self, environ: Environ) -> Reply:
        if len(environ["body"]) <= _QUICKLY_READ:
            threads = self._store_threads if self._may_need_store(environ) else self._page_threads
            reply = await _in(threads, environ | {IN_FOREGROUND: True})
            if reply.status != SEND_TO_BACKGROUND:
                return reply
        return await self._background.reply_to(environ)

    def _may_need_store(self, environ: Environ) -> bool:
        endpoint, name = self._route(environ)
        if environ["PATH_INFO"].startswith("/api/"):
            return False
        if endpoint == "own.walk":
            return len(environ["body"]) > _FITS_A_LINK
        return environ["REQUEST_METHOD"] == "POST" or not is_public(endpoint) or is_stored(name)

    def _route(self, environ: Environ) -> tuple[str, str]:
        """The endpoint, and the name of the data; empty where there is none."""
        try:
            endpoint, values = self._routes.match(environ["PATH_INFO"], environ["REQUEST_METHOD"])
        except HTTPException:
            return "", ""
        return endpoint, values.get("name", "")


def _in(threads: ThreadPoolExecutor, environ: Environ) -> Awaitable[Reply]:
    return asyncio.wrap_future(threads.submit(reply_to, environ))


def _wants_progress(environ: Environ, endpoint: str) -> bool:
    """Programs just wait. A browser would save the page of progress as the file, so its script must ask."""
    opens_page = "text/html" in environ.get("HTTP_ACCEPT", "") and not endpoint.startswith("downloads.")
    return opens_page or environ.get("HTTP_PREFER") == "respond-async"


def _footprint(page: Reply) -> int:
    return len(page.body) + 8192  # its address and headers
