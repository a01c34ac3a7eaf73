"""A walkthrough as one HTML file, which holds every page that its steps and numbers lead to."""

from base64 import b64encode

from flask import current_app

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.errors import TooLargeError
from cladewalk.core.limits import MOST_TAXA_IN_FILE
from cladewalk.steps.options import Options
from cladewalk.web.addresses.address import Address
from cladewalk.web.addresses.tokens import token_for
from cladewalk.web.editions.archive import archive_of, shell
from cladewalk.web.editions.crawl import Query, address, crawl
from cladewalk.web.runtime.services import services

_WAYS_OF_SHOWING = {"cell", "present", "held", "enlarge"}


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
        # file.js puts these together out of two other pages.
        is_put_together = "cell" in query and ("enlarge" in query or query.get("present") == "ask")
        return name in steps and chosen == options and not is_put_together

    first = next(iter(steps)), options
    pages = dict(crawl(current_app, f"/{walkthrough.shelf}/{walkthrough.name}/", first, is_wanted))
    archive = f"data:;base64,{b64encode(archive_of(pages)).decode()}"
    return shell("file", f"{walkthrough.title} · Cladewalk", archive, first=address(*first))
