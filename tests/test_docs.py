"""The manual's examples run, and it keeps up with the code."""

import doctest
import re
import shlex
import shutil
from dataclasses import fields
from pathlib import Path

import pytest
from click.testing import CliRunner

from cladewalk import examples
from cladewalk.cli import main, steps
from cladewalk.core.clustering.methods import METHODS
from cladewalk.core.distances.models import MODELS
from cladewalk.exercises.drawing import checked_order
from cladewalk.exercises.file import read_exercise
from cladewalk.formats.reader import read_text
from cladewalk.paths import ROOT
from cladewalk.practice.tasks import Tasks
from cladewalk.procedures.registry import ANALYSES
from cladewalk.steps import mistakes
from cladewalk.steps.options import Options
from cladewalk.steps.walkthrough import Walkthrough

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def blocks(language):
    found = (re.findall(r"^```(\w*)\n(.*?)^```", text, re.S | re.M) for text in PAGES.values())
    return sorted(body for page in found for named, body in page if named == language)


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def first_line(text):
    return text.partition("\n")[0]


@pytest.fixture(autouse=True)
def _at_the_top(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("block", blocks("pycon"), ids=first_line)
def test_python_examples(block):
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "", None, 0))
    assert (failed, bool(tried)) == (0, True)


@pytest.mark.parametrize(
    "example",
    [part for block in blocks("console") for part in re.split(r"^\$ ", block, flags=re.M)[1:]],
    ids=first_line,
)
def test_shell_examples(client, example):
    command, _, expected = example.partition("\n")
    match shlex.split(command):
        case ["cladewalk", *arguments]:
            output = CliRunner().invoke(main, arguments).stdout
        case ["curl", "--data-binary", file, url]:
            output = client.post(url, data=Path(file.removeprefix("@")).read_bytes()).text
    loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(expected, output, loosely), output


@pytest.mark.parametrize("block", blocks("data"), ids=first_line)
def test_sample_tables_are_read_whole(block):
    dataset = read_text(block)
    assert not dataset.reading.notes
    assert dataset.taxa[-1] == block.splitlines()[-1].partition("  ")[0]


def test_every_option_method_and_model_is_documented():
    options = [option.name for option in fields(Options)]
    assert [
        name for name in (*options, *METHODS, *MODELS) if f"`{name}`" not in PAGES[ROOT / "docs/api.md"]
    ] == []
    assert set(options) <= {flag.name for flag in steps.params}


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", text):
            target = path.parent / (file or path.name)
            assert target.exists(), f"{path.name}: {file}"
            assert not anchor or anchor in anchors(PAGES[target]), f"{path.name}: {file}#{anchor}"
        assert path.name == "README.md" or f"(docs/{path.name})" in PAGES[ROOT / "README.md"]


def test_the_sample_exercise_can_be_set():
    [text] = (block for block in blocks("toml") if "[[parts]]" in block)
    assert checked_order(read_exercise(text)) == [[], []]


def test_the_sample_description_makes_an_example(tmp_path, monkeypatch):
    [description] = (block for block in blocks("toml") if "teaches" in block)
    (tmp_path / "mine.toml").write_text(description, encoding="utf-8")
    shutil.copy(examples.FOLDER / "bacteria-5s.tsv", tmp_path)
    monkeypatch.setattr(examples, "FOLDER", tmp_path)
    assert len(examples.examples.__wrapped__()["mine"].dataset.taxa) == 5


@pytest.fixture
def row_means(monkeypatch):
    [source] = blocks("python")
    monkeypatch.setattr(mistakes, "MISTAKES", {})
    exec(source, defined := {})
    return defined["RowMeans"]


def test_the_sample_procedure_marks_answers_and_names_its_mistake(row_means):
    walk = Walkthrough(row_means.on(examples.examples()["bacteria-5s"].dataset, Options()))
    assert walk.step("average").headline == "A. modicum is farthest"
    first, *others = Tasks(walk, "unaided").at("average").questions
    assert len(others) == 4
    assert first.judge("(17 + 21 + 31 + 23) / 4", {}).result == "right"
    assert first.judge("92", {}).matches


def test_the_sample_procedure_gets_pages_practice_and_worksheets(client, monkeypatch, row_means):
    monkeypatch.setitem(ANALYSES, "row-means", row_means)

    def page(name):
        return f"/examples/broken-clock/{name}?analysis=row-means"

    mean = examples.examples()["broken-clock"].dataset.distances()[0, 1:].mean()
    assert f"{mean:.4f}" in client.get(page("average")).text
    assert "divide by the number of other taxa" in client.get(page("worksheet")).text
    practice = client.post(page("practice"), follow_redirects=True).text
    assert "Worked for you" in practice
    assert re.findall(r'name="mean\.(\d)"', practice) == ["1", "2", "3"]
