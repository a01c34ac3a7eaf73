"""What is read at once, what is asked about, and what the options settle."""

import io

import pytest
from Bio import AlignIO
from click.testing import CliRunner
from openpyxl import Workbook

from cladewalk import InputError, read
from cladewalk.cli import main
from cladewalk.core.limits import MAX_BYTES
from cladewalk.formats.plain_text import as_text
from cladewalk.formats.reader import interpret, read_text

SEQUENCES = {"fox": "ACGT--GTAC", "owl": "ACGTACGTTC", "elk": "ACGAACGTTC"}
FASTA = "".join(f">{name}\n{row}\n" for name, row in SEQUENCES.items())
TRIANGLE = "\tA\tB\tC\nA\t-\t5\t8\nB\t\t-\t2\nC\t\t\t-"
SIDEWAYS = ",Lamprey,Shark,Frog,Cat\nJaws,0,1,1,1\nLungs,0,0,1,1\nHair,0,0,0,1"


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("Stockholm", AlignIO.read(io.StringIO(FASTA), "fasta").__format__("stockholm")),
        ("A2M", ">fox\nACGT..GTAC\n>owl\nACGTacGTTC\n>elk\nACGAacGTTC"),
        ("PIR", "".join(f">DL;{name}\nan animal\n{row}*\n" for name, row in SEQUENCES.items())),
        (
            "MSF",
            "PileUp\n\n MSF: 10 Type: N Check: 0 ..\n\n Name: fox Len: 10\n Name: owl Len: 10\n"
            " Name: elk Len: 10\n\n//\n\n"
            "    1   6\nfox ACGT..\nowl ACGTAC\nelk ACGAAC\n\nfox GTAC\nowl GTTC\nelk GTTC",
        ),
    ],
)
def test_alignments_with_a_signature(format, text):
    alignment = read_text(text)
    assert alignment.reading.format == format
    assert dict(zip(alignment.taxa, alignment.sequences, strict=True)) == SEQUENCES


@pytest.mark.parametrize(
    "text",
    [
        "Distance Matrix\n---------------\n\nUncorrected\n\n\t    1\t    2\t    3\n"
        "\t  0.00\t  0.25\t  0.50\t\tfox 1\n\t\t  0.00\t  0.75\t\towl 2\n\t\t\t  0.00\t\telk 3\n",
        "Nucleic acid sequence Distance Matrix program, version 3.69\n\n  F84 Distance\n\n"
        "           fox       owl\nfox        0.000000  0.250000\nowl        0.250000  0.000000\n"
        "elk        0.500000  0.750000\n\n           elk\nfox        0.500000\nowl        0.750000\n"
        "elk        0.000000\n",
        "    fox  owl elk\nfox 0    0.25 0.5\nowl 0.3  0    0.75\nelk 0.50 0.8  0",
    ],
    ids=["distmat", "dnadist", "halves with different digits"],
)
def test_matrices(text):
    matrix = read_text(text)
    assert (matrix.taxa, matrix.values[0, 1], matrix.values[2, 1]) == (("fox", "owl", "elk"), 0.25, 0.75)


@pytest.mark.parametrize(
    "remark",
    [
        "Note: 100 is full identity",
        "Which pair has the highest similarity?",
        "Find the two with the greatest similarity.",
        "Lower numbers show greater similarity",
    ],
)
def test_notes_and_questions_never_decide_the_kind(remark):
    for text in f"{remark}\n{TRIANGLE}", f"{TRIANGLE}\n{remark}":
        assert (read_text(text).kind, interpret(text).doubts[0].suggested) == ("distance", None)


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("3\nw\nx 0.99\ny 0.7 0.9", "kind=similarity"),
        ("Distances\nw\nx 99\ny 70 90", "kind=distance"),
        ("A 3 2\nB 3 5\nC 5 3\nD 6 4", "kind=measurements"),
        (
            "taxon,jaws,legs,fur,how many\neel,no,no,no,0\ntuna,yes,no,no,1\ncat,yes,yes,yes,3",
            "skip-columns=5",
        ),
        ("Trait,eel,tuna,cat\njaws,0,1,1\nlegs,0,0,1\nfur,0,0,1\nderived,0,1,3", "skip-rows=5"),
        ("Trait eel tuna cat\njaws 0 1 1\nlegs 0 1\nfur 0 0 1", "Row legs has 2 values"),
        ("Species,length,mass\nwren,9 cm,10 g\nrobin,14 cm,19 g\nswan,1.5 m,9000 g", "holds “1.5 m”"),
        ("taxon,a,b\ncat,1,0\nhen,0,1\n\noak,1,1\nfir,0,0", "It is all one table: skip-rows=none"),
        ("animal,legs,eyes\nfly,6,2\nspider,8,8\nbee,6,5", "kind=characters"),
        ("taxon,a,b\ncat,1,0\nhen,0,1\neel,1,1\noak,no,yes\nfir,yes,no", "two tables"),
        ("a ACGTACGTAC\nb ACGTACGTTC\nc MKVLEEQWFP\nd MKILEDQWFP", "two tables"),
        (SIDEWAYS, "swap=yes"),
        ("bear,red,two\ncat,green,four\neel,green,four", "header=none"),
        ("A\nB 3\nC 1 3\nD 1 1 3", "skip-rows=none"),
        (f"{TRIANGLE}\nTotal\t13\t7\t10", "Leave it out: skip-rows=5"),
        (f"{TRIANGLE}\n\n{TRIANGLE}", "two tables"),
        (f"{TRIANGLE}\nfox ACGTACGTAC\nowl ACGTACGTTC", "two tables"),
        (f"{TRIANGLE}\ncat;fur;four\ndog;fur;two\nhen;down;two", "two tables"),
        (f"{TRIANGLE}\n{FASTA}", "two tables"),
        ("LOCUS       AB000001      120 bp    DNA", "GenBank"),
        ("It goes on for several lines, and says little.\nNobody would take it for data.", "No table"),
    ],
)
def test_programs_are_refused_and_told_the_way_on(client, text, option):
    response = client.post("/api/trace", data=text)
    assert response.status_code == 400
    assert option in response.json["error"]["message"]


def test_each_interface_takes_the_answer(client, tmp_path):
    (file := tmp_path / "traits.csv").write_text(SIDEWAYS)
    assert "--swap yes" in CliRunner().invoke(main, ["steps", str(file)]).output
    arguments = ["steps", str(file), "--swap", "yes", "--skip-columns", "2", "--format", "json"]
    assert '"taxa": ["Shark", "Frog", "Cat"]' in CliRunner().invoke(main, arguments).output
    assert client.post("/api/trace?swap=yes&skip-columns=2", data=SIDEWAYS).json["taxa"] == [
        "Shark",
        "Frog",
        "Cat",
    ]
    assert read(file, swap="yes", skip_columns=2).taxa == ("Shark", "Frog", "Cat")


def test_a_row_of_units_is_left_out_of_measurements():
    table = read_text("bird,length,mass\n,cm,g\nwren,9.5,10\ncrow,47.5,510\nrobin,14,19")
    assert (table.values[0].tolist(), table.reading.notes) == (
        [9.5, 10],
        ("Left out above the table: “cm g”.",),
    )


def saved(*rows, hidden=()):
    book = Workbook()
    book.active.sheet_state = "hidden"
    for row in hidden:
        book.active.append(row)
    book.active = sheet = book.create_sheet("Shown")
    for row in rows:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_hidden_sheet_is_not_read():
    assert read_text(saved(["A", 0], ["B", 3, 0], hidden=[["X", 0], ["Y", 9, 0]])).taxa == ("A", "B")


@pytest.mark.parametrize(("cell", "message"), [("=1+0", "C3.*formula"), ("#DIV/0!", "spreadsheet’s error")])
def test_a_workbook_cell_without_a_value_is_no_state(cell, message):
    with pytest.raises(InputError, match=message):
        read_text(saved(["taxon", "jaws", "fur"], ["eel", 0, 0], ["frog", 1, cell], ["cat", 1, 1]))


@pytest.mark.filterwarnings("error")
def test_repeated_nexus_labels_warn_of_nothing():
    labels = "charstatelabels 1 a / x x, 2 a"
    text = f"#NEXUS\nbegin data; dimensions ntax=2 nchar=2; {labels}; matrix p 01 q 11; end;"
    assert read_text(text).taxa == ("p", "q")


def test_a_python_list_on_one_line_may_be_long():
    assert len(read_text(str([[abs(i - j) for j in range(320)] for i in range(320)])).taxa) == 320


def test_a_large_table_comes_back_no_larger_than_the_limit():
    table = read_text("".join(f"t{i} {'01'[i % 2] * 30_000}{'0?1' * 10_000}\n" for i in range(90)))
    text = as_text(table)
    assert len(text) < 0.6 * MAX_BYTES
    assert read_text(text).states == table.states
