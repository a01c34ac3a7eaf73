"""The interface of a panel."""

from collections.abc import Collection, Iterable
from typing import ClassVar, Literal, TypeAlias

from cladewalk.steps.keys import Key

# Where a panel stands: "above", among or "below" the tables; in the card of the "working"; "beside" all
# these, where only the first is shown; or in the "key" under that.
Area: TypeAlias = Literal["above", "tables", "below", "working", "beside", "key"]


class Panel:
    template: ClassVar[str]  # in templates/panels; it defines the macro `show(panel, view)`
    area: ClassVar[Area]
    height: ClassVar[float] = 4  # in em, roughly, where it shares a pane with the tables

    def hiding(self, hidden: Collection[Key]) -> "Panel | None":
        """The panel as a student may see it while these results are still to be found. By default, none."""
        return None

    def lines(self) -> Iterable[str]:
        """The panel as text for a terminal."""
        return ()
