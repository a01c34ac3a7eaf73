"""The key to the taxa's short names, where they can also be renamed."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from cladewalk.core.data.phylogeny import Phylogeny
from cladewalk.core.errors import InputError
from cladewalk.formats.trees.newick import is_newick, newick_trees
from cladewalk.formats.trees.reader import read_tree
from cladewalk.web.addresses.address import DATA, Address, url_of_new
from cladewalk.web.errors import status_of

blueprint = Blueprint("naming", __name__)


@blueprint.route(f"{DATA}/names", methods=["GET", "POST"])
def names(shelf: str, name: str) -> ResponseReturnValue:
    """Renamed taxa are new data, so the new names go into every link and download."""
    address, step_name = Address.requested(shelf, name), request.args.get("step", "data")
    step_name = step_name if step_name in address.walk.positions else "data"
    typed = [" ".join(request.form.get(f"name-{tip}", "").split()) for tip in range(len(address.walk.taxa))]
    problem, status = "", 200
    if request.method == "POST":
        try:
            return redirect(_renamed(address, typed, step_name), 303)
        except InputError as error:
            problem, status = str(error), status_of(error)
    page = render_template("steps/names.html", address=address, step=step_name, typed=typed, problem=problem)
    return page, status


def _renamed(address: Address, typed: list[str], step_name: str) -> str:
    """The address of this step in the renamed data. A name that is left empty stays as it was."""
    if not any(typed):
        return address.href(step_name)
    taxa = tuple(new or old for new, old in zip(typed, address.dataset.taxa, strict=True))
    dataset, options = address.dataset, address.options
    if options.newick:  # trees beside the data go by its names
        texts = options.newick
        trees = newick_trees(texts) if is_newick(texts) else [read_tree(texts)]
        renamed = (_with_tips(each.of_taxa(dataset.taxa), taxa) for each in trees)
        options = replace(
            options, newick="".join(each.tree.newick(lengths=each.has_lengths) for each in renamed)
        )
    dataset = _with_tips(dataset, taxa) if isinstance(dataset, Phylogeny) else replace(dataset, taxa=taxa)
    return url_of_new(dataset, options, step_name)


def _with_tips(given: Phylogeny, taxa: tuple[str, ...]) -> Phylogeny:
    return replace(given, tree=replace(given.tree, taxa=taxa))
