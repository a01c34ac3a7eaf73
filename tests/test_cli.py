import json

import pytest
from click.testing import CliRunner

from cladewalk.cli import main
from cladewalk.examples import FOLDER, examples
from tests.web.pages import FOUR_TAXA


def run(*arguments, given=None):
    return CliRunner().invoke(main, [*map(str, arguments)], input=given, catch_exceptions=False)


def test_newick_from_standard_input():
    result = run("steps", "-", "--format", "newick", "--method", "wpgma", given=FOUR_TAXA)
    assert result.stdout == "(((A:1,B:1):1,C:2):4.5,D:6.5);\n"


@pytest.mark.parametrize("example", examples().values(), ids=examples())
@pytest.mark.parametrize("method", ["upgma", "nj"])
def test_the_text_has_every_round_and_ends_in_the_tree(example, method):
    arguments = ("steps", FOLDER / example.data, "--method", method)
    text, trace = run(*arguments).stdout, json.loads(run(*arguments, "--format", "json").stdout)
    assert text.count("· Branch lengths ==") == len(trace["rounds"])
    assert text.strip().endswith(trace["newick"])


def test_an_assumed_kind_is_said_and_can_be_overruled():
    table = ",B,C\nA,90,20\nB,,30"
    assumed = run("steps", "-", "--format", "newick", given=table)
    assert assumed.stdout == "((A:10,C:10):20,B:30);\n"
    assert "taken as distances" in assumed.stderr
    told = run("steps", "-", "--format", "newick", "--kind", "similarity", given=table)
    assert (told.stdout, told.stderr) == ("((A:0.05,B:0.05):0.325,C:0.375);\n", "")


def test_bad_input_is_a_message():
    result = run("steps", "-", given=FOUR_TAXA.replace("16", "NA"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert all(word in result.stderr for word in ("C", "D"))


def test_a_generated_problem_can_be_stepped_through():
    problem = run("generate", "--taxa", 6, "--shape", "clock", "--seed", 3).stdout
    trace = json.loads(run("steps", "-", "--format", "json", given=problem).stdout)
    assert (len(trace["taxa"]), trace["fit"]["sum_of_squares"]) == (6, 0)
