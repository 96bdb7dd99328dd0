"""Remembers which reports in a folder are up to date, so that a run resumes and skips what has not changed."""

import hashlib
from contextlib import suppress
from pathlib import Path

from klausel import fingerprints
from klausel.messages import KlauselError
from klausel.opening import file_hash
from klausel.settings import Settings


class Journal:
    """Each line is one hash of a report and of all that decided it. It holds no text."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._path = folder / ".klausel-journal"
        self._settings = settings
        self._lines: set[bytes] = set()
        self._fingerprints: dict[Path, str] = {}
        with suppress(OSError):
            self._lines = set(self._path.read_bytes().split())

    def is_current(self, contract: Path, report: Path) -> bool:
        """Also notes the contract as it is now, so that an edit during its analysis is seen by the next run."""
        try:
            self._fingerprints[contract] = fingerprints.of_report(self._settings, file_hash(contract))
            return self._line(contract, report.read_bytes()) in self._lines
        except (KlauselError, OSError):
            return False

    def record(self, contract: Path, report: bytes) -> None:
        """A line that cannot be written only means that the contract is analysed again."""
        if contract in self._fingerprints:
            with suppress(OSError), self._path.open("ab") as file:
                file.write(self._line(contract, report) + b"\n")

    def _line(self, contract: Path, report: bytes) -> bytes:
        return hashlib.sha256(self._fingerprints[contract].encode() + report).hexdigest().encode()
