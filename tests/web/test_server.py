import json
import os
import re
import select
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace

import brotli
import ifaddr
import pytest

from cladewalk.store import Quota, Store
from cladewalk.web.runtime.server.launch import greeting
from tests.quotas import usage
from tests.servers import CLADEWALK, free_port, running_server
from tests.web.pages import FOUR_TAXA


def connect(url):
    return closing(HTTPConnection(url.removeprefix("http://"), timeout=20))


def status_of(url, path):
    with connect(url) as connection:
        connection.request("GET", path)
        return connection.getresponse().status


def refusal(tmp_path, port, **environment):
    environment = os.environ | {"CLADEWALK_DATABASE_URL": f"sqlite:///{tmp_path / 'db'}"} | environment
    command = [CLADEWALK, "serve", "--port", str(port)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_it_is_migrated_and_usable_once_it_prints_its_address_and_logs_no_path(database_url):
    with running_server(database_url, workers=2) as server:
        assert status_of(server.url, "/healthz") == 200
        assert status_of(server.url, "/a-secret") == 404
        assert "a-secret" not in server.output()
    with closing(Store(database_url, 0)) as store:
        assert usage(store)[Quota.UPLOADS] == 0


def test_a_second_server_does_not_share_the_port(server, tmp_path):
    port = server.rpartition(":")[2]
    assert f"Port {port} is in use" in refusal(tmp_path, port)


def test_it_takes_more_connections_than_macos_allows_a_program_at_first(tmp_path):
    resource = pytest.importorskip("resource")
    own = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, own)
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, own[1]))
        server = stack.enter_context(running_server(f"sqlite:///{tmp_path / 'db'}"))
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(own[0], 1024), own[1]))
        for _ in range(400):
            connection = stack.enter_context(connect(server.url))
            connection.request("GET", "/examples/four-apes/data")
            assert connection.getresponse().read().startswith(b"<!doctype")


def test_a_bad_setting_stops_the_start(tmp_path):
    assert "CLADEWALK_ATTEMPT_DAYS" in refusal(tmp_path, free_port(), CLADEWALK_ATTEMPT_DAYS="soon")


def stall_upload(stack, url):
    connection = stack.enter_context(connect(url))
    connection.request("POST", "/api/trace", b"A", {"Content-Length": "1000"})
    return connection


def test_eighty_stalled_uploads_hold_up_nobody(server):
    with ExitStack() as stack:
        uploads = [stall_upload(stack, server).sock for _ in range(80)]
        assert status_of(server, "/examples/four-apes/round-1-pick?decimals=4") == 200
        with connect(server) as connection:
            connection.request("POST", "/api/trace", FOUR_TAXA)
            assert connection.getresponse().status == 200
        assert select.select(uploads, [], [], 0)[0] == [], "they were dropped first"


def test_a_stalled_upload_is_dropped_and_a_slow_one_is_not(tmp_path):
    def slowly():
        for line in FOUR_TAXA.splitlines(keepends=True):
            time.sleep(0.5)
            yield line.encode()

    with (
        running_server(f"sqlite:///{tmp_path / 'db'}", CLADEWALK_UPLOAD_SECONDS="2") as server,
        ExitStack() as stack,
    ):
        uploads = [stall_upload(stack, server.url).sock for _ in range(80)]
        stall_upload(stack, server.url).close()
        slow = stack.enter_context(connect(server.url))
        slow.request("POST", "/api/trace", slowly())
        assert slow.getresponse().status == 200
        for upload in uploads:
            with upload.makefile("rb") as reply:
                assert reply.read().startswith(b"HTTP/1.1 408")  # read() ends when the server hangs up
        assert server.output().splitlines()[2:] == []


@pytest.mark.parametrize("path", ["/api/trace", "/walk"])
def test_an_oversized_upload_is_refused_before_it_has_come(server, path):
    with connect(server) as connection:
        headers = {"Content-Length": str(50 * 2**20), "Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", path, b"A", headers)
        response = connection.getresponse()
        assert (response.status, b"more than 10 MB" in response.read()) == (413, True)


def test_an_oversized_upload_of_unknown_length_is_refused(server):
    with connect(server) as connection:
        connection.request("POST", "/api/trace", iter([b"A" * 2**20] * 11 + [b"A"]))
        assert connection.getresponse().status == 413


def test_large_data_is_read_in_the_background_and_pages_are_compressed_only_on_request(server):
    names = [f"taxon{number}" for number in range(4)]
    fasta = "".join(f">{name}\n{'ACGT' * 8000}{'ACGT'[number] * 9}\n" for number, name in enumerate(names))
    with connect(server) as connection:
        connection.request("POST", "/api/trace", fasta)
        assert json.load(connection.getresponse())["taxa"] == names
        for page in ("result", "all", "trace.json"):
            connection.request("GET", f"/examples/four-apes/{page}", headers={"Accept-Encoding": "br"})
            packed = connection.getresponse().read()
            connection.request("GET", f"/examples/four-apes/{page}")
            assert connection.getresponse().read() == brotli.decompress(packed)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")
def test_ctrl_c_stops_it_quietly_and_frees_the_port(tmp_path):
    port = free_port()
    with running_server(f"sqlite:///{tmp_path / 'db'}", port=port) as server, ExitStack() as stack:
        stall_upload(stack, server.url)
        assert status_of(server.url, "/healthz") == 200
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.output()
    socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.skipif(os.name == "nt", reason="there the process is only the command’s launcher")
def test_workers_end_when_the_server_is_killed(tmp_path):
    def keep_asking(url):
        for _ in range(300):
            status_of(url, "/healthz")
            time.sleep(0.05)

    with running_server(f"sqlite:///{tmp_path / 'db'}") as server:
        server.process.kill()
        with pytest.raises(ConnectionError):
            keep_asking(server.url)


@pytest.mark.parametrize(
    ("address", "urls"),
    [
        ("127.0.0.1", ["http://127.0.0.1:80"]),
        ("::1", ["http://[::1]:80"]),
        ("0.0.0.0", ["http://127.0.0.1:80", "http://192.0.2.7:80"]),
    ],
)
def test_it_names_addresses_that_people_can_open(monkeypatch, address, urls):
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", ("fe80::1", 0, 2), "169.254.3.4", "192.0.2.7")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert re.findall(r"http\S+", greeting(address, 80)) == urls
