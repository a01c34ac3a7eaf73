"""Exercises: the builder, the students’ way in, and the results."""

from flask import Blueprint

from cladewalk.web.exercises import builder, joining, managing, projector, results
from cladewalk.web.practice.answering import keep_out_of_caches

blueprint = Blueprint("exercises", __name__)
for _part in (builder, joining, managing, projector, results):
    blueprint.register_blueprint(_part.blueprint)
blueprint.after_request(keep_out_of_caches)
