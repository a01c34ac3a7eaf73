"""The stated limits on input."""

from collections import Counter
from collections.abc import Sequence

from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.wording import quoted

MAX_TAXA = 500
MAX_SITES = 100_000
MAX_BYTES = 10 * 1024 * 1024
MOST_TAXA_IN_FILE = 10  # a walkthrough as one file holds a page for each number of each step
MAX_NAME_LENGTH = 200
MAX_REPLICATES = 10_000
MAX_TIPS = 20_000  # of all the trees of one file
# Within these bounds, sums and squares of distances stay finite and print at a readable length.
SMALLEST_VALUE, LARGEST_VALUE = 1e-30, 1e15
SMALLEST_SCALE = 1e-9  # of similarities; beside the distances that it gives, less would pass for 0


def check_taxon_count(count: int) -> None:
    if count > MAX_TAXA:
        raise TooLargeError(f"There are {count:,} taxa, and Cladewalk takes up to {MAX_TAXA}. Use fewer.")


def check_site_count(count: int, noun: str) -> None:
    if count == 0:
        raise InputError(f"The data names taxa but has no {noun}. Add at least one.")
    if count > MAX_SITES:
        raise TooLargeError(
            f"There are {count:,} {noun}, and Cladewalk takes up to {MAX_SITES:,}. Use fewer."
        )


def check_taxa(taxa: Sequence[str]) -> None:
    """Refuse names that could not label the tips of a tree."""
    check_taxon_count(len(taxa))
    if len(taxa) < 2:
        raise InputError(f"A tree needs at least two taxa, and the data has {len(taxa)}.")
    for position, name in enumerate(taxa, 1):
        if not name.strip():
            raise InputError(f"Taxon {position} has no name. Give it one.")
        if len(name) > MAX_NAME_LENGTH:
            raise InputError(f"The name {quoted(name)} is over {MAX_NAME_LENGTH} characters. Shorten it.")
        if any(letter < " " or letter in "\ufffe\uffff" or "\ud800" <= letter <= "\udfff" for letter in name):
            raise InputError(f"The name of taxon {position} holds a control character. Retype it.")
    [(name, count)] = Counter(taxa).most_common(1)
    if count > 1:
        raise InputError(f"{count} taxa are named “{name}”. Give each its own name.")
