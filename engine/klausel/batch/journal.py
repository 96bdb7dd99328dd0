"""Remembers which reports in a folder are up to date, so that a run resumes and skips what has not changed."""

import hashlib
from contextlib import suppress
from pathlib import Path

from klausel.reading.limits import MAX_FILE_BYTES
from klausel.settings import Settings
from klausel_resources import ROOT

NAME = ".klausel-journal"


class Journal:
    """Each line is one hash of the program, the settings, a contract and its report. It holds no text."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._path = folder / NAME
        self._basis = fingerprint(settings)
        self._lines: set[bytes] = set()
        self._contracts: dict[Path, str] = {}
        with suppress(OSError):
            self._lines = set(self._path.read_bytes().split())

    def is_current(self, contract: Path, report: Path) -> bool:
        """Also notes the contract as it is now, so that an edit during its analysis is seen by the next run."""
        try:
            if not contract.is_file() or contract.stat().st_size > MAX_FILE_BYTES:
                return False
            with contract.open("rb") as file:
                self._contracts[contract] = hashlib.file_digest(file, "sha256").hexdigest()
            return self._line(contract, report.read_bytes()) in self._lines
        except OSError:
            return False

    def record(self, contract: Path, report: bytes) -> None:
        """A line that cannot be written only means that the contract is analysed again."""
        if contract in self._contracts:
            with suppress(OSError), self._path.open("ab") as file:
                file.write(self._line(contract, report) + b"\n")

    def _line(self, contract: Path, report: bytes) -> bytes:
        return hashlib.sha256((self._basis + self._contracts[contract]).encode() + report).hexdigest().encode()


def fingerprint(settings: Settings) -> str:
    """Changes with all that decides a report besides the contract: program, resources, settings and workspace."""
    packages = (Path(__file__).parents[1], ROOT)
    files = sorted(path for package in packages for path in package.rglob("*") if "__pycache__" not in path.parts)
    files += [settings.workspace.path, Path(settings.template or "")]
    states = [(file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
    return hashlib.sha256(ascii((settings, states)).encode()).hexdigest()
