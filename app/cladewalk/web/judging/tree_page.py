"""The page on which a tree is rotated and rooted, and the part of an address that says how."""

from dataclasses import dataclass

from flask import request

from cladewalk.judging.rooting import HandledTree, Handling
from cladewalk.web.addresses.address import Visit


def requested_tree(visit: Visit) -> HandledTree:
    return HandledTree(visit.walk, Handling(*(request.args.get(name, "") for name in Handling._fields)))


@dataclass(frozen=True)
class TreePage:
    visit: Visit
    handled: HandledTree
    problem: str = ""  # why the tree could not be handled as asked

    def href(self, page: str, handling: Handling | None = None) -> str:
        return self.visit.href(page, None, **(handling or self.handled.handling)._asdict())

    def node_href(self, fork: int) -> str | None:
        return self.href("", self.handled.rotating(fork)) if self.handled.offers_forks else None

    def branch_href(self, node: int) -> str | None:
        return self.href("", self.handled.rooting_above(node)) if self.handled.offers_branches else None
