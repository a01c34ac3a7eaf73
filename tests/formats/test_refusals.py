import io
import random
import re
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from cladewalk.core.data.reading import KINDS
from cladewalk.core.errors import InputError, TooLargeError
from cladewalk.core.limits import MAX_BYTES
from cladewalk.formats.grid import read_grid
from cladewalk.formats.reader import read_text
from tests.formats import samples

NEXUS = "#NEXUS begin data; dimensions ntax={} nchar={}; matrix\na ACGT\nb ACGA\nc ACTT\n;end;"


def test_an_uneven_diagonal_names_a_cell_that_is_wrong():
    with pytest.raises(InputError, match="Row fox, column fox holds “6”"):
        read_text(",dog,cat,fox\ndog,0,2,4\nfox,2,0,6\ncat,4,6,0")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "There is no data"),
        ("Dear Dr. Smith,\nhere is my homework.", "No table or alignment was found"),
        (",A,B\nA,0,0.3\nB,0.7,0", "Row A, column B holds 0.3, but row B, column A holds 0.7"),
        ("A 0 3 4\nB 3 0 5\nC 4 6 0", "Row B, column C holds 5, but row C, column B holds 6"),
        *(
            (f",A,B,C\nA,0,1,2\nB,1,0,{gap}\nC,2,{gap},0", "no value for B and C")
            for gap in ["nan", "NA", "?", "n/c", ""]
        ),
        (",A,B,C\nA,0\nB,1,0\nC,2,3O,0", "Row C, column B holds “3O”. It is not a number"),
        ("  A B C\nA 0\nB 1 0\nC 2 three 0", "Row C, column B holds “three”"),
        (",A,B,C\nA,0\nB,1,0\nC,2,0", "Row C has 2 values, but needs 3"),
        ("A 0 1 2\nB 1 0\nC 2 3 0", "Row B has 2 values, but needs 3"),
        ("B 2\nC 4 4", "The first taxon’s name seems to be missing. Put it on a line of its own, above B"),
        (
            "A 2 4 6\nB 5 6\nC 7",
            "The last taxon’s name seems to be missing. Put it on a line of its own, below C",
        ),
        ("A 100\nB 80 99\nC 60 50 100", "Row B, column B holds “99”, but the diagonal"),
        (",A,B\nA,0,1,7\nB,1,0", "Row A has 3 values, but needs 2"),
        (",A,B,C\nA,0,1,2\nB,1,5,3\nC,2,3,0", "Row B, column B holds “5”, but the diagonal must be 0"),
        ("Species,A,B,C\nA,0\nB,3,0\nC,4,5,1", "Row C, column C holds “1”"),
        ("B 3\nC 4 5\nD 6 7 8", "The first taxon’s name seems to be missing"),
        (",A,B\nA,0,-1\nB,-1,0", "must be 0 or more"),
        (",A,B\nA,0,inf\nB,inf,0", "Row A, column B holds inf"),
        (",A,B,C\nA,0,1,2\nB,1,0,3", "column “C” has no row"),
        (",A,B\nA,0,1\nB,1,0\nTotal,1,1", "Is the row “Total 1 1” data?"),
        (",A,B,A\nA,0,1,2\nB,1,0,3\nA,2,3,0", "2 taxa are named “A”"),
        ("a,1.5,2.5,3.1\nb,1.2,2.2,3.3", "kind=measurements"),
        ("A\t0\nB\t1,234\t0", "decimals or thousands"),
        ("A;0\nB;1.234;0\nC;0,5;7;0", "Row B, column A holds “1.234”. Other cells have a decimal comma"),
        (",37,74\n37,,63\n74,63,", "either names or distances"),
        ("101\n102 4\n103 6 8", "either names or distances"),
        ("101 4 6\n102 8\n103", "either names or distances"),
        ("1\n2 32", "either names or distances"),
        ("2\n3 32", "either names or distances"),
        ("101,32\n102", "either names or distances"),
        ("A 1e300\nB 5 1e300", "similarity to itself is 1e+300"),
        ("A 1e-25\nB 0 1e-25", "similarity to itself is 1e-25"),
        ("A,B,1\nA,C,2\nB,C,3\nA,B,4", "A and B are listed with both 1 and 4"),
        ("A,B,1\nA,C,2\nA,D,2\nB,C,3\nB,D,4", "no value for C and D"),
        (
            "taxon,fur,legs,tail\ncat,yes,four,yes\nman,no,two\neel,no,none,yes",
            "Row man has 2 values, but there are 3",
        ),
        ("4\nA\nB 1\nC 2 3", "says 4 taxa, but 3 rows follow"),
        ("2\nA\nB 1\nC 2 3", "says 2 taxa, but more rows follow"),
        ("3\nA 0 1 2\nB 1 0\nC 2 3 0", "Row B has 2 values"),
        (">a\nACGTACGTAC\n>b\nACGTACGT", "a has 10 letters, but b has 8. Align the sequences first"),
        ("3 4\na ACGT\nb ACG\nc ACGT", "3 sequences of 4 letters, but b has 3"),
        ("CLUSTAL W\n\na ACGT\nb ACGT\n\nb ACGT\na ACGT\n", "Clustal alignment is damaged"),
        ("CLUSTAL W\n   a ACGT\n   b ACGT\n", "Clustal alignment has no sequences"),
        ("#mega\n#a\n#b\n#c\n1 2", "3 taxa need 3 distances"),
        ("#mega\n!Format NTaxa=3;\n#a ACGT\n#b ACGT", "says “3” taxa, but the file has 2"),
        ("#mega\n#a ACGT\n#b ACGT\n#a ACGA", "Two sequences are named “a”"),
        (NEXUS.format(4, 4), "The matrix has 3 rows, but DIMENSIONS says 4"),
        (NEXUS.format(2, 4), "goes on with “c”"),
        (NEXUS.format(3, 3), "Row a has 4 states, but DIMENSIONS says 3"),
        ("#NEXUS\nbegin trees; end;", "no DISTANCES, CHARACTERS or DATA block"),
        ("#NEXUS\n\n[open\nbegin data;", "line 3 is never closed"),
    ],
)
def test_message_names_the_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_text(text)


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        (">a\nAC\n>b\nAG", "distance", "holds sequences, not distances"),
        ("2\nA\nB 1", "alignment", "holds a matrix, not sequences"),
        ("A 100\nB 80 90", "distance", "the diagonal must be 0 for distances"),
        ("A 1\nB 80 1", "distance", "the diagonal must be 0 for distances"),
        ("A\nB 1", "trees", "no kind of data called “trees”"),
    ],
)
def test_data_of_another_kind_than_stated(text, kind, message):
    with pytest.raises(InputError, match=message):
        read_text(text, kind)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor"),
        (b"PK\x03\x04 cut short", "damaged"),
        (samples.workbook(Data=[["", "A", "B"], ["A", 0, date(2027, 2, 6)], ["B", None, 0]]), "a date"),
    ],
    ids=["picture", "zip", "fraction taken for a date"],
)
def test_files_that_hold_no_table(data, message):
    with pytest.raises(InputError, match=message):
        read_text(data)


def test_grid_names_its_empty_cell():
    with pytest.raises(InputError, match="no value for B and C"):
        read_grid("ABC", [["", "1", "2"], ["1", "", ""], ["", "", ""]])


def packed_zeros():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(MAX_BYTES + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: bytes(MAX_BYTES + 1),
        packed_zeros,
        lambda: b"".join(b">t%d\nACGT\n" % i for i in range(501)),
        lambda: b">a\n%s\n>b\n%s" % (b"A" * 100_001, b"C" * 100_001),
        lambda: b"".join(b"t%d%s\n" % (i, b",2" * i) for i in range(501)),
        lambda: b"".join(b"t%d,t%d,1\n" % (i, i + 1) for i in range(501)),
        lambda: b"".join(b"t%d,yes,no\n" % i for i in range(5000)),
        lambda: b"a%s\nb%s" % (b",1" * 200_000, b",0" * 200_000),
        lambda: b"501 4\na ACGT",
        lambda: NEXUS.format(3, 999_999_999).encode(),
    ],
)
def test_limits(make):
    with pytest.raises(TooLargeError):
        read_text(make())


def test_far_away_cell_of_a_workbook_is_only_a_note():
    book = Workbook()
    for row in ["", "A", "B"], ["A", 0, 3], ["B", 3, 0]:
        book.active.append(row)
    book.active["XFD1048576"] = "stray"
    book.save(file := io.BytesIO())
    assert read_text(file.getvalue()).reading.notes == ("Left out below the table: “stray”.",)


SEEDS = {
    **{f"matrix: {name}": text.encode() for name, text in samples.MATRICES.items()},
    **{f"alignment: {name}": text.encode() for name, text in samples.ALIGNMENTS.items()},
    **{f"characters: {name}": text.encode() for name, text in samples.CHARACTERS.items()},
    "workbook": samples.workbook(Data=[line.split("\t") for line in samples.CLEAN.splitlines()]),
}
PIECES = [
    *(bytes([byte]) for byte in b"\n\t ,;|\"'[](){}#>!=-./\\%?01\x00\xff"),
    b"1e999",
    b"nan",
    "名²٣".encode(),
]


def mutated(data, rng):
    for _ in range(rng.randint(1, 4)):
        start, end = sorted(rng.randint(0, len(data)) for _ in range(2))
        lines = data.splitlines(keepends=True)
        data = rng.choice(
            [
                data[:end],
                data[start:],
                data[:start] + data[end:],
                data[:end] + data[start:],
                data[:start] + rng.choice(PIECES) + data[start + rng.randint(0, 2) :],
                data.replace(rng.choice(PIECES), rng.choice([b"", *PIECES])),
                b"".join(rng.sample(lines, rng.randint(0, len(lines)))),
            ]
        )
    return data


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_input_gives_a_dataset_or_a_clear_error(seed):
    rng = random.Random(seed)
    for _ in range(60):
        data = mutated(SEEDS[seed], rng)
        kind = rng.choice([None, None, None, *KINDS])
        try:
            outcome = len(read_text(data, kind).taxa) >= 2
        except InputError as error:
            outcome = str(error).endswith(".")
        assert outcome, data
