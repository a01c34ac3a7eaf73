"""The `cladewalk` command. Each subcommand imports what it needs, so that all of them start quickly."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import BinaryIO

import click

# NumPy reads these as it loads, here and in the server's workers. On matrices this small, threads only wait.
os.environ.update(
    OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1"
)

from cladewalk.core.errors import InputError
from cladewalk.core.limits import MAX_BYTES
from cladewalk.core.wording import quoted
from cladewalk.formats.doubts import AmbiguousError
from cladewalk.procedures.dead_end import DeadEnd
from cladewalk.procedures.registry import ANALYSES, METHODS, building_for, walk_through
from cladewalk.steps.options import Options
from cladewalk.steps.outline import LAST
from cladewalk.steps.panels import Newick

_method = click.option("--method", type=click.Choice(list(METHODS)), default="upgma", show_default=True)


def _with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each option of a walkthrough."""
    registered = {"method": list(METHODS), "analysis": list(ANALYSES)}
    for option in reversed(fields(Options)):
        choices = registered.get(option.name) or option.metadata["reader"].choices
        default = f"  [default: {option.default}]" if option.default else ""
        values = f"[{'|'.join(choices)}]" if choices else "VALUE"
        command = click.option(f"--{option.name}", metavar=values, help=option.metadata["about"] + default)(
            command
        )
    return command


@click.group()
@click.version_option(package_name="cladewalk")
def main() -> None:
    """Step through UPGMA and neighbor-joining, with every number explained."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write a redirected − or ≈ in its code page


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other computers in.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--workers", type=click.IntRange(min=1), default=2, show_default=True)
def serve(host: str, port: int, workers: int) -> None:
    """Run the web app."""
    from cladewalk.web.runtime.server import launch

    with _errors_as_messages():
        launch.serve(host, port, workers)


@main.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--format",
    "format_",
    type=click.Choice(["text", "json", "newick", "edges", "html"]),
    default="text",
    show_default=True,
)
@_with_options
@click.option("--header", metavar="ROW", help="A table’s header row, or none.")
@click.option("--names", metavar="COLUMN", help="A table’s column of names, or none.")
@click.option("--skip-rows", metavar="1,4-6", help="Rows of a table to leave out, or none.")
@click.option("--skip-columns", metavar="1,4-6", help="Columns of a table to leave out, or none.")
@click.option("--swap", type=click.Choice(["yes", "no"]), help="Whether a table’s taxa are its columns.")
def steps(file: BinaryIO, format_: str, **given: str | None) -> None:
    """Print the whole walkthrough of FILE; - reads standard input."""
    from cladewalk.formats.reader import read_text
    from cladewalk.formats.spreadsheet_csv import spreadsheet_csv
    from cladewalk.formats.tables.choices import CHOICES, Choices
    from cladewalk.formats.trace_json import json_pieces
    from cladewalk.formats.trees.edge_list import edge_rows
    from cladewalk.steps.terminal import steps_as_text

    with _errors_as_messages():
        options = Options().updated({name: value for name, value in given.items() if value})
        choices = Choices.from_keywords({name: given[name.replace("-", "_")] for name in CHOICES})
        dataset = read_text(file.read(MAX_BYTES + 1), options.kind, choices)
        walk = walk_through(dataset, options)
        if format_ == "text":
            for block in steps_as_text(walk):
                click.echo(block)
        if isinstance(walk.procedure, DeadEnd):
            walk.procedure.refuse()
        if format_ == "text":
            return
        if format_ == "html":
            from cladewalk.web.editions.one_file import one_file_of
            from cladewalk.web.editions.scratch import scratch_app

            with scratch_app():
                click.echo(one_file_of(dataset, options))
        elif format_ == "json":
            sys.stdout.writelines(json_pieces(walk.procedure.record()))
            click.echo()
        elif format_ == "edges":
            table = spreadsheet_csv(edge_rows(building_for(walk.dataset, options).tree))
            click.echo("\n".join(table.decode("utf-8-sig").splitlines()))
        elif newick := walk.step(LAST.name).panel(Newick):
            click.echo(newick.text)
        else:
            raise InputError("This walkthrough gives no tree. Use --format text to see why.")
    for note in walk.dataset.reading.notes:
        click.echo(note, err=True)
    if walk.dataset.reading.assumed:
        click.echo(
            "The numbers were taken as distances. If larger means more alike, add --kind similarity.",
            err=True,
        )


@main.command()
@click.option("--taxa", type=int, default=5, show_default=True, help="From 4 to 12.")
@click.option(
    "--shape",
    default="noisy",
    show_default=True,
    help="Such as clock, additive, noisy, tie, dna, presences or tree.",
)
@click.option(
    "--seed", type=click.IntRange(min=0), required=True, help="The same seed always gives the same problem."
)
@_method
def generate(taxa: int, shape: str, seed: int, method: str) -> None:
    """Print a practice problem: a tab-separated matrix, or FASTA for dna."""
    from cladewalk import generator
    from cladewalk.formats.plain_text import as_text

    with _errors_as_messages():
        click.echo(as_text(generator.generate(taxa, shape, seed, method)), nl=False)


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """Write the app into FOLDER as static files, for any plain web host. Needs Node.js."""
    from cladewalk.web.editions.site import write_site

    click.echo("Preparing the site. The first time, this takes a minute or two.", err=True)
    with _errors_as_messages():
        write_site(folder)
    click.echo(f"The site is in {folder}. Put that folder on a web host.")


@main.command()
@click.argument("student_link")
def replace_results_link(student_link: str) -> None:
    """Replace a lost results link, given the exercise’s STUDENT_LINK or the code at its end."""
    from cladewalk.store import Store, exercises
    from cladewalk.web.settings import Settings

    site, _, code = student_link.strip().rstrip("/").rpartition("/e/")
    with _errors_as_messages():
        settings = Settings.from_environment()
        with closing(Store(settings.database_url, settings.store_capacity)) as store:
            store.migrate()
            if (posted := exercises.by_code(store, code)) is None:
                raise InputError(
                    f"There is no exercise {quoted(code)}. Check it, and the setting CLADEWALK_DATABASE_URL."
                )
            secret = exercises.reissue_secret(store, posted)
    click.echo(
        f"The old results link of {posted.exercise.title!r} no longer opens. The new one is:", err=True
    )
    click.echo(f"{site}/results/{secret}/")


@contextmanager
def _errors_as_messages() -> Iterator[None]:
    try:
        yield
    except AmbiguousError as error:
        raise click.ClickException(error.worded("--{} {}")) from None
    except InputError as error:
        raise click.ClickException(str(error)) from None
