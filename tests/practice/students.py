"""Students who work an attempt through without a server."""

from cladewalk.formats.packed import pack
from cladewalk.practice.attempt import Attempt, Problem, Work
from cladewalk.practice.marking import give_help, mark, open_questions
from cladewalk.practice.questions.choice import ChoiceQuestion
from cladewalk.practice.questions.pair import PairQuestion
from cladewalk.practice.questions.subset import SubsetQuestion
from cladewalk.practice.questions.tree import TreeQuestion
from cladewalk.practice.rules import Rules
from cladewalk.practice.tasks import Tasks
from cladewalk.procedures.registry import walk_through
from cladewalk.steps.options import Options


def right_answer(question):
    if isinstance(question, TreeQuestion):
        return question.right.tree.newick()
    if isinstance(question, SubsetQuestion):
        return question.answer
    return question.right[0] if isinstance(question, PairQuestion | ChoiceQuestion) else repr(question.value)


class Student:
    def __init__(self, dataset, options=None, **rules):
        self.dataset = dataset
        problem = Problem(pack(dataset), options or Options(), Rules(**rules))
        self._follow(problem.options, problem.rules.level)
        self._keep(Attempt(problem, Work(self._tasks.plan)))

    @property
    def work(self):
        return self.attempt.work

    @property
    def waiting(self):
        return open_questions(self.attempt, self.task)

    def answer(self, typed):
        return self._add(mark(self.attempt, self.task, typed))

    def ask(self, kind, key=""):
        return self._add(give_help(self.attempt, self.task, key, kind))

    def work_until(self, step_name):
        while self.work.current != step_name:
            assert self.answer(
                {key: right_answer(question) for key, question in self.waiting.items()}
            ).answers
        return self

    def _add(self, marked):
        self._keep(self.attempt.with_answers([*self.work.answers, *marked.answers]))
        return marked

    def _follow(self, options, level):
        self.walk = walk_through(self.dataset, options, asks_tree=level == "tree")
        self._tasks = Tasks(self.walk, level)

    def _keep(self, attempt):
        self.attempt = attempt
        if attempt.options != self.walk.options:
            self._follow(attempt.options, attempt.problem.rules.level)
        self.task = self._tasks.at(attempt.work.current)
