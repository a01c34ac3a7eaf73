"""A student who rounds to the decimals that the page calls enough, and carries that on, loses no point."""

import math
import random
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations
from operator import eq
from statistics import fmean

import pytest

from cladewalk.core.clustering.methods import METHODS
from cladewalk.examples import examples
from cladewalk.generator import SHAPES, generate
from cladewalk.lessons import LESSONS
from cladewalk.practice.marking import mark
from cladewalk.practice.scores import score_of
from cladewalk.steps.options import Options
from tests.core.samples import path_lengths
from tests.practice.students import Student


def rounded(value, places):
    return float(Decimal(f"{value:.12f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))


class OnPaper:
    """Works every number out with formulas of its own. Of the walkthrough it takes only who was joined.

    A number that is not asked for is copied from the screen or worked out, as the dice fall.
    """

    def __init__(self, student, dice, copies):
        self.student, self.dice, self.copies = student, dice, copies
        self.method, self.count = student.walk.options.method, len(student.walk.taxa)
        self.written = {}
        if student.dataset.kind == "distance":
            distances = student.dataset.distances()
            self.written = {f"d.{i}.{j}": distances[i, j] for i, j in combinations(range(self.count), 2)}

    def play(self):
        student = self.student
        for name in [entry.name for entry in student.walk.outline]:
            step = student.walk.whole_step(name)
            waiting = student.waiting if student.work.current == name else {}
            if "pair" in waiting:
                self._pick(waiting["pair"])
                continue
            spans = [each.span for each in waiting.values()]
            places = spans[0].places if spans else student.walk.show.decimals
            for key in step.results:
                if str(key) not in waiting and self.dice.random() < self.copies:
                    self.written[str(key)] = student.walk.show.rounded(student.walk.owner(name).value(key))[0]
                else:
                    self.written[str(key)] = rounded(self._work_out(key.kind, *key.at), places)
            if typed := {key: f"{self.written[key]:.{places}f}" for key in waiting}:
                verdicts = {answer.key: answer.verdict for answer in student.answer(typed).answers}
                assert verdicts == dict.fromkeys(typed, "right"), (name, typed)

    def _pick(self, question):
        scores = {text: self.written[str(each.cell)] for text, each in question.candidates.items()}
        best = self.dice.choice([text for text in scores if scores[text] == min(scores.values())])
        [answer] = self.student.answer({"pair": best}).answers
        assert answer.verdict in ("right", "tied"), (answer, scores)

    def d(self, a, b):
        return self.written[f"d.{min(a, b)}.{max(a, b)}"]

    def _work_out(self, kind, *at):
        trace, written = self.student.walk.procedure.trace, self.written
        if kind == "p":
            first, second = (self.student.dataset.sequences[tip] for tip in at)
            return fmean(a != b for a, b in zip(first, second, strict=True) if "-" not in (a, b))
        if kind == "s":
            return fmean(map(eq, *(self.student.dataset.states[tip] for tip in at)))
        if kind == "d" and at[1] < self.count and self.student.dataset.kind == "characters":
            return 1 - written["s.{}.{}".format(*at)]
        if kind == "d" and at[1] < self.count and self.student.dataset.kind == "tree":
            return path_lengths(self.student.dataset.tree)[at]
        if kind == "d" and at[1] < self.count:
            return -3 / 4 * math.log(1 - 4 / 3 * written["p.{}.{}".format(*at)])
        if kind == "d":
            return self._new_entry(trace.tree, *at)
        if kind == "h":
            return self.d(*trace.tree.children[at[0]]) / 2
        if self.method == "fitch-margoliash":
            return self._by_three_points(trace, kind, *at)
        if kind == "b":
            return self._branch(trace.tree, *at)
        number, *nodes = at
        rows = trace.rounds[number - 1].rows
        if kind == "r":
            return sum(self.d(nodes[0], other) for other in rows if other != nodes[0])
        if kind == "share":
            return written[f"r.{number}.{nodes[0]}"] / (len(rows) - 2)
        if self.method == "nj-half-sum":
            return self.d(*nodes) - fmean(written[f"r.{number}.{node}"] for node in nodes)
        return self.d(*nodes) - sum(written[f"share.{number}.{node}"] for node in nodes)

    def _by_three_points(self, trace, kind, node):
        tree, written = trace.tree, self.written
        if kind == "b":
            return written[f"reach.{node}"] - written.get(f"depth.{node}", 0)
        if kind == "depth":
            return fmean(written[f"reach.{child}"] for child in tree.children[node] for _ in tree.tips[child])
        round_ = trace.round_making(tree.parents[node])
        if kind == "rest":
            return fmean(self.d(node, other) for other in round_.others for _ in tree.tips[other])
        partner, *third = (child for child in round_.joined if child != node)
        if third:
            return self._branch(tree, node)
        return (self.d(node, partner) + written[f"rest.{node}"] - written[f"rest.{partner}"]) / 2

    def _branch(self, tree, node):
        parent, written = tree.parents[node], self.written
        if tree.rooted:
            return written[f"h.{parent}"] - written.get(f"h.{node}", 0)
        partner, *third = (child for child in tree.children[parent] if child != node)
        if third:
            return (self.d(node, partner) + self.d(node, *third) - self.d(partner, *third)) / 2
        if f"b.{partner}" in written:
            return self.d(node, partner) - written[f"b.{partner}"]
        own, other = (written[f"share.{parent - self.count + 1}.{each}"] for each in (node, partner))
        return (self.d(node, partner) + own - other) / 2

    def _new_entry(self, tree, k, new):
        a, b = tree.children[new]
        x, y, (n_a, n_b, n_k) = self.d(a, k), self.d(b, k), (len(tree.tips[node]) for node in (a, b, k))
        match self.method:
            case "upgma" | "fitch-margoliash":
                return (n_a * x + n_b * y) / (n_a + n_b)
            case "within":
                return fmean(self.d(*pair) for pair in combinations(tree.tips[new] + tree.tips[k], 2))
            case "ward":
                squares = (n_a + n_k) * x**2 + (n_b + n_k) * y**2 - n_k * self.d(a, b) ** 2
                return math.sqrt(squares / (n_a + n_b + n_k))
            case "nj" | "nj-half-sum":
                return (x + y - self.d(a, b)) / 2
        return {"wpgma": (x + y) / 2, "single": min(x, y), "complete": max(x, y)}[self.method]


@pytest.mark.parametrize("level", ["guided", "unaided", "pairs"])
@pytest.mark.parametrize("method", METHODS)
def test_rounding_as_one_goes_loses_no_point(method, level):
    dice = random.Random(f"{method} {level}")
    for shape in SHAPES:
        dataset = generate(dice.randint(5, 7), shape, dice.randrange(10**6), method)
        student = Student(dataset, Options(method=method), level=level)
        OnPaper(student, dice, copies=dice.choice([0, 1])).play()
        assert student.work.is_finished
        assert score_of(student.work).percent == 100


@pytest.mark.parametrize(
    ("shape", "taxa", "seed", "method"), [("noisy", 7, 19, "nj"), ("dna", 6, 1, "upgma")]
)
def test_rounding_is_carried_through_thirds_and_logarithms(shape, taxa, seed, method):
    student = Student(generate(taxa, shape, seed, method), Options(method=method), level="unaided")
    OnPaper(student, random.Random(0), copies=0).play()
    score = score_of(student.work)
    assert score.first_try == score.questions


def test_a_lesson_takes_rounded_shares():
    question = LESSONS["divisor"].question(1)
    assert [question.mark(text).result for text in ("-22.66", "-22.67", "-22.69")] == [
        "right",
        "right",
        "wrong",
    ]


@pytest.mark.parametrize("decimals", [0, 1, 6])
def test_the_decimals_shown_change_no_mark(decimals):
    options = Options(method="nj")
    usual, other = (
        Student(examples()["hominoid-mtdna"].dataset, each, level="unaided").work_until("round-1-totals")
        for each in (options, replace(options, decimals=decimals))
    )
    value = usual.waiting["r.1.0"].value
    verdicts = [
        [
            mark(student.attempt, student.task, {"r.1.0": f"{value + miss:.4f}"}).answers
            for miss in (0, 0.004, 0.1)
        ]
        for student in (usual, other)
    ]
    assert verdicts[0] == verdicts[1]
    assert [answer.verdict for [answer] in verdicts[0]] == ["right", "wrong", "wrong"]
