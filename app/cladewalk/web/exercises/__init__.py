"""Exercises: the builders, the students’ pages, and the results."""

from flask import Blueprint

from cladewalk.web.exercises import (
    builder,
    class_list,
    homework,
    joining,
    managing,
    marking,
    projector,
    results,
    working,
)
from cladewalk.web.exercises.outline import datasets_of
from cladewalk.web.practice.answering import keep_out_of_caches

blueprint = Blueprint("exercises", __name__)
for _part in (builder, homework, joining, working, managing, class_list, marking, projector, results):
    blueprint.register_blueprint(_part.blueprint)
blueprint.register_blueprint(managing.replacing)
blueprint.add_app_template_global(datasets_of)
blueprint.after_request(keep_out_of_caches)
