"""Worksheets and answer keys, to print."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from cladewalk.core.distances.models import MODELS
from cladewalk.core.fields import SEED, SEEDS, whole_number
from cladewalk.generator import DNA_SHAPES, SHAPES, TAXON_COUNTS, shape_for
from cladewalk.steps.options import Options
from cladewalk.steps.walkthrough import Walkthrough
from cladewalk.web.addresses.address import DATA, Address
from cladewalk.web.addresses.titles import LONGEST, words_in
from cladewalk.web.rendering.printing import fitted
from cladewalk.web.runtime.long_jobs import long_job
from cladewalk.worksheets import sheets
from cladewalk.worksheets.answer_key import AnswerKey
from cladewalk.worksheets.rules import remarks_on, rules_of

blueprint = Blueprint("worksheets", __name__)
for _helper in (AnswerKey, fitted, remarks_on, rules_of, sheets.data_tables):  # exercises are printed too
    blueprint.add_app_template_global(_helper)


@dataclass(frozen=True)
class Printout:
    """What a set of sheets and its key have in common."""

    walks: Sequence[Walkthrough]
    query: Mapping[str, Any]  # all that the address says; the form shows or keeps each value
    sheet_href: str
    key_href: str
    address: Address | None = None  # None for generated variants

    @property
    def title(self) -> str:
        return self.query["title"] or (
            self.walks[0].method.title
            if self.walks[0].options.analysis
            else sheets.default_title(self.walks[0].options.method)
        )


@blueprint.get("/worksheets", endpoint="sheets", defaults={"is_key": False})
@blueprint.get("/worksheets/key", endpoint="key", defaults={"is_key": True})
@long_job
def generated(is_key: bool) -> ResponseReturnValue:
    # Here the seed names the set, so it must not also draw among tied pairs.
    options = Options().updated({**request.args.to_dict(), "seed": ""})
    seed, shape = SEED.get(request.args, "seed", None), shape_for(options, request.args.get("shape"))
    taxa = whole_number(TAXON_COUNTS).get(request.args, "taxa", 6)
    count = whole_number(sheets.VARIANT_COUNTS).get(request.args, "variants", 1)
    query: dict[str, Any] = {"taxa": taxa, "shape": shape, "seed": seed, "variants": count}
    query |= options.query(Options()) | words_in(request.args)
    if seed is None:
        query["seed"] = secrets.choice(SEEDS)
        return redirect(url_for(".key" if is_key else ".sheets", **query))
    walks = sheets.variants(taxa, shape, seed, count, options)
    return _page(Printout(walks, query, url_for(".sheets", **query), url_for(".key", **query)), is_key)


@blueprint.get(f"{DATA}/worksheet", endpoint="sheet", defaults={"is_key": False})
@blueprint.get(f"{DATA}/worksheet-key", endpoint="sheet_key", defaults={"is_key": True})
@long_job
def fixed(shelf: str, name: str, is_key: bool) -> str:
    address, words = Address.requested(shelf, name), words_in(request.args)
    sheet, key = (address.href(page, None, **words) for page in ("worksheet", "worksheet-key"))
    return _page(
        Printout([sheets.for_paper(address.walk)], address.query | words, sheet, key, address), is_key
    )


def _page(printout: Printout, is_key: bool) -> str:
    return render_template(
        "worksheets/key.html" if is_key else "worksheets/sheets.html",
        sheets=[] if is_key else sheets.worksheets(printout.walks),
        printout=printout,
        SHAPES=SHAPES,
        DNA_SHAPES=DNA_SHAPES,
        DNA_MODELS={name: MODELS[name].title for name in sheets.DNA_MODELS},
        TAXON_COUNTS=TAXON_COUNTS,
        LONGEST=LONGEST,
        MOST_VARIANTS=sheets.VARIANT_COUNTS[-1],
        LARGEST_SEED=SEEDS[-1],
    )
