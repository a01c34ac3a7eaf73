"""The report that PHYLIP's dnadist and protdist can print before their matrix."""

import re

_SIGNATURE = re.compile(r"\s*(Nucleic acid sequence Distance Matrix program|Protein distance algorithm), ")
# The count of taxa, or the header above a row that starts with its diagonal.
_MATRIX = re.compile(r"^ *\d+ *\n|^ +\S.*\n.{1,10} +[01]\.000000\s", re.M)


def without_report(text: str) -> tuple[str, list[str]]:
    """The text from its matrix on, and a note. Any other text stays as it is."""
    if _SIGNATURE.match(text) and (matrix := _MATRIX.search(text)):
        return text[matrix.start() :], ["The program’s report before the matrix was left out."]
    return text, []
