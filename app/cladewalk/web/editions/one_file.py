"""A walkthrough as one HTML file, which holds every page that its steps and numbers lead to."""

from base64 import b64encode
from dataclasses import replace
from functools import cache

from flask import current_app, render_template

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import TooLargeError
from cladewalk.core.limits import MOST_TAXA_IN_FILE
from cladewalk.steps.keys import Key
from cladewalk.steps.options import Options
from cladewalk.steps.step import Focus
from cladewalk.web.addresses.address import Address
from cladewalk.web.addresses.tokens import token_for
from cladewalk.web.editions.archive import archive_of, shell
from cladewalk.web.editions.crawl import Query, Render, address, crawl, served
from cladewalk.web.runtime.services import services
from cladewalk.web.walkthrough.step_page import StepPage

_WAYS_OF_SHOWING = {"cell", "present", "held", "enlarge"}
_KEY = "names"  # the page with the key to the short names


def one_file_of(dataset: Dataset, options: Options) -> str:
    """Call this within a request, or within `scratch_app`."""
    return one_file(Address("walk", token_for(dataset, services().store), dataset, options))


def one_file(walkthrough: Address) -> str:
    if (taxa := len(walkthrough.dataset.taxa)) > MOST_TAXA_IN_FILE:
        raise TooLargeError(
            f"A walkthrough in one file can have up to {MOST_TAXA_IN_FILE} taxa, and this has {taxa}. "
            "Share its link, or print All steps."
        )
    steps, options = walkthrough.walk.positions, walkthrough.query

    def is_wanted(name: str, query: Query) -> bool:
        chosen = {key: value for key, value in query.items() if key not in _WAYS_OF_SHOWING}
        if name == _KEY:
            return chosen.pop("step", None) in steps and chosen == options
        # file.js puts these together out of two other pages.
        is_put_together = "cell" in query and ("enlarge" in query or query.get("present") == "ask")
        return name in steps and chosen == options and not is_put_together

    first = next(iter(steps)), options
    pages = dict(crawl(_renderer(walkthrough), first, is_wanted))
    archive = f"data:;base64,{b64encode(archive_of(pages)).decode()}"
    return shell("file", f"{walkthrough.title} · Cladewalk", archive, first=address(*first))


def _renderer(walkthrough: Address) -> Render:
    """Most pages only select a number. They leave out what file.js can take from the step itself."""
    whole = served(current_app, f"/{walkthrough.shelf}/{walkthrough.name}/")

    @cache
    def unselected(name: str, present: str | None) -> StepPage:
        kept = {"present": present} if present else {}
        return StepPage(replace(walkthrough, kept=kept), name, Focus(large=bool(present)))

    def render(name: str, query: Query) -> str:
        if name == _KEY:
            return render_template("editions/key.html", address=walkthrough, step=query["step"])
        if "cell" not in query:
            return whole(name, query)
        plain = unselected(name, query.get("present"))
        page = replace(plain, focus=plain.focus._replace(selected=Key.parse(query["cell"])))
        return render_template("editions/selection.html", page=page, unselected=plain)

    return render
