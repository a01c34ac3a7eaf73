"""A plain file server on loopback: no rewriting, no compression, and no idea what the files are."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return super().guess_type(path) if path.endswith((".html", ".js")) else "text/plain"

    def do_GET(self):
        if self.server.withholds(self.path):
            self.close_connection = True
        else:
            super().do_GET()

    def log_request(self, code="-", size="-"):
        self.server.answered.append((self.path, int(code)))

    def log_error(self, *_):
        pass


@contextmanager
def file_host(folder):
    """Give a server with its `url`, what it has `answered`, and a test of the paths that it `withholds`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.answered, server.withholds = [], lambda path: False
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
