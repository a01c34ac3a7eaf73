"""The page on which a tree is rotated and rooted, and the part of an address that says how."""

from dataclasses import dataclass

from flask import request

from cladewalk.judging.rooting import ArrangedTree, Arrangement
from cladewalk.web.addresses.address import Address


def requested_tree(address: Address) -> ArrangedTree:
    return ArrangedTree(
        address.building(), Arrangement(*(request.args.get(name, "") for name in Arrangement._fields))
    )


@dataclass(frozen=True)
class TreePage:
    address: Address
    arranged: ArrangedTree
    problem: str = ""  # why the tree could not be arranged as asked

    def href(self, page: str, arrangement: Arrangement | None = None) -> str:
        return self.address.href(page, None, **(arrangement or self.arranged.arrangement)._asdict())

    def node_href(self, node: int) -> str | None:
        return self.href("", self.arranged.rotating(node)) if self.arranged.offers_inner_nodes else None

    def branch_href(self, node: int) -> str | None:
        return self.href("", self.arranged.rooting_above(node)) if self.arranged.offers_branches else None
