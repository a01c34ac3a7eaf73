"""Marks a tree: first its groups, then its numbers. What is said gives away one join at most."""

from itertools import combinations, islice

from cladewalk.core.clustering.methods import Method
from cladewalk.core.clustering.steering import Target, Tips
from cladewalk.core.clustering.trace import Round
from cladewalk.core.numbers import plain_decimal
from cladewalk.core.wording import counted, listed, number_of
from cladewalk.practice.questions.number import is_rough
from cladewalk.practice.questions.tree import Retrace, TreeMarks
from cladewalk.practice.tree_builder.answer import TreeAnswer
from cladewalk.procedures.clustering.calculation import Calculation
from cladewalk.procedures.clustering.kinds import REDUCE
from cladewalk.procedures.tree_only.comparison import Comparison, Run, Standard
from cladewalk.procedures.tree_only.mistakes import CATALOG, GROUPS, NUMBERS, ROOT_CLAIMED
from cladewalk.steps.mistakes import WrongAnswer
from cladewalk.steps.question import Judgement

FOR_GROUPS = 60  # percent of the marks; the numbers count only once every group is right


def mark_tree(standard: Standard, method: Method, answer: TreeAnswer) -> TreeMarks:
    at = Comparison(standard, answer, method, method.rooted)
    if not at.agreeing:
        return _wrong_groups(at)
    earned = FOR_GROUPS if at.nearest.due else 0
    if not answer.has_lengths:
        due = "heights or branch lengths" if at.rooted else "branch lengths"
        return TreeMarks(Judgement("rough", f"The groups are right. Now add the {due}.", percent=earned))
    run, spans = fitted = at.fitted(at.numbers)
    if not (misses := fitted.misses(at.numbers)):
        return TreeMarks(Judgement("right", _aside(at, run)))

    percent = earned + (100 - earned) * (len(spans) - len(misses)) // len(spans)
    nodes = [node for node, group in enumerate(_groups_by_node(at)) if group in misses]
    if all(is_rough(plain_decimal(at.numbers[group]), at.numbers[group], spans[group]) for group in misses):
        remark = f"Some numbers are rounded too far. Give {counted(standard.places, 'decimal')}."
        return TreeMarks(Judgement("rough", remark, percent=percent), wrong_numbers=nodes)
    noun = ("level" if standard.building.similarity else "height") if at.by_heights else "branch length"
    lead = f"The groups are right, and so are {len(spans) - len(misses)} of the {len(spans)} {noun}s."
    if len(misses) == len(spans) - 1:
        lead = f"The groups are right, but only one {noun} is."
    elif len(misses) == len(spans):
        lead = f"The groups are right, but no {noun} is."
    judgement = Judgement("wrong", matches=_mistake(NUMBERS, at), lead=lead, percent=percent)
    return TreeMarks(judgement, None, nodes, _retrace(run, _first_round_giving(at, run, misses)))


def _wrong_groups(at: Comparison) -> TreeMarks:
    run = at.nearest
    lead = f"The tree is not right yet: it has {run.shared or 'none'} of the {number_of(run.due, 'group')}."
    if run.stray:
        group, remark = _against(at, run, run.stray)
    else:
        group = min((each for each in _sides(at) if _splits_up(each, run.missing)), key=len)
        remark = "Too many branches meet at the marked node: the data say which of them join first."
    percent = FOR_GROUPS * run.shared // run.due
    judgement = Judgement("wrong", remark, _mistake(GROUPS, at), lead=lead, percent=percent)
    first = run.stray.number if run.stray else _first_round_giving(at, run, run.missing)
    return TreeMarks(judgement, _node_of(at, group), (), _retrace(run, first))


def _against(at: Comparison, run: Run, round_: Round) -> tuple[Tips, str]:
    """The smallest of the student’s groups that parts this round’s pair, and why the pair is better."""
    building, tips = at.standard.building, run.trace.tree.tips
    rows = {node: frozenset(tips[node]) for node in round_.rows}
    a, b = round_.joined

    def name(group: Tips) -> str:
        names = [building.names[tip] for tip in sorted(group)]
        return names[0] if len(names) == 1 else f"({', '.join(names)})"

    union = rows[a] | rows[b]
    crossing = (side for side in _sides(at) if side & union and not (side <= union or union <= side))
    group = min((side for side in crossing if at.rooted or side | union != at.theirs.everyone), key=len)
    best = listed([name(rows[a]), name(rows[b])])
    taken = [(x, y) for x, y in combinations(rows, 2) if rows[x] | rows[y] == group]
    if not isinstance(building, Calculation):
        return group, f"No branch can set {name(group)} apart from the rest, since {best} are neighbors."

    scores = round_.transformed
    if scores is None:
        scores, measure = building.start.shown(round_.matrix), "at"
        better = "more alike" if building.similarity else "closer"
    else:
        is_q = building.options.notation == "q" and at.method.name == "nj"
        scores, better = scores * (len(rows) - 2 if is_q else 1), "a better pair"
        measure = f"with {'Q' if is_q else 'M'} ="
    theirs, ours = (scores.item(*map(round_.rows.index, pair)) for pair in ([*taken, (a, b)][0], (a, b)))
    show = building.show.telling_apart(theirs, ours) if taken else building.show
    said = f"You grouped {name(group)}"
    if taken:
        said = f"You joined {listed([name(rows[node]) for node in taken[0]])}, {measure} {show(theirs)}"
    return group, f"{said}; in round {round_.number}, {best} are {better}, {measure} {show(ours)}."


def _sides(at: Comparison) -> list[Tips]:
    """The student’s groups; without a root, both sides of each split. Last come all taxa together."""
    groups, everyone = sorted(at.theirs.groups, key=sorted), at.theirs.everyone
    return [*groups, *(everyone - group for group in groups if not at.rooted), everyone]


def _splits_up(side: Tips, missing: list[Tips]) -> bool:
    return any(group < side for group in missing)


def _node_of(at: Comparison, group: Tips) -> int:
    """A split is marked on the side that is drawn as a subtree."""
    drawn = list(map(frozenset, at.answer.tree.tips))
    return drawn.index(group if group in drawn else at.theirs.everyone - group)


def _groups_by_node(at: Comparison) -> list[Tips]:
    return [at.theirs.branch_above(node) for node in range(at.answer.tree.root + 1)]


def _first_round_giving(at: Comparison, run: Run, groups: list[Tips]) -> int:
    """The first that makes one of these nodes, or works out the branch above one."""
    return min(
        round_.number
        for round_ in run.trace.rounds
        for node in ([round_.node] if at.by_heights or not at.agreeing else round_.joined)
        if run.ours.branch_above(node) in groups
    )


def _retrace(run: Run, number: int) -> Retrace:
    """A round goes wrong by its matrix, so the search starts where that was made."""
    tied = (round_ for round_ in run.trace.rounds if round_.tie_count and round_.number < number)
    ties = tuple((round_.number, *run.trace.choice_of(round_.joined)) for round_ in tied)
    return Retrace(REDUCE.named(number - 1), ties)


def _mistake(kind: str, at: Comparison) -> list[WrongAnswer]:
    return list(islice(CATALOG.wrong_answers(kind, at), 1))


def _aside(at: Comparison, run: Run) -> str:
    """What there is to say about a right tree."""
    tree, said = at.answer.tree, []
    if run.ours.groups != Target(at.standard.building.tree, at.rooted).groups:
        cause = "A tie allows" if run.is_exact else "Rounding allows"
        said.append(f"{cause} this tree. The worked solution goes another way.")
    if not at.rooted and len(tree.taxa) > 2 and len(tree.children[tree.root]) == 2:
        said.append(ROOT_CLAIMED)
    return " ".join(said)
