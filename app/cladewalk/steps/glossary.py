"""One-line definitions, and where their words first occur in a sentence."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Entry(NamedTuple):
    word: str
    definition: str
    lesson: str = ""  # the name of one that says more
    forms: tuple[str, ...] = ()  # other ways to write it, besides adding an s

    @property
    def anchor(self) -> str:
        return self.word.lower().replace(" ", "-")


GLOSSARY = (
    Entry(
        "additive",
        "Fitting some tree exactly: each distance is the sum of the branches on a path.",
        "four-points",
    ),
    Entry(
        "alignment", "Sequences set out in rows, so that each column holds one position of their ancestor."
    ),
    Entry(
        "bootstrap", "Redrawing the sites many times, to see how often each group comes back.", "bootstrap"
    ),
    Entry(
        "branch",
        "A line between two nodes. Its length is the amount of change along it.",
        "reading",
        ("branches",),
    ),
    Entry("character", "A feature that is compared across taxa, such as whether they have hair."),
    Entry("clade", "An ancestor together with all of its descendants.", "reading"),
    Entry(
        "cluster",
        "One taxon, or several that have been joined and now share one row of the matrix.",
        "averages",
    ),
    Entry("consensus", "One tree that shows the groups on which many trees agree.", "bootstrap"),
    Entry(
        "dendrogram",
        "A tree of clusters, with each join drawn at the height at which it was made.",
        "cutting",
    ),
    Entry("distance", "A number for how different two taxa or clusters are: 0 if nothing tells them apart."),
    Entry("height", "How far a node stands above the tips, in a tree whose tips are all level.", "clock"),
    Entry("homoplasy", "A state that arises more than once, or is lost again.", "parsimony"),
    Entry("informative", "Of a site: having two states that each occur in two taxa or more.", "parsimony"),
    Entry(
        "Jaccard", "A distance for presence and absence, which ignores what two taxa both lack.", "absences"
    ),
    Entry("limb", "The branch from a tip to the first node.", "three-points"),
    Entry("lineage", "A line of descent, from ancestor to descendant.", "clock"),
    Entry("molecular clock", "The assumption that all lineages change at the same rate.", "clock"),
    Entry(
        "neighbor-joining",
        "A method that joins the pair with the smallest transformed value. It assumes no molecular clock.",
        "divisor",
    ),
    Entry(
        "neighbors",
        "Two taxa or clusters with just one node between them. They need not be the closest.",
        "divisor",
    ),
    Entry(
        "Newick",
        "A tree written as text: brackets enclose each group, and a length follows each colon.",
        "objects",
    ),
    Entry(
        "node", "A point where branches meet or end. An inner node stands for a common ancestor.", "reading"
    ),
    Entry("outgroup", "A taxon known to have split off before the others split from each other.", "rooting"),
    Entry("parsimony", "Preferring the tree that needs the fewest changes.", "parsimony"),
    Entry(
        "raw proportion",
        "The share of compared sites at which two sequences differ, written p.",
        "saturation",
    ),
    Entry("replicate", "One sample of the sites, drawn at random with replacement.", "bootstrap"),
    Entry("residual", "A pair’s distance along the tree, less the distance that was measured."),
    Entry(
        "root", "The oldest node of a tree: the most recent ancestor that all of its taxa share.", "rooting"
    ),
    Entry(
        "saturation",
        "So much change that further changes hardly add visible differences.",
        "saturation",
        ("saturated",),
    ),
    Entry(
        "similarity",
        "A number for how alike two taxa are: the larger, the more alike.",
        "",
        ("similarities",),
    ),
    Entry(
        "sister group",
        "The taxon or clade on the other branch from the same node: the closest relatives.",
        "reading",
    ),
    Entry("site", "One column of an alignment: the same position in every sequence.", "saturation"),
    Entry("support", "The percentage of many trees, such as a bootstrap’s, that have a group.", "bootstrap"),
    Entry(
        "taxon",
        "One of the things being compared: a species, a population or a sequence. Plural: taxa.",
        "reading",
        ("taxa",),
    ),
    Entry("three-point formula", "A’s branch is half of d(A, B) + d(A, C) − d(B, C).", "three-points"),
    Entry(
        "tie",
        "Two or more pairs that are equally good to join. The method allows any of them.",
        "",
        ("tied",),
    ),
    Entry("tip", "The free end of a branch, where a taxon stands.", "reading"),
    Entry(
        "topology",
        "The branching pattern of a tree, whatever its branch lengths.",
        "counting",
        ("topologies",),
    ),
    Entry(
        "transformed value",
        "A pair’s distance, corrected for how far each of the two is from the rest.",
        "divisor",
    ),
    Entry(
        "transition",
        "A change between A and G (the purines), or between C and T (the pyrimidines).",
        "saturation",
    ),
    Entry("transversion", "A change between a purine (A or G) and a pyrimidine (C or T).", "saturation"),
    Entry(
        "ultrametric",
        "Fitting a tree whose tips are all equally far from its root, as under a molecular clock.",
        "clock",
    ),
    Entry("unrooted", "Showing how taxa are connected, but not which node is the oldest.", "rooting"),
    Entry(
        "UPGMA",
        "A method that joins the closest pair, and takes the mean of their rows, weighted by cluster size.",
        "averages",
    ),
    Entry(
        "WPGMA", "A method that joins the closest pair, and takes the plain mean of their rows.", "averages"
    ),
)

_BY_FORM = {
    form.lower(): entry for entry in GLOSSARY for form in (entry.word, f"{entry.word}s", *entry.forms)
}
_WORDS = re.compile(rf"\b(?:{'|'.join(_BY_FORM)})\b", re.IGNORECASE | re.ASCII)


def glossed(sentence: str, names: Iterable[str] = ()) -> Iterator[tuple[str, Entry | None]]:
    """The sentence in pieces, the first mention of each term with its entry. No part of a name is a term.

    >>> pieces = glossed("Node 7 and root meet at a node. Nodes end branches.", ["Node 7", "root"])
    >>> [text for text, entry in pieces if entry]
    ['node', 'branches']
    """
    searched = sentence
    for name in sorted((name for name in names if name in sentence), key=len, reverse=True):
        if _WORDS.search(name):
            searched = searched.replace(name, "_" * len(name))
    done, seen = 0, set()
    for match in _WORDS.finditer(searched):
        if (entry := _BY_FORM[match[0].lower()]) not in seen:
            yield sentence[done : match.start()], None
            yield match[0], entry
            done = match.end()
            seen.add(entry)
    yield sentence[done:], None
