import io

import dendropy
import numpy as np
import pytest
from Bio import AlignIO

from cladewalk import read
from cladewalk.formats.grid import read_grid
from cladewalk.formats.reader import read_text
from cladewalk.formats.spreadsheet_csv import spreadsheet_csv
from tests.formats import samples
from tests.formats.samples import CLEAN, DISTANCES, TAXA, workbook


def spaced(taxa):
    return tuple(name.replace("_", " ") for name in taxa)


@pytest.mark.parametrize("form", samples.MATRICES)
def test_matrix(form):
    matrix = read_text(samples.MATRICES[form])
    assert (matrix.kind, spaced(matrix.taxa), matrix.values.tolist()) == ("distance", TAXA, DISTANCES)


@pytest.mark.parametrize("form", samples.ALIGNMENTS)
def test_alignment(form):
    alignment = read_text(samples.ALIGNMENTS[form])
    assert dict(zip(spaced(alignment.taxa), alignment.sequences, strict=True)) == samples.SEQUENCES


@pytest.mark.parametrize("form", samples.CHARACTERS)
def test_characters(form):
    table = read_text(samples.CHARACTERS[form])
    assert (spaced(table.taxa), table.codes.tolist()) == (samples.ANIMALS, samples.CODES)


@pytest.mark.parametrize(
    "format", ["fasta", "clustal", "phylip", "phylip-relaxed", "phylip-sequential", "nexus"]
)
def test_alignments_that_other_libraries_write(format):
    rng = np.random.default_rng(1)
    sequences = {f"taxon{i}": "".join(rng.choice(list("ACGT-"), 137)) for i in range(5)}
    fasta = "".join(f">{name}\n{sequence}\n" for name, sequence in sequences.items())
    if format == "nexus":
        text = dendropy.DnaCharacterMatrix.from_dict(sequences).as_string("nexus")
    else:
        text = AlignIO.read(io.StringIO(fasta), "fasta").__format__(format)
    alignment = read_text(text)
    assert dict(zip(alignment.taxa, alignment.sequences, strict=True)) == sequences


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding, tmp_path):
    (file := tmp_path / "data.fasta").write_bytes(CLEAN.replace("dog", "Müller’s é").encode(encoding))
    assert read(file).taxa == ("Müller’s é", *TAXA[1:])


def test_workbook_is_read_from_its_first_sheet_of_data():
    rows = [
        ["Distances"],
        [],
        [None, None, *TAXA],
        *([None, t, *r] for t, r in zip(TAXA, DISTANCES, strict=True)),
    ]
    matrix = read_text(workbook(About=[["Week 3"]], Data=rows))
    assert (matrix.taxa, matrix.values.tolist()) == (TAXA, DISTANCES)
    assert matrix.reading.notes == (
        "Left out above the table: “Distances”.",
        "Left out other sheets: “About”.",
    )


def test_our_csv_download_reads_back():
    taxa = ("=1+1", "-minus", "@at", '<b>&"')
    data = spreadsheet_csv([["", *taxa], *([t, *r] for t, r in zip(taxa, DISTANCES, strict=True))])
    matrix = read_text(data)
    assert (matrix.taxa, matrix.values.tolist()) == (taxa, DISTANCES)


def test_grid_takes_either_half_and_ignores_unused_rows():
    grid = ["3", "7", "5", ""], [["", "1/2", "", ""], ["", "", "4", ""], ["2", "4", "", ""], [""] * 4]
    matrix = read_grid(*grid)
    assert matrix.taxa == ("3", "7", "5")
    assert matrix.values.tolist() == [[0, 0.5, 2], [0.5, 0, 4], [2, 4, 0]]
    assert matrix.fractions == {(0, 1): "1/2"}
    assert matrix.reading.assumed
    assert not read_grid(*grid, "distance").reading.assumed


@pytest.mark.parametrize(
    ("text", "taxa"),
    [
        ("3\n101\n102 4\n103 6 8", ("101", "102", "103")),
        ("  1 2\n2 4\n3 6 8", ("1", "2", "3")),
        ("     [,1] [,2] [,3]\n[1,] 0 4 6\n[2,] 4 0 8\n[3,] 6 8 0", ("[1,]", "[2,]", "[3,]")),
        ("1 2 4\n1 3 6\n2 3 8", ("1", "2", "3")),
        ("AB=4 AC=6 BC=8", ("A", "B", "C")),
        ("4\n6 8", ("A", "B", "C")),
        ("[[0, 4, 6],\n [4, 0, 8],\n [6, 8, 0]]", ("A", "B", "C")),
        ("3\n0 4 6\n4 0 8\n6 8 0", ("A", "B", "C")),
        ("  x y z\nx 0 4 6\ny 4 0 8\nz 6 8 0", ("x", "y", "z")),
        ("A: 0 4 6\nB: 4 0 8\nC: 6 8 0", ("A", "B", "C")),
        ("3\nStrain 12\nStrain 7   4\nLongername 6 8", ("Strain 12", "Strain 7", "Longername")),
        (",A,B,C\nA,nan,4,6\nB,4.0000000000000004,-,8\nC,6,8,", ("A", "B", "C")),
    ],
)
def test_names(text, taxa):
    matrix = read_text(text)
    assert (matrix.taxa, matrix.values.tolist()) == (taxa, [[0, 4, 6], [4, 0, 8], [6, 8, 0]])


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("A\nB 80\nC 70 60", None, ("distance", None, True)),
        ("A\nB 80\nC 70 60", "distance", ("distance", None, False)),
        ("A\nB 80\nC 70 60", "similarity", ("similarity", None, False)),
        ("Percent identity\nA\nB 80\nC 70 60", None, ("similarity", None, False)),
        ("Dissimilarity\nA\nB 80\nC 70 60", None, ("distance", None, False)),
        ("Similarity and distance\nA\nB 80\nC 70 60", None, ("distance", None, True)),
        ("Similarity\nA 0\nB 80 0\nC 70 60 0", None, ("distance", None, False)),
        ("similarity,A,B\nB,0.8%\nC,0.7%,0.6%", None, ("similarity", 100, False)),
        ("A 10\nB 8 10\nC 7 6 10", None, ("similarity", 10, False)),
        ("3\nA\nB 80\nC 70 60", None, ("distance", None, False)),
        (
            "#\n# Percent Identity Matrix\n#\n1: a 100 80 70\n2: b 80 100 60\n3: c 70 60 100",
            None,
            ("similarity", 100, False),
        ),
    ],
)
def test_what_the_numbers_are(text, kind, expected):
    matrix = read_text(text, kind)
    assert (matrix.kind, matrix.scale, matrix.reading.assumed) == expected


@pytest.mark.parametrize(
    ("form", "format", "layout", "noted"),
    [
        ("export details", "tab-separated table", "square", "“Sites 896”"),
        ("columns in another order", "comma-separated table", "square", "order of the rows"),
        ("abbreviated columns", "comma-separated table", "lower triangle", "column “D” is row “dog”"),
        ("column of remarks", "comma-separated table", "lower triangle", "“remark”"),
        ("zeros in the unused half", "comma-separated table", "lower triangle", "only zeros"),
        ("MEGA export with errors", "comma-separated table", "lower triangle", "standard errors above"),
        ("pairs of a lower triangle", "pair list", "one pair a line", "“Std. Err”"),
        ("PHYLIP upper", "PHYLIP", "upper triangle", ""),
    ],
)
def test_reading_says_what_was_done(form, format, layout, noted):
    reading = read_text(samples.MATRICES[form]).reading
    assert (reading.format, reading.layout) == (format, layout)
    assert noted in " ".join(reading.notes) if noted else not reading.notes


@pytest.mark.parametrize(("text", "size"), [("A,B,1", 2), ("A\nB 1", 2), ("A\nB 1\nC 1 1\nD 1 1 1", 4)])
def test_equal_distances_are_not_taken_for_a_diagonal(text, size):
    assert read_text(text).distances().tolist() == (1 - np.eye(size)).tolist()


def test_square_table_of_characters_is_not_a_matrix():
    staircase = "taxon,jaws,lungs,fur\nlamprey,0,0,0\nshark,1,0,0\nfrog,1,1,0"
    assert read_text(staircase).names == ("jaws", "lungs", "fur")


def test_nexus_gives_its_labels_and_the_block_asked_for():
    table = read_text(samples.CHARACTERS["NEXUS"])
    assert table.names == ("jaws", "lungs", "3", "warm blood")
    assert table.states[2] == ("yes", "1", "1", "warm")
    both = samples.ALIGNMENTS["NEXUS"] + samples.MATRICES["NEXUS lower"].removeprefix("#NEXUS")
    assert read_text(both).reading.notes == ("Left out other blocks: “DATA”.",)
    assert read_text(both, "alignment").length == 12


def test_sites_and_characters_stand_in_for_each_other():
    assert read_text(",1,2,3\na,A,C,G\nb,A,-,T", "alignment").sequences == ("ACG", "A-T")
    assert read_text(">a\nACG\n>b\nA-T", "characters").states == (("A", "C", "G"), ("A", "-", "T"))
