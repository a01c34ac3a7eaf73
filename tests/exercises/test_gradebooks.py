import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cladewalk.core.errors import InputError
from cladewalk.exercises.gradebooks.class_list import class_in_file, class_in_text
from cladewalk.exercises.gradebooks.gradebook import Gradebook
from cladewalk.exercises.gradebooks.sheet import Sheet
from cladewalk.exercises.students import Student
from tests.homeworks import CANVAS

# Each has Ana's mark as ‹›, and then her ID, her section, and what the column is out of.
FORMS = {
    "Canvas": (
        "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Trees (72),Final Score\n"
        ",,,,,Manual Posting,\n"
        "    Points Possible,,,,,20.00,(read only)\n"
        '"Díaz, Ana",503,00410003,ana,Lab 2,‹›,0.00\n"Zoe, Z",501,00410001,zoe,Lab 10,1.50,7.50\n',
        *("utf-8", "00410003", "Lab 2", 20),
    ),
    "Moodle": (
        '"First name","Last name","ID number",Institution,Department,"Email address",'
        '"Assignment: Trees (Real)","Course total (Real)","Last downloaded from this course"\n'
        "Ana,Díaz,00410003,,,ana@school.example,‹›,-,1799100000\n"
        "Z,Zoe,00410001,,,z@school.example,-,-,1799100000\n",
        *("utf-8", "00410003", "", None),
    ),
    "Moodle in German, without ID numbers": (
        'Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse,"Aufgabe: Trees (Punkte)"\n'
        "Ana,Díaz,,,,ana@school.example,‹›\nZ,Zoe,,,,z@school.example,-",
        *("cp1252", "ana@school.example", "", None),
    ),
    "Blackboard": (
        '\ufeff"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Availability"\t'
        '"Trees [Total Pts: 15 Score] |534283"\r\n"Díaz"\t"Ana"\t"ana"\t"00410003"\t""\t"Yes"\t"‹›"\r\n'
        '"Zoe"\t"Z"\t"zoe"\t"00410001"\t"2027-01-04 10:00:00"\t"Yes"\t"Needs Grading"\r\n',
        *("utf-16-le", "00410003", "", 15),
    ),
    "Brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,Section Membership,"
        "Trees Points Grade <Numeric MaxPoints:12.5 Weight:10>,End-of-Line Indicator\r\n"
        "#00410003,#ana,Díaz,Ana,Lab 2,‹›,#\r\n#00410001,#zoe,Zoe,Z,Lab 10,,#\r\n",
        *("utf-8", "00410003", "Lab 2", 12.5),
    ),
}


@pytest.mark.parametrize(("text", "encoding", "id_", "section", "out_of"), FORMS.values(), ids=FORMS)
def test_a_gradebook_gives_its_students_and_comes_back_with_one_cell_changed(
    text, encoding, id_, section, out_of
):
    data = text.replace("‹›", "").encode(encoding)
    ana, zoe = class_in_file(data)
    assert (ana, zoe.name) == (Student("Díaz, Ana", id_, section), "Zoe, Z")

    book = Gradebook(data)
    [column] = book.columns
    assert ("Trees" in column.heading, column.out_of) == (True, out_of)
    book.fill(column.place, {book.rows_of([ana])[ana.id]: 9.125})
    assert bytes(book.sheet) == text.replace("‹›", "9.13").encode(encoding)


@pytest.mark.parametrize(
    ("form", "heading", "before"),
    [
        ("Canvas", 'Week "6", trees', "Final Score"),
        ("Moodle", 'Week "6", trees', "Course total (Real)"),
        ("Brightspace", 'Week "6", trees Points Grade <Numeric MaxPoints:10>', "End-of-Line Indicator"),
    ],
)
def test_a_new_column_stands_where_its_system_wants_it(form, heading, before):
    text = FORMS[form][0].replace("‹›", "").removeprefix("\ufeff")
    book = Gradebook(text.encode())
    place = book.add_column('=Week "6", trees', 10)
    rows = list(csv.reader(io.StringIO(bytes(book.sheet).decode())))
    assert rows[0][place : place + 2] == [heading, before]
    assert [row[:place] + row[place + 1 :] for row in rows] == list(csv.reader(io.StringIO(text)))
    assert (rows[2][place] == "10") == (form == "Canvas")


def test_a_file_with_decimal_commas_gets_them():
    book = Gradebook(b"Student;ID;Quiz;Trees\nAna;1;4,50;\n")
    book.fill(3, {1: 7.25})
    assert bytes(book.sheet).endswith(b"Ana;1;4,50;7,25\n")


@given(st.text('ab ,;\t"\r\né', max_size=40))
def test_any_text_comes_back_byte_for_byte(text):
    assert bytes(Sheet.read(text.encode())) == text.encode()


def test_a_typed_name_or_id_finds_its_row_unless_that_is_in_doubt():
    def rows(*names):
        return Gradebook(CANVAS).rows_of(Student(name, id=n, is_listed=False) for n, name in enumerate(names))

    assert rows("Ana Diaz", "00410001", "Nobody", "Test Student") == {0: 4, 1: 2}
    assert rows("Ana Diaz", "díaz, ana", "E Emile") == {2: 3}
    listed = Student("Díaz, Ana", "00410003", id=7)
    assert Gradebook(CANVAS).rows_of([listed, Student("Ana Diaz", is_listed=False)]) == {7: 4}
    assert Gradebook(CANVAS).rows_of([replace(listed, external_id="00419999")]) == {}


def test_pasted_cells_may_have_headings():
    assert (
        class_in_text("Name\tID\tSection\nAna\t007\tB")
        == class_in_text("Ana\t007\tB")
        == [Student("Ana", "007", "B")]
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04\0\0", "not CSV or tab-separated"),
        (b"a,b\n1,2\n", "no heading for a name or an ID"),
        (b"Student,ID\n", "no students"),
        ("\n \n", "no names yet"),
        ("Ana\nZoe\nana", "2 students have the name “ana”"),
        ("Ana\t7\nZoe\t7", "2 students have the ID “7”"),
        ("x" * 201, "over 200 characters"),
        ("".join(f"S{n}\n" for n in range(5001)), "up to 5,000 students"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_list_that_cannot_be_used_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        class_in_file(content) if isinstance(content, bytes) else class_in_text(content)
