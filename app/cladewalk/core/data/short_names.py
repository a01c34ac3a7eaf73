"""The one short name by which a taxon goes in tables, equations and trees."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cladewalk.core.wording import text_width

# In letters, of which a Chinese or Japanese one counts twice:
SHORT = 14  # if no name is longer, all stay as they are
LONGEST = 24
LONGEST_WORD = 30  # a longer run of letters is hardly a word, and no table has room for it

_ACCESSION = r"(?:\w+\|\S+|[A-Z]{1,6}_?[A-Z]*\d{5,}(?:\.\d+)?(?::\S+)?)"
_TITLE = re.compile(rf"({_ACCESSION})[ _](?:[A-Z_]{{3,}}: )?(.+)")
_STATED_ORGANISM = re.compile(r"\bOS=(.+?)(?= [A-Z]{2}=|$)|\[(?:organism=)?([A-Z][^\[\]=]+)\]")
_BINOMIAL = re.compile(r"(?:Candidatus )?([A-Z][a-z]+)[ _]([a-z]{3,}|sp\.)(?![^ _,])")
_LATIN_ENDING = re.compile(r"(?:[aio]|ae|[eiu]s|um|ns|[aeiy]x|ster|sp\.)$")
_GENUS_ENDING = re.compile(r"(?:[aiox]|[aeiopuy]s|um|[dy]on|^Pan)$")
_WORD = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+\b)+|[^\s_|/,;()\[\]]+")
_WHOLE_WORD = re.compile(r"(?:\w\. )?[^\s_|/,;(…]+")  # with its initial, if it has one
_STRAIN = re.compile(r"\b(?:strain|str\.|substr\.|subsp\.|isolate|voucher|clone) ([^\s,;]+)")


class _Title(NamedTuple):
    """A name taken apart. Only titles from databases have an accession."""

    text: str
    accession: str
    binomial: re.Match[str] | None
    is_stated: bool  # the title says that this is its organism

    @property
    def words(self) -> list[str]:
        """What could tell it from another, the most telling first."""
        others = [*_WORD.findall(_STRAIN.sub("", self.text)), *re.findall(r"[^|:]+", self.accession)]
        return list(dict.fromkeys([*_STRAIN.findall(self.text), *others]))

    @property
    def looks_latin(self) -> bool:
        """Unlike “Red panda” and viruses. A name that could stay as it is must look so in both its words."""
        if not self.binomial or re.search(r"virus\b", self.text):
            return False
        signs = _GENUS_ENDING.search(self.binomial[1]), _LATIN_ENDING.search(self.binomial[2])
        return any(signs) if self.accession or text_width(self.text) > LONGEST else all(signs)


@lru_cache(maxsize=16)
def short_names(taxa: tuple[str, ...]) -> tuple[str, ...]:
    """Distinct names made of what tells the taxa apart: the organism, and more only where that is shared.

    >>> short_names(("NR_112116.2 Bacillus subtilis strain IAM 12118 16S ribosomal RNA, complete sequence",
    ...     "U00096.3 Escherichia coli str. K-12 substr. MG1655", "Escherichia coli O157:H7 str. Sakai"))
    ('B. subtilis', 'E. coli K-12', 'E. coli Sakai')
    >>> short_names(("Common chimpanzee", "Guinea pig", "Killer whale"))
    ('Common chimpanzee', 'Guinea pig', 'Killer whale')
    """
    if max(map(text_width, taxa)) <= SHORT:
        return taxa
    titles = list(map(_taken_apart, taxa))
    names = list(map(_stem, taxa, titles))
    for rows in _look_alikes(names):
        counts = Counter(word for row in rows for word in titles[row].words)
        for row in rows:
            names[row] = _told_apart(names[row], titles[row], counts, len(rows))
    numbered = [f"{leading_words(name, LONGEST - 5)} #{row + 1}" for row, name in enumerate(names)]
    for rows in _look_alikes(names):
        for row in rows:
            names[row] = numbered[row]
    return tuple(numbered if _look_alikes(names) else names)


def _taken_apart(taxon: str) -> _Title:
    accession, text = title.groups() if (title := _TITLE.fullmatch(taxon)) else ("", taxon)
    stated = _STATED_ORGANISM.search(text)
    if stated and (binomial := _BINOMIAL.match(organism := stated[1] or stated[2])):
        return _Title(f"{organism} {text.replace(stated[0], '')}", accession, binomial, True)
    return _Title(text, accession, _BINOMIAL.match(text), False)


def _stem(taxon: str, title: _Title) -> str:
    """The name of a taxon that is like no other."""
    if title.binomial and (title.is_stated or title.looks_latin):
        genus, epithet = title.binomial.groups()
        return leading_words(f"{genus} sp." if epithet == "sp." else f"{genus[0]}. {epithet}", LONGEST)
    return taxon if text_width(taxon) <= LONGEST else leading_words(title.text, LONGEST)


def _told_apart(stem: str, title: _Title, counts: Counter[str], size: int) -> str:
    """Add what sets a title apart from the `size` that have its stem, among which words have these counts."""
    differing = [word for word in title.words if counts[word] < size]
    if not differing:
        return stem
    own = next((word for word in differing if counts[word] == 1), " ".join(differing))
    if title.binomial and own == title.binomial[1]:  # Escherichia coli and Entamoeba coli
        return leading_words(" ".join(title.binomial.groups()), LONGEST)
    stems = [leading_words(stem, SHORT), leading_words(stem, 10)] if "…" in stem else [f"{stem} "]
    fitting = (name for start in stems if text_width(name := start + own) <= LONGEST)
    return next(fitting, leading_words(own, LONGEST))


def leading_words(text: str, room: int) -> str:
    """As many whole words as fit, and always the first. What is too long to be a word keeps both its ends.

    >>> leading_words("Llanfairpwllgwyngyllgogerych isolate 7", 14), leading_words("ACGT" * 20, 9)
    ('Llanfairpwllgwyngyllgogerych…', 'ACGT…ACGT')
    """
    if text_width(text) <= room:
        return text
    ends = [word.end() for word in _WHOLE_WORD.finditer(text[: room + LONGEST_WORD])]
    fitting = [end for end in ends if text_width(text[:end]) < room]
    if kept := fitting or [end for end in ends[:1] if text_width(text[:end]) <= LONGEST_WORD]:
        return re.sub(r" \([^)]*$", "", text[: kept[-1]]) + "…" * (kept[-1] < len(text))
    half = (room - 1) // (2 if text.isascii() else 4)
    return f"{text[:half]}…{text[-half:]}"


def _look_alikes(names: Sequence[str]) -> list[list[int]]:
    """The rows that share a name, for each name that is shared."""
    rows = defaultdict(list)
    for row, name in enumerate(names):
        rows[name].append(row)
    return [alike for alike in rows.values() if len(alike) > 1]
