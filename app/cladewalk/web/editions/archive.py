"""The shell, and the archive that it reads: the static files, and pages that were rendered ahead."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from flask import render_template

from cladewalk.paths import ROOT

Files = dict[str, bytes]  # by name, with slashes

# Pages of one walkthrough differ in few of these pieces.
_PIECE_START = re.compile(r"(?=<(?:a|div|g|p|path|tr)\b)")


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def archive_of(pages: Mapping[str, str]) -> bytes:
    """Gzipped JSON, in which a page is a list of numbered pieces, and each piece stands once."""
    pieces: dict[str, int] = {}
    numbered = {
        address: [pieces.setdefault(piece, len(pieces)) for piece in _PIECE_START.split(page)]
        for address, page in pages.items()
    }
    static = {name: content.decode() for name, content in files_in(ROOT / "static").items()}
    content = {"static": static, "pieces": list(pieces), "pages": numbered}
    return gzip.compress(json.dumps(content, separators=(",", ":")).encode(), 6, mtime=0)


def shell(edition: str, title: str, archive: str, **settings: object) -> str:
    """The page that fetches the address `archive`, and gives `settings` to the edition's own script."""
    script = (ROOT / "static/js/editions/start.js").read_text("utf-8")
    return render_template(
        "editions/shell.html",
        title=title,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        settings={"edition": edition, "archive": archive, **settings},
    )


def shell_with_runtime(
    edition: str, title: str, pages: Mapping[str, str], runtime: Files, **settings: object
) -> Files:
    """The shell as index.html, and what it fetches. A name changes with its content, so none goes stale."""
    parts = {"archive": archive_of(pages), **runtime}
    # No host has a say on this ending, as it might on the type of .wasm or the encoding of .gz.
    names = {part: f"cladewalk/{sha256(content).hexdigest()[:16]}.bin" for part, content in parts.items()}
    listed = {part: {"address": names[part], "size": len(content)} for part, content in runtime.items()}
    return {
        "index.html": shell(edition, title, names["archive"], runtime=listed, **settings).encode(),
        "cladewalk/NOTICE.txt": render_template("editions/notice.txt").encode(),
        **{names[part]: content for part, content in parts.items()},
    }
