"""The walkthrough of a method that can give no tree here. Its last step says why."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NoReturn

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import InputError
from cladewalk.procedures.distances.on_distances import OnDistances
from cladewalk.steps.options import Options
from cladewalk.steps.outline import LAST, StepEntry
from cladewalk.steps.step import Focus, Step


class NoTreeError(InputError):
    def __init__(self, message: str, method: str, *, options: Sequence[str]) -> None:
        super().__init__(message, options=options)
        self.method = method  # whose last step says more


class DeadEnd(OnDistances):
    """Whatever needs the tree, such as practice, a worksheet or a download, is refused."""

    def __init__(self, dataset: Dataset, options: Options, refusal: InputError) -> None:
        super().__init__(dataset, options)
        self.reason, self._blamed = str(refusal), refusal.options  # its traceback would hold on to memory

    @abstractmethod
    def explanation(self, focus: Focus) -> Step: ...

    def refuse(self) -> NoReturn:
        raise NoTreeError(self.reason, self.options.method, options=self._blamed)

    def outline(self) -> list[StepEntry]:
        return [StepEntry(LAST._replace(task="No tree"), self.explanation)]

    def rules(self) -> NoReturn:
        self.refuse()

    def questions(self, entry: StepEntry) -> NoReturn:
        self.refuse()

    def record(self) -> NoReturn:
        self.refuse()
