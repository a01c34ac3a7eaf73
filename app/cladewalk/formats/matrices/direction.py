"""Whether larger numbers mean more different or more alike, where no diagonal says."""

import re
from collections.abc import Sequence

import numpy as np

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.matrix import Matrix
from cladewalk.core.data.reading import Kind
from cladewalk.formats.doubts import Doubt, kind_answer

_QUESTION = "Do larger numbers mean more different or more alike?"
_ANSWERS = {
    "distance": kind_answer("distance", "More different (distances)"),
    "similarity": kind_answer("similarity", "More alike (similarities)"),
}
_TITLE_WORDS: dict[Kind, str] = {
    "distance": r"dis-?similar|dist[aâá]n|\bdists?\b|differen|diverg|substitution|mismatch|mutation",
    "similarity": r"(?<!dis)(?<!dis-)similarit|identit|(%|percent) (identical|similar)|\bANI\b",
}
# A title names the numbers. Questions, tasks and notes only talk about them.
_NO_TITLE = re.compile(
    r"\?|^[\W\d]*(notes?|hint|find|use|build|draw|explain|convert|calculate|identify)\b"
    r"|\b(means?|indicates?|not|more|most|less|least|(low|high|great|larg|small)(er|est))\b",
    re.I,
)


def direction_doubts(dataset: Dataset, kind: Kind | None, titled: Kind | None = None) -> list[Doubt]:
    """`titled` is what a title says. That decides only where nobody can be asked."""
    if kind or not isinstance(dataset, Matrix) or dataset.kind == "similarity":
        return []
    if not dataset.reading.assumed:
        if titled != "similarity":
            return []
        reason = "The diagonal is 0, as for distances, but the title speaks of similarity."
        return [Doubt(_QUESTION, reason, [*_ANSWERS.values()], _ANSWERS["distance"], has_default=True)]
    reason, has_default = "There is no diagonal to say which.", True
    if looks_like_identities(dataset):
        reason = "There is no diagonal to say which, and all the values could be identities."
        has_default = titled == "similarity"
    return [Doubt(_QUESTION, reason, [*_ANSWERS.values()], _ANSWERS[titled] if titled else None, has_default)]


def looks_like_identities(matrix: Matrix) -> bool:
    values = matrix.values[np.triu_indices(len(matrix.taxa), 1)]
    return any(low <= values.min() < top >= values.max() for low, top in ((0.7, 1), (70, 100)))


def direction_in(titles: Sequence[str]) -> Kind | None:
    """The one kind that the titles speak of."""
    text = "\n".join(title for title in titles if not _NO_TITLE.search(title))
    found = [kind for kind, words in _TITLE_WORDS.items() if re.search(words, text, re.I)]
    return found[0] if len(found) == 1 else None
