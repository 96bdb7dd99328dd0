"""The `klausel-desktop` command. Workers import this module too, so it imports Qt only when it runs."""

import argparse
import multiprocessing
import sys
from pathlib import Path

from klausel_desktop.system_check import obstacle


def main() -> None:
    multiprocessing.freeze_support()
    parser = argparse.ArgumentParser("klausel-desktop", description="Opens Klausel's window.")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a contract or a folder of contracts")
    files = parser.parse_args().files
    if advice := obstacle():
        sys.exit(advice)
    from klausel_desktop.startup import run

    sys.exit(run(files))
