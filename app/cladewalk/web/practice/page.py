"""A page of an attempt: where it stands among the steps, and what its reader may do."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from flask import render_template, url_for
from werkzeug.utils import cached_property

from cladewalk.exercises.parts import Steps
from cladewalk.practice.attempt import END, Problem, Work
from cladewalk.practice.questions.tree import Retrace
from cladewalk.steps.outline import TREE, StepEntry
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.store.attempts import SavedAttempt
from cladewalk.store.secrecy import submission_secret
from cladewalk.web.practice.form import AnswerForm
from cladewalk.web.practice.problems import task_of, title_of, walk_of
from cladewalk.web.practice.summary import Summary
from cladewalk.web.rendering.timeline import Timeline
from cladewalk.web.runtime.abilities import abilities
from cladewalk.web.runtime.services import services


def overview_url(secret: str) -> str:
    return url_for("exercises.working.overview", secret=submission_secret(secret), _external=True)


@dataclass(frozen=True)
class AttemptPage:
    """Links between steps are their bare names, so the page works under any address that ends in one."""

    saved: SavedAttempt
    name: str  # of the step; call `render` only if it `is_reached`
    secret: str | None = None  # None shows the working to an instructor, who can change nothing
    typed: Mapping[str, str] = field(default_factory=dict)
    remarks: Mapping[str, str] = field(default_factory=dict)
    notice: str = ""

    def render(self) -> str:
        if self.name == END:
            summary = Summary(self.saved, self.walk)
            return render_template("practice/end.html", page=self, summary=summary)
        template = "practice/tree_step.html" if self.form.builder else "practice/step.html"
        return render_template(template, page=self, form=self.form)

    @property
    def problem(self) -> Problem:
        return self.saved.attempt.problem

    @property
    def work(self) -> Work:
        return self.saved.attempt.work

    @cached_property
    def walk(self) -> Walkthrough:
        return walk_of(self.problem, self.saved.attempt.options)

    @cached_property
    def form(self) -> AnswerForm:
        attempt = self.saved.attempt
        return AnswerForm(attempt, task_of(attempt, self.name), self.typed, self.remarks, self.notice)

    @cached_property
    def can_answer(self) -> bool:
        return bool(self.form.waiting and self.secret and not self.saved.is_closed)

    @property
    def history(self) -> dict[str, list[str]]:
        """An instructor sees every answer. The student sees those of a done step that took several goes."""
        if not self.secret:
            return self.form.history(fewest_answers=1)
        return {} if self.form.waiting else self.form.history(fewest_answers=2)

    @property
    def retrace(self) -> Retrace | None:
        """After a wrong tree. The rounds show the right one, so an exercise must be over, and allow it."""
        is_allowed = self.can_share or (
            self.work.is_finished and self.problem.rules.solution and not self.overview
        )
        if not (self.secret and is_allowed and TREE.name in self.work.plan):
            return None
        builder = replace(self, name=TREE.name).form.builder
        return builder.marks.retrace if builder and builder.marks else None

    # Where the page stands

    @property
    def current(self) -> str:
        """A part that asks only some steps ends at the last of them: the rest may be another's to ask."""
        place = self.saved.placement
        stops_early = place and isinstance(place.part, Steps) and not place.part.shows_all
        return [*self.work.plan][-1] if stops_early and self.work.is_finished else self.work.current

    @property
    def reached(self) -> int:
        return self.walk.positions[self.current]

    @property
    def is_reached(self) -> bool:
        return self.name in self.walk.positions and self.position <= self.reached

    @property
    def position(self) -> int:
        return self.walk.positions[self.name]

    @property
    def entry(self) -> StepEntry:
        return self.walk.outline[self.position]

    @property
    def timeline(self) -> Timeline:
        return Timeline(self.walk.outline, self.position, self.reached)

    @property
    def previous(self) -> str | None:
        return self.walk.outline[self.position - 1].name if self.position else None

    @property
    def next(self) -> str | None:
        if self.position == self.reached:
            return self.overview if self.work.is_finished else None
        is_latest = self.work.answers and self.work.answers[-1].step == self.name
        return self.current if is_latest else self.walk.outline[self.position + 1].name

    # The bar

    @property
    def title(self) -> str:
        return title_of(self.problem)

    @property
    def link(self) -> str:
        return url_for("practice.answering.step", secret=self.secret, _external=True)

    @property
    def overview(self) -> str | None:
        """Of its exercise, unless that is this problem alone and has no solution to come."""
        place = self.saved.placement
        if not (place and self.secret):
            return None
        exercise = place.posted.exercise
        is_plain = exercise.sole_steps and exercise.solution != "after-the-deadline" and place.mark is None
        return (
            None if is_plain and not place.comment and abilities().link_to_work else overview_url(self.secret)
        )

    @property
    def days_kept(self) -> int | None:
        return services().settings.attempt_days if self.saved.exercise_id is None else None

    @property
    def can_share(self) -> bool:
        """The problem's own address leads to its walkthrough, and to practice under other rules."""
        return self.saved.exercise_id is None and self.problem.rules.solution
