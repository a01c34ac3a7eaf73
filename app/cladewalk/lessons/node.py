"""The class that the lesson on Python objects prints, and runs."""

from dataclasses import dataclass


@dataclass
class Node:
    name: str = ""
    length: float = 0  # branch above
    children: tuple["Node", ...] = ()

    def tips(self) -> list[str]:
        if not self.children:
            return [self.name]
        names = []
        for child in self.children:
            names += child.tips()
        return names

    def total_length(self) -> float:
        total = self.length
        for child in self.children:
            total += child.total_length()
        return total
