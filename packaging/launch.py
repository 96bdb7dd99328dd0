"""Sets up Klausel in .venv, where that is needed, and starts it. Needs nothing but Python.

python packaging/launch.py [FILE...]          opens the window
python packaging/launch.py --test [OPTION...]  runs the tests, with any options for pytest
"""

# An older Python must get as far as the message about it.
from __future__ import annotations

import hashlib
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
OLDEST_PYTHON = (3, 11)


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[:1] == ["--test"]:
        install("dev")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install()
    return subprocess.call([PROGRAMS / "klausel-desktop", *arguments])


def install(extra: str = "") -> None:
    """Does nothing, and so needs no network, until pyproject.toml changes or the folder is moved."""
    stamp = ENVIRONMENT / "klausel-installed"
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    installed = stamp.read_text("ascii").split() if stamp.exists() and PYTHON.exists() else []
    if installed[:1] == [state] and (not extra or extra in installed):
        return
    if not succeeds("-m", "pip", "--version"):
        create_environment()
    print(f"Installing Klausel in {ENVIRONMENT}. The first time, this takes a few minutes.", flush=True)
    pip = ["-m", "pip", "install", "--disable-pip-version-check", "--editable", f".[{extra}]" if extra else "."]
    if subprocess.call([PYTHON, *pip], cwd=ROOT):
        sys.exit("The installation failed; pip gives the cause above. It needs a network connection. Then try again.")
    stamp.write_text(f"{state} {extra}\n", "ascii")


def create_environment() -> None:
    version = "{}.{}".format(*sys.version_info)
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "Klausel needs Python {}.{} or newer, and this is {}. ".format(*OLDEST_PYTHON, version)
            + "Install one from https://www.python.org/downloads/ and run this command with it."
        )
    if find_spec("ensurepip") is None:
        sys.exit(
            "This Python cannot create environments, as it lacks ensurepip. On Debian or Ubuntu, run\n"
            f"    sudo apt install python{version}-venv\nand try again."
        )
    try:
        # An environment whose Python is gone cannot be mended.
        venv.create(ENVIRONMENT, clear=not succeeds("--version"), symlinks=sys.platform != "win32", with_pip=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{ENVIRONMENT} cannot be created ({error}). Move Klausel to a folder that you may write to.")


def succeeds(*arguments: str) -> bool:
    return PYTHON.exists() and subprocess.run([PYTHON, *arguments], capture_output=True).returncode == 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
