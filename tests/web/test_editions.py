"""What can be seen of the editions without a server, short of running them."""

import re

import pytest
from click.testing import CliRunner

from cladewalk.cli import main
from cladewalk.paths import ROOT
from cladewalk.web.editions import runtime


def test_eight_taxa_under_neighbor_joining_take_under_a_megabyte(tmp_path, monkeypatch):
    monkeypatch.setenv("CLADEWALK_DATABASE_URL", f"sqlite:///{tmp_path}/own.sqlite3")
    data = str(ROOT / "worked_examples/carnivores.tsv")
    result = CliRunner().invoke(main, ["steps", data, "--method", "nj", "--format", "html"])
    assert result.stdout.startswith("<!doctype html>")
    assert len(result.stdout_bytes) < 1_000_000
    assert not list(tmp_path.iterdir())


def test_too_many_taxa_for_one_file_are_refused():
    fasta = "".join(f">t{n}\n{'A' * n}{'C' * (40 - n)}\n" for n in range(11))
    result = CliRunner().invoke(main, ["steps", "-", "--format", "html"], input=fasta)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "up to 10 taxa, and this has 11" in result.stderr


def test_a_site_does_not_overwrite_another_page(tmp_path):
    (tmp_path / "index.html").write_text("My course")
    result = CliRunner().invoke(main, ["site", str(tmp_path)])
    assert "would be lost" in result.stderr
    assert (tmp_path / "index.html").read_text() == "My course"


def test_without_node_the_site_says_what_it_needs(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    result = CliRunner().invoke(main, ["site", str(tmp_path / "site")])
    assert "needs Node.js" in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("script", sorted((ROOT / "static/js").glob("*.js")), ids=lambda path: path.name)
def test_page_scripts_leave_location_alone(script):
    """In a frame it is not the page's address. `address.js` says what to use."""
    code = re.sub("//.*", "", script.read_text("utf-8"))
    assert not re.findall(r"\blocation\b(?!\.reload).*", code)
