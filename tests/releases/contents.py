"""What a problem or an attempt holds, in terms that do not depend on how a release stores or words it."""

from cladewalk.formats.packed import unpack
from cladewalk.procedures.registry import walk_through
from tests.classroom import Member, secret_in


def problem_contents(problem):
    walk, rules = walk_through(unpack(problem.packed), problem.options), problem.rules
    return {
        "title": problem.title,
        "instructions": problem.instructions,
        "method": f"{walk.method.name}, {walk.options.notation}",
        "rules": f"{rules.level}, {rules.tries} tries, hints {rules.hints}, solution {rules.solution}",
        "taxa": " ".join(walk.taxa),
        "distances": [" ".join(f"{value:.6g}" for value in row) for row in walk.procedure.distances],
    }


def attempt_contents(member):
    attempt = member.saved.attempt
    return {
        "problem": problem_contents(attempt.problem),
        "step": attempt.work.current,
        "answers": [" ".join((*answer[:4], *answer.mistakes)) for answer in attempt.work.answers],
    }


def problem_started_at(client, url, **form):
    started = client.post(client.get(url, follow_redirects=True).request.url, data=form)
    return problem_contents(Member(client, secret_in(started.location)).saved.attempt.problem)
