"""Is this tree any good?"""

from flask import Blueprint

from cladewalk.web.judging import api, pages

blueprint = Blueprint("judging", __name__)
blueprint.register_blueprint(api.blueprint)
blueprint.register_blueprint(pages.blueprint)
