"""What an export is made from."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from klausel.messages import KlauselError, Language
from klausel.models import ContractModel
from klausel.report import Report


@dataclass(frozen=True, slots=True)
class Request:
    reports: Sequence[Report]
    models: Mapping[str, ContractModel]
    """By key. They name and order the fields."""
    language: Language
    """Of labels, messages, dates and numbers."""
    source: Path | None = None
    """The contract's file, for a format that copies it."""
    password: str | None = None
    failures: Sequence[tuple[str, KlauselError]] = ()
    """Files that could not be analysed. A table lists them, so that it never passes for complete."""

    def say(self, en: str, de: str) -> str:
        return de if self.language == "de" else en

    def is_contract(self, path: Path) -> bool:
        """Whether the file is one of the contracts, under whatever name."""
        try:
            if not path.is_file():
                return False
            with path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() in {report.sha256 for report in self.reports}:
                    return True
            return self.source is not None and path.samefile(self.source)
        except OSError:
            return False
