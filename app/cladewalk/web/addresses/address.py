"""Reads an address into the walkthrough that it names, and writes the addresses of its other pages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import quote_plus

from flask import abort, request, url_for
from werkzeug.utils import cached_property

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.fields import COUNT
from cladewalk.core.wording import counted, quoted
from cladewalk.examples import Example, examples
from cladewalk.procedures.dead_end import DeadEnd
from cladewalk.procedures.registry import building_of, chosen_by, method_named, walk_through
from cladewalk.procedures.tree_building import TreeBuilding
from cladewalk.steps.keys import Key
from cladewalk.steps.options import Options
from cladewalk.steps.step import Focus
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.addresses.tokens import dataset_for, token_for
from cladewalk.web.runtime.long_jobs import move_to_background
from cladewalk.web.runtime.services import services

# Every page about one dataset stands directly under this, so links between them need not repeat the data.
DATA = "/<any(examples, walk):shelf>/<name>"
_DEFAULTS = Options()
# Past these, a page is a long job. A step stays quick for longer, as it shows a window on the matrix.
_MANY_TAXA, _MANY_FOR_A_STEP = 80, 200


@dataclass(frozen=True)
class Address:
    shelf: str  # "examples", or "walk" for data that a token gives
    name: str
    dataset: Dataset
    options: Options
    example: Example | None = None
    folder: str = ""  # leads from the address of this request to the dataset's pages
    kept: dict[str, str] = field(default_factory=dict)  # further query values that every link carries

    @classmethod
    def requested(cls, shelf: str, name: str) -> "Address":
        if shelf == "walk":
            dataset = services().computed.get(("data", name), lambda: dataset_for(name, services().store))
            if len(dataset.taxa) > (_MANY_FOR_A_STEP if request.endpoint == "steps.step" else _MANY_TAXA):
                move_to_background()
            return cls(shelf, name, dataset, requested_options())
        if (example := examples().get(name)) is None:
            abort(404, f"There is no example called {quoted(name)}.")
        return cls(shelf, name, example.dataset, requested_options(example.options), example)

    @cached_property
    def walk(self) -> Walkthrough:
        return self.walk_with(self.options)

    def walk_with(self, options: Options) -> Walkthrough:
        return services().computed.get(
            ("walk", self.shelf, self.name, options), lambda: walk_in_its_turn(self.dataset, options)
        )

    def building(self, options: Options | None = None) -> TreeBuilding:
        """What gives the tree, which the pages behind the result step are about."""
        return building_of(self.walk_with(replace(options or self.options, analysis=None)).procedure)

    @property
    def has_tree(self) -> bool:
        return not isinstance(self.walk.procedure, DeadEnd)

    @property
    def title(self) -> str:
        if self.example:
            return self.example.title
        return counted(len(self.dataset.taxa), "taxon").capitalize()

    def href(self, page: str, options: Options | None = None, **query: object) -> str:
        """A relative link to a page of this dataset; with no page, to this one."""
        chosen = self._query if options is None else _encoded(self._spelled(options))
        return f"{page and self.folder + page}?{chosen}{_further(self.kept | query)}"

    def url(self, page: str, **query: object) -> str:
        """The whole address of a page, for sharing."""
        return f"{request.root_url}{self.shelf}/{self.name}/{page}?{self._query}{_further(query)}"

    @property
    def query(self) -> dict[str, str]:
        """What a form must send to stay in this walkthrough."""
        return self._spelled(self.options) | self.kept

    def query_without(self, option: str) -> dict[str, str]:
        """For a form that has a field for that option."""
        return {name: value for name, value in self.query.items() if name != option}

    @cached_property
    def _query(self) -> str:
        return _encoded(self._spelled(self.options))

    def _spelled(self, options: Options) -> dict[str, str]:
        return options.query(self.example.options if self.example else _DEFAULTS)


def walk_in_its_turn(dataset: Dataset, options: Options, *, asks_tree: bool = False) -> Walkthrough:
    """One that is slow to set up is a long job."""
    if chosen_by(options).is_slow(dataset, options):
        move_to_background()
    return walk_through(dataset, options, asks_tree=asks_tree)


def url_of_new(dataset: Dataset, options: Options, step_name: str) -> str:
    """A step of data that has no address yet. Large data is stored, and so needs room."""
    token = token_for(dataset, services().store)
    services().computed.get(("data", token), lambda: dataset)
    query = Address("walk", token, dataset, options).href("")
    return url_for("steps.step", shelf="walk", name=token, step_name=step_name) + query


def _encoded(query: Mapping[str, object]) -> str:
    """As `urlencode`, which is slow for the hundred links of a page. The names need no quoting."""
    return "&".join([f"{name}={quote_plus(str(value))}" for name, value in query.items()])


def _further(query: Mapping[str, object]) -> str:
    given = query and {name: value for name, value in query.items() if value}
    return f"&{_encoded(given)}" if given else ""


def requested_options(base: Options = _DEFAULTS) -> Options:
    options = base.updated(request.args)
    method_named(options.method)  # some pages never build the walkthrough, which would refuse it
    return options


def requested_position(name: str) -> int:
    """A place in a list or table: the first, unless the address gives a later one."""
    return COUNT.or_default(request.args, name, 0)


def requested_focus() -> Focus:
    """A pair of taxa is given by one of its cells, or by the two lists of the pair chooser."""
    row, column, site, first, second = map(requested_position, ("row", "column", "site", "first", "second"))
    selected = Key.parse(request.args.get("cell", ""))
    if "first" in request.args:
        selected = Key("pair", (first, second if second != first else int(first == 0)))
    return Focus(selected, row, column, site=site)


def requested_step(walk: Walkthrough) -> str:
    """The step that a download or a share page is about."""
    name = request.args.get("step", "result")
    if name not in walk.positions:
        abort(404, f"This walkthrough has no step called {quoted(name)}.")
    return name
