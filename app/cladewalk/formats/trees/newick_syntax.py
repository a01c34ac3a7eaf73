"""Checks the grammar of Newick, so that an error can point at its character.

Biopython skips what it does not understand, and reads `sea lion` as `lion`. So it is given only text that has
passed this check, with numbers in the place of the names.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cladewalk.core.errors import InputError
from cladewalk.core.limits import check_taxon_count

MOST_NODES = 5000  # of one tree; only nodes that do not branch could bring 500 taxa near it
_TOKEN = re.compile(
    r"""\s*+(?: (?P<comment>\[[^\]]*+\])
              | (?P<quoted>'(?:[^'\n]|'')*+' | "[^"\n]*+" | ‘[^’\n]*+’)
              | (?P<bare>[^\s()\[\]:;,'"][^()\[\]:;,\n\t]*+)
              | (?P<length>:(?:\s|\[[^\]]*+\])*+(?P<number>[^\s()\[\]:;,]*+))
              | (?P<mark>\S))""",
    re.X,
)
_NUMBER = re.compile(r"[-+−]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_QUOTED = 20  # letters that a message shows before the fault


class NewickError(InputError):
    def __init__(self, text: str, position: int, fault: str) -> None:
        before = " ".join(text[max(0, position - _QUOTED) : position].split())
        place = f"character {position - text.rfind(chr(10), 0, position):,}"
        if "\n" in text.strip():
            place = f"line {text.count(chr(10), 0, position) + 1:,}, {place}"
        super().__init__(
            f"The tree cannot be read at {place}{f', after “{before}”' if before else ''}. {fault}"
        )
        self.position = position  # in the text, from 0
        self.fault = fault


@dataclass
class Checked:
    """One tree. In `pieces` every node is named by its place in the lists."""

    pieces: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)  # where each name stands, or would
    rooted: bool | None = None  # if a comment says so


def branch_length(text: str) -> float | None:
    """None for anything but a finite number."""
    length = float(text.replace("−", "-")) if _NUMBER.fullmatch(text) else math.inf
    return length if math.isfinite(length) else None


def checked_trees(text: str) -> Iterator[Checked]:
    """The last semicolon may be left off."""
    tree, opened, tips = Checked(), list[int](), 0
    last = ""  # "(", ",", ")", "name" or "length"

    def add_node(name: str, position: int) -> None:
        if len(tree.names) == MOST_NODES:
            raise NewickError(text, position, f"A tree may have up to {MOST_NODES:,} nodes.")
        tree.pieces.append(f"n{len(tree.names)}")
        tree.names.append(name)
        tree.positions.append(position)

    for token in _TOKEN.finditer(text.rstrip()):
        kind = str(token.lastgroup)
        word, position = token[kind], token.start(kind)
        kind = {"mark": word, "quoted": "name", "bare": "name"}.get(kind, kind)
        if kind == "comment":
            tree.rooted = {"[&R]": True, "[&U]": False}.get(word.upper(), tree.rooted)
            continue
        if fault := _fault(kind, last, len(opened), token["number"]):
            raise NewickError(text, opened[-1] if kind == ";" and opened else position, fault)
        if kind == "name":
            check_taxon_count(tips := tips + (last != ")"))
            add_node(_name(token), position)
        else:
            if last == ")":
                add_node("", position)
            tree.pieces.append(f":{branch_length(token['number'])!r}" if kind == "length" else kind)
        if kind == "(":
            opened.append(position)
        elif kind == ")":
            opened.pop()
        last = kind
        if kind == ";":
            yield tree
            tree, tips, last = Checked(), 0, ""
    if opened:
        raise NewickError(text, opened[-1], _fault(";", last, 1, None))
    if last:
        if last == ")":
            add_node("", len(text))
        yield tree


def _fault(kind: str, last: str, depth: int, number: str | None) -> str:
    """What is wrong with a token of this kind after one of the last kind, inside so many brackets."""
    is_node_due = last in ("", "(", ",")
    if kind in ("'", '"'):
        return "This quote is never closed."
    if kind in ("[", "]"):
        return "Square brackets hold a comment, and this one has no partner."
    if not last and kind != "(":
        return "A tree starts with an opening bracket."
    if kind == ";" and depth:
        return "This bracket is never closed."
    if kind == ")" and not depth:
        return "This bracket closes nothing."
    if kind == "," and not depth:
        return "This comma stands outside all brackets. Put one pair around the whole tree."
    if (kind == "(" and not is_node_due) or (kind == "name" and last in ("name", "length")):
        return (
            "A comma is missing."
            if depth
            else "A semicolon is missing, or a pair of brackets around the whole."
        )
    if is_node_due and kind not in ("(", "name"):
        return "A taxon’s name is missing."
    if kind == "length" and last == "length":
        return "This branch already has a length."
    if number is not None and branch_length(number) is None:
        return "A colon must be followed by a branch length, such as 0.25."
    return ""


def _name(token: re.Match[str]) -> str:
    if quoted := token["quoted"]:
        return quoted[1:-1].replace("''", "'") if quoted[0] == "'" else quoted[1:-1]
    return token["bare"].strip()
