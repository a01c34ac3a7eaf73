"""A class's results, on a page whose script polls for changes."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from cladewalk.exercises.results import Progress, Results
from cladewalk.practice.tasks import plan_of
from cladewalk.store.attempts import AttemptHeader, attempt_headers, load_work
from cladewalk.store.exercises import Exercise, revision_of
from cladewalk.web.exercises.joining import student_link
from cladewalk.web.practice.problems import walk_of
from cladewalk.web.runtime.services import services


def results_of(exercise: Exercise) -> Results:
    plan = plan_of(walk_of(exercise.problem), exercise.problem.rules.level)
    attempts = [
        (header.id, header.student, header.started, header.touched, progress)
        for header in attempt_headers(services().store, exercise.id)
        if (progress := _progress_of(header))
    ]
    return Results.of(attempts, plan)


def _progress_of(header: AttemptHeader) -> Progress | None:
    """An attempt's progress, cached until its next answer. None if it has just been deleted."""

    def read() -> Progress | None:
        work = load_work(services().store, header.id)
        return Progress.of(work) if work else None

    return services().computed.get(("progress", header.id, header.size), read)


def live_page(template: str, exercise: Exercise, **context: str) -> ResponseReturnValue:
    # The revision is read first. An answer that comes in between is then shown twice, rather than never.
    revision = revision_of(services().store, exercise)
    if request.args.get("since") == revision:
        return "", 204
    results, walk = results_of(exercise), walk_of(exercise.problem)
    return render_template(
        template,
        exercise=exercise,
        results=results,
        revision=revision,
        walk=walk,
        entries={entry.name: entry for entry in walk.outline if entry.name in results.steps},
        shared=student_link(exercise),
        **context,
    )
