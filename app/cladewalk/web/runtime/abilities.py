"""What the place where the application runs can do. Templates know it as `can`."""

from dataclasses import dataclass

from flask import current_app


@dataclass(frozen=True)
class Abilities:
    share_store: bool = True  # other devices reach what is stored, so a class's results come together
    link_to_work: bool = True  # an address leads back to an attempt; else a course system does, and rules it
    draw_figures: bool = True  # as PNG and PDF
    # Characters of data in a link. This leaves 300 of the 2,000 that every proxy passes for the rest.
    longest_token: int = 1700


ON_SERVER = Abilities()


def abilities() -> Abilities:
    found: Abilities = current_app.config["ABILITIES"] if current_app else ON_SERVER
    return found
