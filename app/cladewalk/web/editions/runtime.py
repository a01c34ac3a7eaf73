"""The runtime: Python, the libraries and Cladewalk, as a few gzipped files that a browser can start.

What is fetched or compiled for it is kept in the user's cache folder, under a hash of what it was made from.
"""

import gzip
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from jinja2 import Environment
from packaging.requirements import Requirement
from platformdirs import user_cache_path

import cladewalk
from cladewalk.core.errors import InputError
from cladewalk.paths import ROOT
from cladewalk.store import Store
from cladewalk.web.editions.archive import Files, files_in
from cladewalk.web.editions.in_browser import COMPILED_TEMPLATES, DATABASE


class Pin(NamedTuple):
    """A file of a package registry, and the command that fetches it into the current folder."""

    command: tuple[str, ...]
    sha256: str


# A wheel suits one Python and one ABI, so these two change together.
_PYODIDE = Pin(
    ("npm", "pack", "pyodide@314.0.8"), "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
_WHEEL = ("--no-deps", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
_NUMPY = Pin(
    (sys.executable, "-m", "pip", "download", *_WHEEL, "numpy==2.6.0"),
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
_STANDARD = "lib/python3.14/"
_PACKAGES = f"{_STANDARD}site-packages/"

# These serve HTTP, build the runtime, or are compiled for this machine. Other libraries are copied.
_LEFT_OUT = {
    *("a2wsgi", "flask-compress", "granian", "ifaddr"),
    *("packaging", "pip"),
    *("biopython", "matplotlib", "numpy"),
}
# Its Newick parser needs none of its compiled parts, if the packages around it have no __init__.py.
_OF_BIOPYTHON = ("Bio/Phylo/BaseTree.py", "Bio/Phylo/Newick.py", "Bio/Phylo/NewickIO.py")
_UNUSED = re.compile(
    r"(^|/)(tests|testing|__pycache__|\.\.)/|\.(pyi|pyx|pxd|h|c|a)$|\.dist-info/"
    r"|^(_pyrepl|doctest|multiprocessing|pdb|pydoc|unittest)\b"
    r"|^(numpy/(f2py|fft|polynomial)|sqlalchemy/orm)/|^sqlalchemy/ext/(?!__init__|compiler)"
    r"|^numpy/_core/(_simd|\w+_tests)\."
)
_READ_AS_SOURCE = re.compile("cladewalk/(store/migrations/|lessons/node.py)")  # by Alembic, and by a lesson
_COMPILED_HERE = (".so", ".pyd")  # each has a twin in plain Python


def build(templates: Environment) -> Files:
    """Raises `InputError` if Node.js or a registry is needed, and is not at hand."""
    return {
        **_interpreter(),
        "libraries": _libraries(),
        "cladewalk": _compiled(_application(templates)),
    }


@cache
def _interpreter() -> Files:
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    return {name: gzip.compress((_pyodide() / name).read_bytes(), 6, mtime=0) for name in names}


@cache
def _libraries() -> bytes:
    installed = {
        file.as_posix(): Path(str(file.locate())).read_bytes()
        for name in sorted(set(_required_by("cladewalk")))
        for file in distribution(name).files or ()
        if file.suffix not in (".pyc", *_COMPILED_HERE)
    }
    [numpy] = _fetched(_NUMPY).iterdir()
    biopython = distribution("biopython")
    borrowed = {name: Path(str(biopython.locate_file(name))).read_bytes() for name in _OF_BIOPYTHON}
    packages = installed | borrowed | _unzipped(numpy)
    files = _used(_STANDARD, _unzipped(_pyodide() / "python_stdlib.zip")) | _used(_PACKAGES, packages)
    licences = {f"licences/{name}": text for name, text in packages.items() if re.search("LICEN[CS]E", name)}
    return _compiled(files | licences)


def _required_by(name: str) -> Iterator[str]:
    for needed in map(Requirement, distribution(name).requires or ()):
        applies = not needed.marker or needed.marker.evaluate({"extra": "", "platform_machine": "wasm32"})
        if applies and needed.name.lower() not in _LEFT_OUT:
            yield needed.name
            yield from _required_by(needed.name)


def _used(folder: str, files: Files) -> Files:
    return {folder + name: content for name, content in files.items() if not _UNUSED.search(name)}


def _application(templates: Environment) -> Files:
    """The package as its wheel has it, and what would otherwise be made at every start."""
    package = f"{_PACKAGES}cladewalk/"
    files = _used(package, files_in(Path(cladewalk.__file__).parent))
    for name in ("templates", "static", "worked_examples"):
        files |= _used(f"{package}{name}/", files_in(ROOT / name))
    with TemporaryDirectory() as scratch:
        templates.compile_templates(Path(scratch, COMPILED_TEMPLATES), zip=None, ignore_errors=False)
        with closing(Store(f"sqlite:///{Path(scratch, DATABASE)}", 0)) as store:
            store.migrate()
        return files | files_in(Path(scratch))


def _compiled(files: Files) -> bytes:
    """The files, joined and gzipped, with their Python as bytecode, which only Pyodide can write."""
    script = Path(__file__).with_name("compile.mjs")
    recipe = _PYODIDE.sha256.encode() + script.read_bytes()
    as_source = {name: content for name, content in files.items() if _READ_AS_SOURCE.search(name)}

    def make(folder: Path) -> None:
        with TemporaryDirectory() as scratch:
            for name in files.keys() - as_source.keys():
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_bytes(files[name])
            _run(("node", str(script), str(_pyodide())), Path(scratch))
            joined = _joined(files_in(Path(scratch)) | as_source)
        (folder / "files").write_bytes(gzip.compress(joined, mtime=0))

    return (_kept(sha256(recipe + _joined(files)).hexdigest(), make) / "files").read_bytes()


def _joined(files: Mapping[str, bytes]) -> bytes:
    """A line of names and sizes, then the contents. A browser takes this apart far sooner than a zip."""
    sizes = {name: len(content) for name, content in files.items()}
    return b"".join([json.dumps(sizes).encode(), b"\n", *files.values()])


def _pyodide() -> Path:
    def unpack(folder: Path) -> None:
        [download] = _fetched(_PYODIDE).iterdir()
        shutil.unpack_archive(download, folder)

    return _kept(f"{_PYODIDE.sha256}-unpacked", unpack) / "package"


def _fetched(pin: Pin) -> Path:
    def fetch(folder: Path) -> None:
        _run(pin.command, folder)
        [download] = folder.iterdir()
        if sha256(download.read_bytes()).hexdigest() != pin.sha256:
            raise InputError(f"The download of {download.name} is not the file expected. Try again.")

    return _kept(pin.sha256, fetch)


def _kept(name: str, make: Callable[[Path], None]) -> Path:
    """A folder of the cache. `make` fills it the first time, and it appears whole or not at all."""
    kept = user_cache_path("cladewalk", appauthor=False, ensure_exists=True) / name
    if not kept.exists():
        with TemporaryDirectory(dir=kept.parent) as scratch:
            (folder := Path(scratch, name)).mkdir()
            make(folder)
            if not kept.exists():  # another process may have been quicker
                folder.rename(kept)
    return kept


def _run(command: tuple[str, ...], folder: Path) -> None:
    if not (program := shutil.which(command[0])):
        raise InputError(
            "Preparing Cladewalk to run in a browser needs Node.js with npm, which the computer that runs "
            "Cladewalk lacks. Install it there from nodejs.org, and try again."
        )
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, errors="replace")
    if done.returncode:
        raise InputError(
            "Cladewalk could not be prepared to run in a browser. The first time, this needs the internet. "
            f"{Path(program).stem} said: {(done.stderr or done.stdout).strip()[-500:]}"
        )


def _unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {item.filename: archive.read(item) for item in archive.infolist() if not item.is_dir()}
