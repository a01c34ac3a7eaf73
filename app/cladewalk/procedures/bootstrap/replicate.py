"""One replicate: the sites that it draws, and its distances, which are worked out as the data’s own are."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cladewalk.core.bootstrap.draws import Columns, draw, resampled
from cladewalk.core.data.dataset import Dataset
from cladewalk.core.wording import counted, number_of
from cladewalk.procedures.bootstrap import kinds
from cladewalk.procedures.distances.on_distances import OnDistances
from cladewalk.procedures.sites import SiteTables
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.options import Options
from cladewalk.steps.outline import FIRST, StepEntry
from cladewalk.steps.panels import Cell, Panel, TreePanel
from cladewalk.steps.procedure import Procedure, Rule
from cladewalk.steps.settings import Setting
from cladewalk.steps.step import Focus, Step


def replicate_of(data: Columns, options: Options, number: int) -> tuple[Columns, Options]:
    """A replicate as data of its own, with the options under which its walkthrough ends in its tree."""
    (sites,), (tie_seed,) = draw(options.seed or 0, range(number, number + 1), data.codes.shape[1])
    kept = {
        name: getattr(options, name) for name in ("method", "model", "gaps", "notation", "decimals", "tree")
    }
    return resampled(data, sites), Options(**kept, seed=tie_seed)


class Replicate(OnDistances):
    """Its steps start with the data as read, and it lends the steps to the distances a stage of its own."""

    def __init__(self, data: Columns, options: Options, number: int, tree: TreePanel) -> None:
        self.data, self.number, self.tree = data, number, tree
        self.draws = draw(options.seed or 0, range(number, number + 1), data.codes.shape[1])
        drawn: Dataset = resampled(data, self.draws.sites[0])
        super().__init__(drawn, replace(options, kind=None, molecule=None))
        [self._distances] = super().earlier()

    def earlier(self) -> list[Procedure]:
        return []

    def first_picture(self) -> list[Panel]:
        return [self.tree]

    def outline(self) -> Iterator[StepEntry]:
        yield StepEntry(FIRST._replace(task="The data and its tree"), self._as_read)
        yield StepEntry(kinds.DRAW._replace(task=f"Draw the {self.data.noun}s"), self._drawn)
        for entry in self._distances.outline():
            if entry.name != FIRST.name:
                yield entry._replace(kind=entry.kind._replace(stage=kinds.ONE))

    def value(self, key: Key) -> float:
        return self._distances.value(key)

    def working(self, key: Key) -> Working | None:
        return self._distances.working(key)

    def settings(self) -> Iterable[Setting]:
        return self._distances.settings()

    def rules(self) -> list[Rule]:
        drawing = "Write out the replicate: copy each drawn column of the data, as often as it was drawn."
        return [Rule(kinds.DRAW, drawing), *self._distances.rules()]

    def conventions(self) -> list[str]:
        return list(self._distances.conventions())

    def most_asked(self, entry: StepEntry) -> int | None:
        return 0 if entry.name == kinds.DRAW.name else self._distances.most_asked(self._own(entry))

    def prompt(self, entry: StepEntry, worked: Key | None) -> str:
        return self._distances.prompt(self._own(entry), worked)

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterable[WrongAnswer]:
        return self._distances.wrong_answers(key, self._own(entry))

    def _own(self, entry: StepEntry) -> StepEntry:
        """A step as the procedure of the distances lists it."""
        return next((each for each in self._distances.outline() if each.name == entry.name), entry)

    def _as_read(self, focus: Focus) -> Step:
        tables, noun = SiteTables(self.data, self.names, focus), self.data.noun
        return Step(
            f"Would other {noun}s have given the same tree?",
            f"These {number_of(tables.window.total, noun)} are only a sample. The bootstrap draws new ones "
            "from them, builds a tree from each, and counts how often each group of this tree comes back.",
            [tables.table("The data"), *tables.guides, self.tree],
            notes=[(note,) for note in self.data.reading.notes],
        )

    def _drawn(self, focus: Focus) -> Step:
        tables, noun, (times,) = SiteTables(self.data, self.names, focus), self.data.noun, self.draws.weights
        sites = self.draws.sites[0, tables.window.shown].tolist()
        never, again = (counted(int(which.sum()), noun) for which in (times == 0, times > 1))
        data = tables.table("The data", {"Drawn": lambda site: Cell(f"{times[site]:.0f}", mark="aside")})
        caption = f"Replicate {self.number}, headed by the {noun}s that were drawn"
        replicate = tables.table(caption, sites=sites, key=kinds.DRAWN)
        return Step(
            f"Replicate {self.number} misses {never}, and draws {again} more than once",
            f"A replicate draws as many {noun}s as the data has, at random and with replacement. "
            f"A {noun} comes with all its states, so the taxa stay lined up.",
            [data, replicate, *tables.guides, self.tree],
            question=f"What does replicate {self.number} hold?",
            results=[kinds.DRAWN],
        )
