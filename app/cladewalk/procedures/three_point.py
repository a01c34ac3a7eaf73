"""The three-point formula, as the methods that are worked by hand picture it and as students get it wrong."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from cladewalk.core.formulas import distance_to_fork
from cladewalk.core.trees.tree import Tree
from cladewalk.drawing.scene import Role, Scene
from cladewalk.steps.mistakes import Catalog, Context, WrongAnswer
from cladewalk.steps.number_format import NumberFormat


def three_point_scene(
    names: Sequence[str], lengths: Sequence[float], roles: Sequence[Role], show: NumberFormat
) -> Scene:
    """Three branches from one node."""
    tree = Tree(tuple(names), ((), (), (), (0, 1, 2)), (*lengths, 0.0), rooted=False)
    return Scene(tree, "unrooted", number=show, roles=dict(enumerate(roles)))


def add_three_point_mistakes(
    catalog: Catalog[Context], at: Iterable[str], distances: Callable[[Context], Sequence[float]]
) -> None:
    """`distances` gives the two that the formula adds, and then the one that it subtracts."""

    @catalog.add(
        "three-point-not-halved",
        "Three-point sum not halved",
        "Both distances that you add run along the branch, so the sum covers it twice.",
        at=at,
    )
    def not_halved(context: Context) -> Iterator[WrongAnswer]:
        yield WrongAnswer(2 * distance_to_fork(*distances(context)), "$answer has not been divided by 2.")

    @catalog.add(
        "three-point-mixed-up",
        "Wrong distance subtracted",
        "Add the two distances that start at the branch’s own end, and subtract the third.",
        at=at,
    )
    def mixed_up(context: Context) -> Iterator[WrongAnswer]:
        first, second, third = distances(context)
        for order in (first, third, second), (second, third, first):
            yield WrongAnswer(
                distance_to_fork(*order), "$answer subtracts one of the two distances to be added."
            )
