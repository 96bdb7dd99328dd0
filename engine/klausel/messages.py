"""What the engine says to users, in both interface languages."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

Language = Literal["de", "en"]
Progress = Callable[[int, int], None]
"""Called with the number of steps done and the number of steps in all."""


@dataclass(frozen=True, slots=True)
class Phrase:
    en: str
    de: str

    def __getitem__(self, language: Language) -> str:
        return self.de if language == "de" else self.en


class KlauselError(Exception):
    """A failure that the user can mend. It names cause and remedy; the caller adds the file's name."""

    def __init__(self, en: str, de: str) -> None:
        super().__init__(en, de)
        self.phrase = Phrase(en, de)

    def __str__(self) -> str:
        return self.phrase.en


class PasswordError(KlauselError):
    """The file is encrypted, and the password is missing or wrong."""
