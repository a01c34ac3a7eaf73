"""Keeps a browser’s own translation away from the names inside a sentence."""

import re

from markupsafe import Markup

from cladewalk.steps.names import Names


def keeping_names(sentence: str, names: Names) -> Markup:
    """A single letter is left as it is, since “A” may as well be a word.

    >>> keeping_names("A bear & a Seal", Names(["A", "bear", "ear", "Seal"]))
    Markup('A <span translate="no">bear</span> &amp; a <span translate="no">Seal</span>')
    """
    present = [name for name in names.of_taxa if len(name) > 1 and name in sentence]
    longest_first = "|".join(map(re.escape, sorted(present, key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({longest_first})(?!\w)", sentence) if present else [sentence]
    kept = Markup('<span translate="no">{}</span>')
    return Markup().join(kept.format(piece) if place % 2 else piece for place, piece in enumerate(pieces))
