"""One step's questions as a form: its fields or pairs, what was typed, and the feedback."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from werkzeug.utils import cached_property

from cladewalk.core.wording import counted
from cladewalk.practice import feedback
from cladewalk.practice.attempt import PAIR, Answer, Attempt, Outcome
from cladewalk.practice.feedback import Message
from cladewalk.practice.marking import HINTS, has_hint, helped, open_questions
from cladewalk.practice.questions import Choice, PairQuestion, Question, Task, ValueQuestion
from cladewalk.steps.keys import Key
from cladewalk.web.practice.board import Board, board_of


class Field(NamedTuple):
    """A cell that the student fills in."""

    question: ValueQuestion
    state: str  # "open" or "wrong"; once settled, "right" or "given"
    text: str


@dataclass(frozen=True)
class AnswerForm:
    attempt: Attempt
    task: Task
    typed: Mapping[str, str]
    remarks: Mapping[str, str]
    notice: str

    @cached_property
    def waiting(self) -> dict[str, Question]:
        return open_questions(self.attempt, self.task)

    @cached_property
    def board(self) -> Board:
        return board_of(self.task, self.waiting.values(), self._outlined)

    @cached_property
    def headline(self) -> str:
        return (self.waiting and feedback.asking(self.task)) or self.board.step.headline

    @property
    def pairs(self) -> list[tuple[str, Choice, str]]:
        """While a pair is to be picked: each answer, what it picks, and the number in its cell."""
        if not isinstance(question := self.waiting.get(PAIR), PairQuestion):
            return []
        shown = {cell.key: cell.text for row in self.board.step.tables[-1].rows for cell in row.cells}
        return [(text, choice, shown[choice.cell]) for text, choice in question.choices.items()]

    @cached_property
    def wrong_pairs(self) -> list[str]:
        return [answer.text for answer in self._outcome(PAIR).tried]

    @property
    def is_picked_right(self) -> bool:
        return self._outcome(PAIR).is_right

    @cached_property
    def fields(self) -> list[Field]:
        return [self._field(each) for each in self.task.questions if isinstance(each, ValueQuestion)]

    @property
    def precision(self) -> str:
        places = self.fields[0].question.span.places
        return f"{counted(places, 'decimal').capitalize()} {'is' if places == 1 else 'are'} enough."

    @cached_property
    def about(self) -> Question:
        """What help is for until the student moves the cursor: the last hinted, else the last wrong."""
        answers = [answer for answer in self.attempt.work.answers if answer.step == self.task.name]
        hinted = [answer.key for answer in answers[-1:] if answer.verdict == "hint"]
        tried = [answer.key for answer in reversed(answers) if answer.text]
        return self.helped(next(key for key in (*hinted, *tried, *self.waiting) if key in self.waiting))

    def helped(self, key: str) -> Question:
        """The question that help for this one goes to: itself, or the one that it waits for."""
        return helped(self.waiting, key)

    @property
    def helpable(self) -> list[Question]:
        return [question for key, question in self.waiting.items() if self.helped(key) is question]

    @property
    def has_any_hint(self) -> bool:
        return any(map(self.has_hint, self.helpable))

    def has_hint(self, question: Question) -> bool:
        return has_hint(self.attempt.work, self.waiting, question.key)

    @property
    def messages(self) -> list[Message]:
        remarks = dict.fromkeys(filter(None, (self.notice, *self.remarks.values())))
        # Beside an answer that was not marked, "Correct" would seem to be about that one.
        praise = () if remarks else feedback.praise(self.attempt, self.task)
        return [
            *(Message("help", "", [remark]) for remark in remarks),
            *praise,
            *feedback.messages(self.attempt, self.task),
        ]

    def history(self, fewest_answers: int) -> dict[str, list[str]]:
        """Everything that was entered, for each question that had at least so many answers."""
        return {
            question.name: [feedback.recounted(question, answer) for answer in answers]
            for question in self.task.questions
            if len(answers := self._outcome(question.key).answers) >= fewest_answers
        }

    def repeats(self, stored: Sequence[Answer]) -> bool:
        """Whether the form sends just what is stored, as the second click of a double click does."""
        if not stored or any(answer.step != self.task.name for answer in stored):
            return False
        if kind := self.typed.get("help"):
            asked = self.typed.get("about", stored[0].key)
            return [(answer.key, answer.verdict) for answer in stored] == [(asked, kind)]
        return not self.has_unsaved_text and all(
            answer.text and answer.text.split() == self.typed.get(answer.key, "").split() for answer in stored
        )

    @property
    def has_unsaved_text(self) -> bool:
        """Whether a redirect would lose a remark, or something that was typed."""
        is_unsaved = (
            text.strip() and text.split() != self._last_tried(key).split()
            for key, text in self.typed.items()
            if key != PAIR and key in self.waiting
        )
        return bool(self.remarks) or any(is_unsaved)

    @property
    def _outlined(self) -> Mapping[Key, int | None]:
        """The cells of the latest question that has had all its hints, or else of the worked value."""
        for answer in reversed(self.attempt.work.answers):
            is_open = answer.step == self.task.name and answer.key in self.waiting
            if is_open and self._outcome(answer.key).count("hint") >= HINTS:
                return feedback.hinted_cells(self.waiting[answer.key])
        return self.task.worked.sources if self.task.worked and self.waiting else {}

    def _outcome(self, key: str) -> Outcome:
        return self.attempt.work.outcome(self.task.name, key)

    def _last_tried(self, key: str) -> str:
        return tried[-1].text if (tried := self._outcome(key).tried) else ""

    def _field(self, question: ValueQuestion) -> Field:
        if question.key not in self.waiting:
            state = "right" if self._outcome(question.key).is_right else "given"
            return Field(question, state, self.task.walk.show(question.working.value))
        tried = self._last_tried(question.key)
        text = self.typed.get(question.key, tried)
        return Field(question, "wrong" if tried and text.split() == tried.split() else "open", text)
