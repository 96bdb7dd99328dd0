"""Loads the built-in guide."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from klausel.commentary.sources import Chapter
from klausel.messages import Language, Phrase
from klausel_resources import ROOT

GUIDE = ROOT / "guide"
SOURCE = Phrase(
    "Klausel guide, model-written, as of {date}; no legal advice",
    "Klausel-Leitfaden, von einem Sprachmodell verfasst, Stand {date:%d.%m.%Y}; keine Rechtsberatung",
)


@dataclass(frozen=True, slots=True)
class Article:
    chapter: Chapter
    contract_types: tuple[str, ...]
    """Empty if it applies to any contract."""
    terms: tuple[str, ...]
    wordings: tuple[str, ...]


def load_articles(language: Language, folder: Path = GUIDE) -> tuple[Article, ...]:
    files = sorted((folder / language).glob("*.toml"))
    if not files:
        return ()
    source = SOURCE[language].format(date=tomllib.loads((folder / "about.toml").read_text("utf-8"))["date"])
    return tuple(
        Article(
            Chapter(
                id=entry["id"],
                title=entry["title"],
                text=entry["text"].strip(),
                kind="guide",
                source=source,
                citation=f"{entry['title']} ({source})",
                norms=tuple(entry.get("norms", ())),
                decisions=tuple(entry.get("decisions", ())),
            ),
            contract_types=tuple(entry.get("contract_types", ())),
            terms=tuple(entry.get("terms", ())),
            wordings=tuple(entry.get("wordings", ())),
        )
        for file in files
        for entry in tomllib.loads(file.read_text("utf-8"))["article"]
    )
