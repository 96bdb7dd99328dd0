"""The `klausel-desktop` command. Workers import this module too, so it imports Qt only when it runs."""

import argparse
import multiprocessing
import os
import sys
from pathlib import Path

from klausel_desktop.system_check import obstacle


def main() -> None:
    _supply_streams()
    multiprocessing.freeze_support()
    parser = argparse.ArgumentParser("klausel-desktop", description="Opens Klausel's window.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a contract or a folder of contracts")
    files = parser.parse_args().files
    if advice := obstacle():
        sys.exit(advice)
    from klausel_desktop.startup import run

    sys.exit(run(files))


def _supply_streams() -> None:
    """A program that starts without a console has none, and a library that writes to them would fail."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
