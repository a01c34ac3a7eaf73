"""Words that tell what a row or a column is for."""

import re

from cladewalk.formats.numerals import is_number

LONGEST_TITLE = 50  # rows
_NAMES = re.compile(
    r"(\w+[ _.])?(tax(on|a)|species|otu|sample|specimen|strain|isolate|organism|animal|name|id|label"
    r"|individual|population|site|station|plot|point|object|item|language|genus|breed|art|espèce|especie|espécie)s?"
    r"([ _.]?(name|id|no\.?)|\s*[/\\(].*)?:?",
    re.I,
)
_CHARACTERS = re.compile(r"(derived |shared )?(character(istic)?|trait|feature|variable|measurement)s?", re.I)
_TRAIT = re.compile(
    r"^(has|have|is|can|lays?|number of|char(acter)?|trait|feature)\b|\?$|\b(amnio\w+|backbone|blood\w*"
    r"|claws|eggs?|feathers|flowers|fur|gills|glands|hair|height|jaws|legs|length|limbs|lungs|mass|scales"
    r"|seeds|skeleton|tail|teeth|vascular|vertebrae?|weight|width|wings)\b",
    re.I,
)
_TAXON = re.compile(
    r"^(sp|species|taxon|otu|strain)\W*(\d+|\b\w)$|^\w\. \w{3}|^(outgroup|bird|cat|chicken|chimp(anzee)?"
    r"|cow|dog|fern|frog|gorilla|horse|human|lamprey|lancelet|lizard|moss|mouse|rabbit"
    r"|salamander|shark|tuna|turtle)s?$",
    re.I,
)
_REMARKS = re.compile(r"(note|comment|remark)s?", re.I)
_SUMMARY = re.compile(r"(totals?|sum|mean|average|median|s\.?d\.?|st(andar)?d?\.? ?dev(iation|\.)?):?", re.I)


def name_key(name: str) -> str:
    """What is left of a name when case and punctuation are ignored, as R turns `sea lion` into `sea.lion`."""
    return name if is_number(name) else re.sub(r"[\W_]+", "", name.casefold()) or name


def heads_names(cell: str) -> bool:
    """
    >>> [heads_names(cell) for cell in ("Species", "Common name", "sample_id", "Species 1", "Cat")]
    [True, True, True, False, False]
    """
    return bool(_NAMES.fullmatch(cell))


def heads_characters(cell: str) -> bool:
    return bool(_CHARACTERS.fullmatch(cell))


def seem_traits(names: list[str]) -> bool:
    """Only ever a reason to ask, since no list of words is whole."""
    return 3 * sum(bool(_TRAIT.search(name)) for name in names[:50]) >= len(names[:50])


def seem_taxa(names: list[str]) -> bool:
    return 3 * sum(bool(_TAXON.search(name)) for name in names[:50]) >= len(names[:50])


def heads_remarks(cell: str) -> bool:
    return bool(_REMARKS.fullmatch(cell))


def heads_summary(cell: str) -> bool:
    return bool(_SUMMARY.fullmatch(cell))
