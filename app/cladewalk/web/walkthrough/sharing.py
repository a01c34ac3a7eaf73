"""The link to one step, as text, as a QR code and as an iframe."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request
from markupsafe import Markup, escape

from cladewalk.practice.rules import MOST_TAXA
from cladewalk.steps.keys import Key
from cladewalk.web.addresses.address import DATA, Address, requested_step
from cladewalk.web.addresses.tokens import is_stored

blueprint = Blueprint("sharing", __name__)


@dataclass(frozen=True)
class Shared:
    url: str
    title: str
    depends_on_server: bool = False

    @property
    def qr_code(self) -> Markup | None:
        import segno  # slow to load, which a visitor of the static site would wait for

        try:
            code = segno.make_qr(self.url, error="L")
        except segno.DataOverflowError:
            return None
        # Black on white in dark mode too, as scanners expect.
        return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr"))

    @property
    def iframe(self) -> str:
        return (
            f'<iframe src="{escape(self.url)}" title="{escape(self.title)}" '
            'width="100%" height="720" allow="fullscreen; clipboard-write"></iframe>'
        )

    @property
    def is_local(self) -> bool:
        """Whether the address leads only to the computer that it is opened on."""
        host = urlsplit(self.url).hostname or ""
        try:
            address = ipaddress.ip_address(host)
        except ValueError:
            return f".{host}".endswith(".localhost")
        return address.is_loopback or address.is_unspecified


@blueprint.get(f"{DATA}/share")
def share(shelf: str, name: str) -> str:
    address = Address.requested(shelf, name)
    step_name = requested_step(address.walk)
    url = address.url(step_name, cell=Key.parse(request.args.get("cell", "")))
    shared = Shared(url, f"Cladewalk: {address.title}", shelf == "walk" and is_stored(name))
    return render_template(
        "sharing/share.html",
        shared=shared,
        heading="Share this step",
        back=address.href(step_name),
        builder=address.url("teach") if len(address.dataset.taxa) <= MOST_TAXA else None,
    )
