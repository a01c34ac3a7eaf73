"""Tables as programs print them and as students fill them in give what the clean table gives."""

import pytest

from cladewalk import InputError
from cladewalk.formats.reader import read_text

TAXA = ("dog", "bear", "cat")
DISTANCES = [[0, 32, 48], [32, 0, 26], [48, 26, 0]]
HAT2 = "    1\n    3\n 120.000\n   1. =dog\n   2. =bear\n   3. =cat\n32.00048.000\n26.000\n"


@pytest.mark.parametrize(
    ("text", "taxa"),
    [
        ("> d\n     dog bear\nbear  32\ncat   48   26\n> ", TAXA),
        ("to  dog bear cat\nfrom\ndog   0  32  48\nbear 32   0  26\ncat  48  26   0", TAXA),
        ("\t1\t2\t3\n1. dog\n2. bear\t32\n3. cat\t48\t26", TAXA),
        ("1 2 3\n1. dog\n2. bear 32\n3. cat 48 26", TAXA),
        ("1 2 3\n1 dog –\n2 bear 32 –\n3 cat 48 26 –", TAXA),
        (HAT2, TAXA),
        ("Sp 1,Sp 2,32\nSp 1,Sp 3,48\nSp 2,Sp 3,26", ("Sp 1", "Sp 2", "Sp 3")),
        ("1,2,3\n0,32,48\n,0,26\n,,0", ("1", "2", "3")),
        ("7,8,9\n0,32,48\n32,0,26\n48,26,0", ("7", "8", "9")),
        ("1: 70 0 32 48\n2: 90 32 0 26\n3: 80 48 26 0", ("70", "90", "80")),
        ("3\nSp 1\nSp 2   \t32\nSp 3   \t48\t26", ("Sp 1", "Sp 2", "Sp 3")),
        ("sea lion-dog: 32\nsea lion - cat = 48\ndog-cat: 26", ("sea lion", "dog", "cat")),
        ("dog vs bear = 32\ndog vs. cat = 48\nbear vs cat = 26", TAXA),
        (",name,dog,bear\n0,dog,0,32\n1,bear,32,0", TAXA[:2]),
        ("Species 1,Species 2,Dist\ndog,bear,32", TAXA[:2]),
        ("#\n#  Distance  Matrix\n#\n 1: dog  0 32\n 2: bear 32 0", TAXA[:2]),
        ("             Homo sapiens\nPan paniscus           32", ("Homo sapiens", "Pan paniscus")),
    ],
)
def test_matrices(text, taxa):
    matrix = read_text(text)
    assert matrix.taxa == taxa
    assert matrix.values.tolist() == [row[: len(taxa)] for row in DISTANCES[: len(taxa)]]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("taxon,jaws,lungs,fur\neel,-,-,-\nfrog,+,+,–\ncat,+,+,+", "“-” as “absent”"),
        ("taxon,jaws,lungs,fur\neel,,,\nfrog,x,X,-\ncat,x,x,x", "a blank or dash was read as “absent”"),
        ("Lab 2,,,\n,jaws,lungs,fur\neel,,,\nfrog,✓,✓\ncat,✓,✓,✓\nSource: notes,,,", "Source: notes"),
        ("taxon,jaws,lungs,fur\neel,,,\nfrog,1,1,\ncat,1,1,1", "a blank or dash was read as “absent”"),
        ("taxon,jaws,lungs,fur\neel,0.0,0.0,0\nfrog,1.0,1.0,0.0\ncat,1.0,1,1.0", "“1.0” as “1”"),
        ("taxon,jaws,lungs,fur\neel,0,0,0\nfrog,1,1,0\ncat,1,1,1\nTotal,2,2,1", "“Total 2 2 1”"),
        (",jaws,lungs,fur\neel,0,0,0\nfrog,1,1,0\ncat,1,1,1", "Each row was read as a taxon"),
        ("taxon,jaws,lungs,legs\neel,no,no,0\nfrog,yes,yes,0\ncat,yes,yes,4\nTotal,,,4", "“Total 4”"),
        ("taxon,jaws,lungs,fur\neel,no,no,N\nfrog,yes,Y,no\ncat,yes,yes,yes", "“Y” as “yes”"),
        (
            "Lab 7\nOctober 12, 2026\n\tjaws\tlungs\tfur\neel\t0\t0\t0\n\nfrog\t1\t1\t0\ncat\t1\t1\t1",
            "October",
        ),
        ("Character,1,2,3\neel,0,0,0\nfrog,1,1,0\ncat,1,1,1", ""),
    ],
)
def test_characters(text, note):
    table = read_text(text)
    assert table.taxa == ("eel", "frog", "cat")
    assert table.matches.tolist() == [[3, 1, 0], [1, 3, 2], [0, 2, 3]]
    assert note in " ".join(table.reading.notes)


@pytest.mark.parametrize(
    "text",
    [
        "wren (9, 10)\nrobin (14, 19)\ncrow (47, 510)",
        "Species,length,mass\nwren,9 cm,10 g\nrobin,14 cm,19 g\ncrow,47cm,510 g",
        "bird,length,mass\nwren,9,10\nrobin,14,19\ncrow,47,510\nMean,23.3,179.7\nSD,20.6,286.1",
    ],
)
def test_measurements(text):
    table = read_text(text)
    assert (table.kind, table.taxa) == ("measurements", ("wren", "robin", "crow"))
    assert table.values.tolist() == [[9, 10], [14, 19], [47, 510]]


def test_blanks_and_dashes_among_several_states_stay_unknown():
    table = read_text("taxon,jaws,lungs,fur\neel,no,,-\nfrog,yes,yes,no\ncat,yes,yes,yes")
    assert table.compared[0].tolist() == [1, 1, 1]


def test_numbered_taxa_keep_a_character_whose_states_all_differ():
    table = read_text("Taxon,color,size\n1,red,big\n2,green,big\n3,blue,small")
    assert (table.taxa, table.names) == (("1", "2", "3"), ("color", "size"))


@pytest.mark.parametrize(
    "text",
    [
        "a   ACGT 4\nb   ACGA 4\n    *** \n\na   ACGT 8\nb   ACTT 8\n    ** *\n",
        "a\nACGTACGT\nb\nACGAACTT",
        "a 5'-ACGTACGT-3'\nb 5′ ACGAACTT 3′",
    ],
)
def test_sequences(text):
    alignment = read_text(text)
    assert (tuple(alignment.taxa), tuple(alignment.sequences)) == (("a", "b"), ("ACGTACGT", "ACGAACTT"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("taxon,jaws,lungs\n,no,no\n,yes,no\n,yes,yes", "should name the taxa is empty"),
        ("taxon,jaws,lungs\n,0,0\n,1,0\n,1,1", "should name the taxa is empty"),
        ("jaws,lungs,fur\nno,no,no\nyes,no,no\nyes,yes,yes", "Does the first column name the taxa"),
        (
            "jaws,lungs,blood,legs\nno,no,cold,0\nyes,yes,cold,4\nyes,yes,warm,4\nyes,yes,warm,2",
            "Does the first column name the taxa",
        ),
        ("1,2,3\n,32,48\n,,26", "first row could hold either names or distances"),
        ("A,0\nB,25%,0\nC,0.3,40%,0", "holds “0.3”. Other cells are in percent"),
        ("A\t0\nB\t1.234\t0\nC\t2.500\t987\t0", "The point could mark decimals or thousands"),
        (HAT2.removesuffix("26.000\n"), "3 taxa need 3 distances, but there are 2"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "taxa",
    [("犬", "熊", "洗熊"), ("ёж", "як", "уж"), ("🐕", "🐻", "🐈"), ("é", "ñ", "ß"), ("уж", "ñ", "Éléphant")],
)
def test_short_names_in_unicode_are_never_taken_for_another_encoding(taxa, encoding):
    text = "{}\t0\t32\t48\n{}\t32\t0\t26\n{}\t48\t26\t0\n".format(*taxa)
    matrix = read_text(text.encode(encoding))
    assert (matrix.taxa, matrix.reading.notes) == (taxa, ())


@pytest.mark.parametrize(("name", "encoding"), [("Bär", "cp1252"), ("łoś", "cp1250"), ("енот", "cp1251")])
def test_a_file_that_is_not_unicode_says_how_it_was_read(name, encoding):
    matrix = read_text(f"cat;0\n{name};0,5;0".encode(encoding))
    assert matrix.values[0, 1] == 0.5
    assert "read as Western European" in matrix.reading.notes[-1]


def test_similarities_can_be_read_as_distances_as_the_first_step_offers():
    text = "A 100\nB 80 100\nC 60 50 100"
    asked, changed = read_text(text, "distance"), read_text(text).read_as("distance")
    assert (asked.kind, asked.scale) == (changed.kind, changed.scale) == ("distance", 100)
    assert asked.distances().tolist() == [[0, 80, 60], [80, 0, 50], [60, 50, 0]]


def test_a_column_of_remarks_is_not_a_character():
    table = read_text(
        "taxon,jaws,lungs,Notes\nlamprey,no,no,check this\nfrog,yes,yes,\nperch,yes,no,seen twice"
    )
    assert table.names == ("jaws", "lungs")
    assert table.distances()[0].tolist() == [0, 1, 0.5]
    assert table.reading.notes == ("Left out columns: “Notes”.",)
