"""One step's questions as a form: their widgets, what was typed, and the feedback."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from werkzeug.utils import cached_property

from cladewalk.practice import feedback
from cladewalk.practice.attempt import Answer, Attempt, Outcome
from cladewalk.practice.feedback import Message
from cladewalk.practice.marking import HINTS, has_hint, helped, open_questions
from cladewalk.practice.questions.tree import TreeQuestion
from cladewalk.practice.tasks import Task
from cladewalk.steps.keys import Key
from cladewalk.steps.question import Question
from cladewalk.web.practice.board import Board, board_of
from cladewalk.web.practice.builder_view import BuilderView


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
        return board_of(self.task, self.waiting, self._outlined)

    @cached_property
    def builder(self) -> BuilderView | None:
        """At a step that asks for a tree."""
        if not isinstance(question := next(iter(self.task.questions), None), TreeQuestion):
            return None
        return BuilderView(question, self._outcome(question.key), self.typed)

    @cached_property
    def headline(self) -> str:
        return (self.waiting and self.task.prompt) or self.board.step.headline

    @property
    def needs_check(self) -> bool:
        """Whether an open question takes its answer through the Check button."""
        return any(not question.leads_on for question in self.waiting.values())

    @property
    def leads_on(self) -> bool:
        return any(each.leads_on and self._outcome(each.key).is_right for each in self.task.questions)

    def state(self, question: Question) -> Literal["open", "wrong", "right", "given"]:
        if question.key not in self.waiting:
            return "right" if self._outcome(question.key).is_right else "given"
        tried = self._last_tried(question.key)
        return "wrong" if tried and self.text(question).split() == tried.split() else "open"

    def text(self, question: Question) -> str:
        """What its widget holds."""
        return self.typed.get(question.key, self._last_tried(question.key))

    def tried(self, question: Question) -> list[str]:
        return [answer.text for answer in self._outcome(question.key).tried]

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
        if self.builder:
            return [answer.text for answer in stored] == [self.builder.entered]
        return not self.has_unsaved_text and all(
            answer.text and answer.text.split() == self.typed.get(answer.key, "").split() for answer in stored
        )

    @property
    def has_unsaved_text(self) -> bool:
        """Whether a redirect would lose a remark, or something that was typed."""
        is_unsaved = (
            text.strip() and text.split() != self._last_tried(key).split()
            for key, text in self.typed.items()
            if key in self.waiting and not self.waiting[key].leads_on
        )
        return bool(self.remarks or (self.builder and self.waiting)) or any(is_unsaved)

    @property
    def _outlined(self) -> Mapping[Key, int | None]:
        """The cells of the latest question that has had all its hints, or else of the worked value."""
        for answer in reversed(self.attempt.work.answers):
            is_open = answer.step == self.task.name and answer.key in self.waiting
            if is_open and self._outcome(answer.key).count("hint") >= HINTS:
                return self.waiting[answer.key].hint.cells
        return self.task.worked.sources if self.task.worked and self.waiting else {}

    def _outcome(self, key: str) -> Outcome:
        return self.attempt.work.outcome(self.task.name, key)

    def _last_tried(self, key: str) -> str:
        return tried[-1].text if (tried := self._outcome(key).tried) else ""
