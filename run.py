"""Set up Cladewalk inside this folder and run it. Needs only Python 3.11 or later.

python3 run.py serve    start the app (steps, site, generate and --help work too)
python3 run.py test     run every test; further arguments go to pytest
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlopen

if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything else has checked)
    sys.exit("Cladewalk needs Python 3.11 or later, and this is " + sys.version.split()[0])

import tomllib

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
LOCKED = {
    package["name"]: package for package in tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
}


def pip_command() -> "list[str]":
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    # Debian and Ubuntu ship Python with neither pip nor a working venv. But pip can run from its own wheel.
    [wheel] = LOCKED["pip"]["wheels"]
    with urlopen(wheel["url"], timeout=60) as response:
        content = response.read()
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        sys.exit("The download of pip was damaged. Try again.")
    TOOLS.mkdir(exist_ok=True)
    (TOOLS / "pip.whl").write_bytes(content)
    return [sys.executable, str(TOOLS / "pip.whl" / "pip")]


def private_uv() -> str:
    """Give the path of the locked version of uv, which is installed in .tools on first use."""
    version = LOCKED["uv"]["version"]
    folder = TOOLS / f"uv-{version}"
    path = os.pathsep.join(str(folder / name) for name in ("bin", "Scripts"))
    if not shutil.which("uv", path=path):
        print("Setting up Cladewalk. This is needed only once.", file=sys.stderr)
        options = [
            "--quiet",
            "--upgrade",
            "--no-user",
            "--disable-pip-version-check",
            "--target",
            str(folder),
        ]
        subprocess.run(
            [*pip_command(), "install", *options, f"uv=={version}"],
            env=os.environ | {"PIP_ROOT_USER_ACTION": "ignore"},
        )
    return shutil.which("uv", path=path) or sys.exit("uv could not be installed. See pip’s message above.")


def uv_arguments(arguments: "list[str]") -> "list[str]":
    run = ["run", "--locked", "--project", str(ROOT)]
    if not (ROOT / ".venv").exists():
        run += ["--python", sys.executable]
    if arguments[0] == "test":
        return [*run, "--directory", str(ROOT), "pytest", "-n", "auto", *arguments[1:]]
    if os.environ.get("CLADEWALK_DATABASE_URL", "").startswith("postgres"):
        run += ["--extra", "postgresql"]
    return [*run, "--no-dev", "cladewalk", *arguments]


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        command = [private_uv(), *uv_arguments(sys.argv[1:])]
    except OSError as error:
        sys.exit(f"Cladewalk could not be set up: {error}. It needs the internet, and to write in {ROOT}.")
    os.environ.pop("VIRTUAL_ENV", None)  # uv would warn that it does not use it
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl-C reaches the command by itself, so only wait for it to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
