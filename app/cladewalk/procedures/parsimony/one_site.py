"""What Fitch’s and Sankoff’s methods share: one site, up the tree node by node, and then down."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, ClassVar

from cladewalk.core.data.short_names import leading_words
from cladewalk.core.parsimony.fitch import FitchSite
from cladewalk.core.parsimony.sankoff import SankoffSite
from cladewalk.core.wording import counted, sentence_case
from cladewalk.drawing.scene import Role
from cladewalk.practice.questions.subset import SubsetQuestion
from cladewalk.procedures.parsimony import kinds
from cladewalk.procedures.parsimony.mistakes import AtSite
from cladewalk.procedures.parsimony.scoring import OnTree, Scoring
from cladewalk.steps.equations import Working
from cladewalk.steps.keys import Key
from cladewalk.steps.mistakes import Catalog, WrongAnswer
from cladewalk.steps.outline import StepEntry
from cladewalk.steps.panels import Cell, Heading, Panel, Row, Table, TreePanel
from cladewalk.steps.panels.forms import NumberForm
from cladewalk.steps.panels.pictures import in_colours
from cladewalk.steps.question import Hint
from cladewalk.steps.step import Focus, Note, Step
from cladewalk.steps.tables import paged
from cladewalk.steps.terms import Name, Term

_PAGE = 14  # rows
_LONGEST_STATE = 16


class OneSite(OnTree):
    catalog: ClassVar[Catalog[AtSite[Any]]]
    up_rule: str
    down_rule: str
    worked: FitchSite | SankoffSite  # its site, up the tree and down

    def __init__(self, scoring: Scoring, chosen: Sequence[int]) -> None:
        """`chosen` holds each node’s state after the way down."""
        super().__init__(scoring)
        self.site, self.chosen = scoring.site, chosen
        self.states = self.table.states_at(self.site)

    @abstractmethod
    def columns(self) -> list[Heading]: ...

    @abstractmethod
    def cells(self, node: int) -> list[Cell]:
        """What a node holds after the way up."""

    @abstractmethod
    def holding(self, node: int) -> str:
        """The same, as the tree shows it."""

    @abstractmethod
    def going_up(self, node: int, tables: list[Panel]) -> Step:
        """The step at a node, given the panels that show it and its children."""

    @abstractmethod
    def options_at(self, node: int) -> Collection[int]:
        """The states that the rule for going down allows a node, given its parent’s."""

    @abstractmethod
    def score_term(self, site: int) -> Term: ...

    def wrong_answers(self, key: Key, entry: StepEntry) -> Iterator[WrongAnswer]:
        site = key.at[0] if key.kind == kinds.SCORE else self.site
        worked = self.worked if site == self.site else self.scoring.worked(self.tree, site)
        return self.catalog.wrong_answers(key.kind, AtSite[Any](self.tree, self.table, site, worked, key))

    def outline(self) -> Iterator[StepEntry]:
        for number, node in enumerate(self.inner, 1):
            yield StepEntry(kinds.UP, partial(self._up, node), number)
        yield StepEntry(kinds.DOWN, self._down)

    def working(self, key: Key) -> Working | None:
        if key.kind != kinds.SCORE or len(key.at) != 1 or (site := key.at[0]) >= self.table.length:
            return None
        name = Name(self.measure, (self.site_name(site).strip("“”"),))
        if site == self.site:
            return self.worked_out(
                key, name, self.score_term(site), kinds.DOWN.name, "Use the outlined cells."
            )
        hint = "Sketch the tree with these states at its tips, and go up it as before."
        return self.worked_out(key, name, self.score_term(site), kinds.SCORE_SITES.name, hint)

    def step_at(self, node: int) -> str:
        return kinds.UP.named(node - self.inner.start + 1)

    def questions(self, entry: StepEntry) -> list[SubsetQuestion]:
        if entry.kind != kinds.DOWN:
            return []
        return [
            SubsetQuestion(
                str(kinds.STATE(node)),
                f"state({self.names[node]})",
                self.states,
                frozenset(self.options_at(node)),
                "Type the state of each ancestor, from the root down. Any free choice is made for you.",
                Hint(f"Its parent is {self.names[parent]}." if parent else "It is the root.", {}),
                list(self.wrong_answers(kinds.STATE(node), entry)),
                kinds.STATE(node),
                needs=[str(kinds.STATE(parent))] if parent in self._forced else [],
            )
            for node in self._forced
            for parent in [self.tree.parents.get(node)]
        ]

    @cached_property
    def _forced(self) -> list[int]:
        """The inner nodes that have no choice on the way down, from the root."""
        return [node for node in reversed(self.inner) if len(self.options_at(node)) == 1]

    def _state(self, node: int) -> str:
        return leading_words(self.states[self.chosen[node]], _LONGEST_STATE)

    def _observed(self, site: int) -> dict[int, str]:
        states, column = self.table.states_at(site), enumerate(self.table.codes[:, site].tolist())
        return {
            tip: leading_words(states[code], _LONGEST_STATE) if code >= 0 else "?" for tip, code in column
        }

    def changes_picture(self, site: int) -> TreePanel:
        """A site after the way down, with each change on its branch."""
        states, parents = self.table.states_at(site), self.tree.parents
        chosen = self.scoring.worked(self.tree, site).states
        words = [leading_words(states[state], _LONGEST_STATE) for state in chosen]
        changes = {
            node: f"{words[up]} → {words[node]}" for node, up in parents.items() if chosen[node] != chosen[up]
        }
        texts = dict(enumerate(words)) | self._observed(site)
        picture = self.picture(sentence_case(self.site_name(site)), at_nodes=texts, on_branches=changes)
        return replace(picture, scene=replace(picture.scene, lit=frozenset(changes)))

    def _site_picture(self, last: int, roles: Mapping[int, Role]) -> TreePanel:
        """On the way up, as far as a node."""
        texts = self._observed(self.site) | {
            node: self.holding(node) for node in range(self.inner.start, last + 1)
        }
        return self.picture(sentence_case(self.site_name(self.site)), roles=roles, at_nodes=texts)

    @property
    def _site_form(self) -> NumberForm:
        label = f"Work through {self.scoring.noun}"
        return NumberForm(label, "character", self.site + 1, self.table.length, "Go")

    def _up(self, node: int, focus: Focus) -> Step:
        children = self.tree.children[node]
        roles: dict[int, Role] = {**in_colours(children), node: "new"}
        rows = [Row(self.names.heading(each), self.cells(each)) for each in children]
        own = [cell._replace(mark="new") for cell in self.cells(node)]
        rows.append(Row(self.names.heading(node), own))
        picture = replace(self._site_picture(node, roles), before=self._site_picture(node - 1, roles))
        table = Table(sentence_case(self.site_name(self.site)), self.columns(), rows)
        return self.going_up(node, [table, self._site_form, picture])

    def _down(self, focus: Focus) -> Step:
        tree, score = self.tree, kinds.SCORE(self.site)
        name, forced = sentence_case(self.site_name(self.site)), self._forced
        nodes, pagers = paged(self.inner[::-1], focus, _PAGE, "Nodes", self.names.__getitem__)

        def row(node: int) -> Row:
            state = Cell(self._state(node), kinds.STATE(node), mark="new")
            if node not in forced:
                state = Cell(state.text, mark="state")
            return Row(Heading(self.names[node], self.names.meaning(node)), [*self.cells(node), state])

        picture = self.changes_picture(self.site)
        return Step(
            f"{name} {self.needs(self.value(score))}",
            self.down_rule,
            [
                Table("From the root down", [*self.columns(), Heading("State")], [*map(row, nodes)]),
                Table(
                    name,
                    [Heading(self.measure.capitalize())],
                    [Row(Heading("In all"), [self.cell(score, "new")])],
                ),
                *pagers,
                self._site_form,
                replace(picture, before=self._site_picture(tree.root, {})),
            ],
            question=f"What did each ancestor have at {self.site_name(self.site)}?",
            results=[score, *(kinds.STATE(node) for node in nodes if node in forced)],
            notes=list(self._remarks(len(picture.scene.lit))),
        )

    def _remarks(self, changes: int) -> Iterator[Note]:
        if free := [node for node in reversed(self.inner) if len(self.options_at(node)) > 1]:
            yield (
                f"At {self.names.phrase(free, 4)}, another state would do as well. The score is the same.",
            )
        if changes > (fewest := self.table.fewest_changes.item(self.site)):
            yield (
                f"Another tree could explain it with {counted(fewest, 'change')}. On this one, "
                "a state arises more than once, or is lost again: that is homoplasy.",
            )
