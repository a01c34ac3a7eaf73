"""Keeps a browser’s own translation away from the names, sequences and formulas inside sentences."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from cladewalk.core.data.dataset import Dataset
from cladewalk.core.data.short_names import short_names
from cladewalk.steps.names import NODE_WORDS

_CLOSED = "(?:svg|math|select|textarea|code)"  # elements whose text takes no markup
_ALREADY_MARKED = '(?<=translate="no">)[^<]*'
_TAG = rf"<(?:{_CLOSED}\b[^<]*(?:<(?!/{_CLOSED}>)[^<]*)*|[^>]*>(?:{_ALREADY_MARKED})?)"
_MARKUP = re.compile(rf"({_TAG}(?:[\s\d.−]*{_TAG})*)")  # with the spaces and numbers between its tags

_NAME = rf"_+|(?:{'|'.join(NODE_WORDS)}) \d+"  # a taxon, whose letters are masked as _, or an inner node
_SET = r"\{[^{}<]+\}"  # {A, G}
_CALL = r"\w+\([^()<]+\)"  # d(cat, dog)
_SYMBOL = r"[A-Z]{2,}|[B-Zb-z]|(?<=[\w,] )A|A(?! (?!and |is )[a-z])"  # ACGT, N, r, and A unless an article
_OPERAND = rf"(?:{_CALL}|\([−+\d.A-Z\s]+\)|−?\d+(?:[.,]\d+){{0,9}}|{_SYMBOL})"
_FORMULA = rf"{_OPERAND}(?:(?:\s[=≈+−×/]\s|[/·]){_OPERAND})+"
_WORD_START = r"(?<![\w&#’])(?![A-Za-z][a-z]+[ .,](?!\d))"  # but not of an entity, or of a plain word
_KEPT = re.compile(rf"{_WORD_START}(?:{_NAME}|{_SET}|{_FORMULA}|{_CALL}|{_SYMBOL})(?!\w)")


def untranslated(page: str, datasets: Iterable[Dataset]) -> Markup:
    """Mark the names of the datasets’ taxa, and all symbols and formulas, in the text of some HTML.

    >>> print(untranslated('<p title="N">A row is divided by N − 2.</p>', []))
    <p title="N"><var>A row is divided by <var translate=no>N − 2</var>.</var></p>
    """
    pieces = _MARKUP.split(str(page))
    texts, tags = pieces[::2], [*pieces[1::2], ""]
    masked = "<".join(texts)  # which no text holds, since it is escaped
    names = {name for data in datasets for name in (*data.taxa, *short_names(data.taxa))}
    for name in sorted(map(escape, names), key=len, reverse=True):
        if len(name) > 1 and not name.isdigit():
            masked = masked.replace(name, "_" * len(name))
    marked = map(_marked, texts, masked.split("<"))
    return Markup("".join(text + tag for text, tag in zip(marked, tags, strict=True)))


def _marked(text: str, masked: str) -> str:
    marked, done = "", 0
    for start, end in map(re.Match.span, _KEPT.finditer(masked)):
        marked += f"{text[done:start]}<var translate=no>{text[start:end]}</var>"
        done = end
    # One element round it all keeps the text in one piece where its parent is a flex or grid container.
    return f"<var>{marked}{text[done:]}</var>" if marked else text
