"""Puts the application together."""

import re
from collections.abc import MutableMapping
from typing import Any

from flask import Flask, Request, Response, request
from flask.templating import Environment
from jinja2 import StrictUndefined
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import MapAdapter

from cladewalk.core.clustering.methods import MAIN_METHODS
from cladewalk.core.limits import MAX_BYTES
from cladewalk.drawing.geometry import path_data
from cladewalk.drawing.layout import lay_out
from cladewalk.drawing.plot import lay_out_plot
from cladewalk.paths import ROOT
from cladewalk.procedures.registry import ANALYSIS_TITLES, METHODS
from cladewalk.steps.panels.table import LONGEST_LINE
from cladewalk.web import api, drills, errors, exercises, judging, learn, practice, support, worksheets
from cladewalk.web.editions import course_package
from cladewalk.web.entry import home, own
from cladewalk.web.rendering.mathml import mathml
from cladewalk.web.rendering.prose import LONG_EQUATION
from cladewalk.web.rendering.table_widths import stands_upright
from cladewalk.web.rendering.untranslated import untranslated
from cladewalk.web.runtime import assets, long_jobs, routes, services
from cladewalk.web.runtime.abilities import ON_SERVER, Abilities
from cladewalk.web.settings import Settings
from cladewalk.web.walkthrough import downloads, naming, sharing, steps, undefined_distances

# With no frame-ancestors, any course page may embed a page.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)
_FEATURES = (
    api,
    assets,
    course_package,
    downloads,
    drills,
    errors,
    exercises,
    home,
    judging,
    learn,
    naming,
    long_jobs,
    own,
    practice,
    undefined_distances,
    sharing,
    steps,
    support,
    worksheets,
)


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja would chain two maps, and search both for every global at every import of a macro."""
        return super().make_globals(d) if d else self.globals


class _App(Flask):
    jinja_environment = _Templates

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Werkzeug drops a host name with an underscore, which browsers accept and lab machines have."""
        adapter = super().create_url_adapter(request)
        if request and adapter and not request.host:
            host = request.headers.get("Host", "").lower()
            if re.fullmatch(r"[a-z0-9_.-]+(:[0-9]+)?", host):
                request.host = adapter.server_name = host
        return adapter

    def log_exception(self, exc_info: Any) -> None:
        """Name the route rather than the path, which may hold a secret."""
        self.logger.error("Exception on %s [%s]", request.url_rule, request.method, exc_info=exc_info)


def create_app(settings: Settings | None = None, abilities: Abilities = ON_SERVER) -> Flask:
    settings = settings or Settings.from_environment()
    app = _App("cladewalk", root_path=str(ROOT))
    most_bytes = MAX_BYTES + 1024 * 1024  # a form adds a little to its data; the readers hold the exact limit
    app.config.update(MAX_CONTENT_LENGTH=most_bytes, MAX_FORM_MEMORY_SIZE=most_bytes, ABILITIES=abilities)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters.update(mathml=mathml, path_data=path_data, untranslated=untranslated)
    app.jinja_env.globals.update(
        METHODS=METHODS,
        ANALYSIS_TITLES=ANALYSIS_TITLES,
        MAIN_METHODS=MAIN_METHODS,
        LONGEST_LINE=LONGEST_LINE,
        LONG_EQUATION=LONG_EQUATION,
        can=abilities,
        lay_out=lay_out,
        lay_out_plot=lay_out_plot,
        stands_upright=stands_upright,
    )
    trees = app.jinja_env.get_template("tree.svg").module
    app.jinja_env.globals.update({name: getattr(trees, name) for name in ("tree_svg", "thumbnail_svg")})
    services.install(app, settings)
    for feature in _FEATURES:
        app.register_blueprint(feature.blueprint)
    app.after_request(_secure)
    app.after_request(routes.say_who_may_cache)
    if hops := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, hops, hops, hops, x_prefix=hops)  # type: ignore[method-assign]
    return app


def _secure(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
    if "X-Frame-Options" in response.headers:
        response.headers["Content-Security-Policy"] += "; frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"  # addresses hold data, and some are secrets
    return response
