"""Starts the workers, and says where they can be reached."""

import errno
import socket
import sys
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

import ifaddr
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from cladewalk.core.errors import InputError
from cladewalk.store import Store
from cladewalk.web.settings import Settings

_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_OPEN_FILES = 10_240  # the most that every macOS allows


def serve(host: str = "127.0.0.1", port: int = 8000, workers: int = 1) -> None:
    """Run until Ctrl-C or SIGTERM. Port 0 means any free port."""
    settings = Settings.from_environment()
    allow_many_connections()
    address, port = _free_address(host, port)
    with closing(Store(settings.database_url, settings.store_capacity)) as store:
        store.migrate()

    server = Granian(
        f"{__package__}.worker:Worker",
        factory=True,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        address=address,
        port=port,
        workers=workers,
        backpressure=16_384,  # requests under way in a worker; past this, granian would answer 503
        workers_kill_timeout=3,  # or an open connection holds up Ctrl-C
        respawn_failed_workers=True,
        log_level=LogLevels.error,
        log_access=False,  # the addresses of attempts and results are secrets
    )
    threading.Thread(target=_announce, args=(address, port), daemon=True).start()
    server.serve()


def allow_many_connections() -> None:
    """Each takes an open file, and macOS gives a program 256. The workers inherit the new limit."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Try the port first, since granian would share it with another server and say nothing."""
    try:
        # Of a name's addresses, IPv4 comes first.
        family, *_, endpoint = min(socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
        with socket.create_server((endpoint[0], port), family=family) as trial:
            return str(endpoint[0]), trial.getsockname()[1]
    except (OSError, UnicodeError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use. Stop the server that has it, or choose another with --port."
            ) from None
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Check --host and --port.") from None


def _announce(address: str, port: int) -> None:
    local = _LOOPBACK_OF.get(address, address)
    while not _answers(local, port):
        time.sleep(0.05)
    print(greeting(address, port), flush=True)


def _answers(address: str, port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(address, port, timeout=5)) as connection:
        connection.request("GET", "/healthz")
        connection.getresponse().read()
        return True
    return False


def greeting(address: str, port: int) -> str:
    def url(host: str) -> str:
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    lines = [f"Cladewalk is running at {url(_LOOPBACK_OF.get(address, address))}"]
    if address in _LOOPBACK_OF:
        lines += [f"Others on your network can open {url(host)}" for host in _network_addresses()]
    return "\n".join([*lines, "Press Ctrl-C to stop."])


def _network_addresses() -> list[str]:
    addresses = (entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips)
    return [ip for ip in addresses if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
