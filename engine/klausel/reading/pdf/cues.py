"""The words and patterns by which a PDF's lines are told apart."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from klausel_resources import ROOT

_NUMBER = (
    r"\d{1,3}(?:\.\d{1,2}){1,4}\.?|\d{1,3}[a-z]?[.)]|\((?:\d{1,2}[a-z]?|[a-zA-Z]{1,2}|[ivxIVX]{1,5})\)"
    r"|(?:[a-z]|aa|bb|cc|dd|[ivx]{2,5}|[A-Z]|[IVX]{2,5})[.)]|[•·▪■◦●○‣➢☐☒☑□*–—-]"
)


@dataclass(frozen=True, slots=True)
class Cues:
    marker: re.Pattern[str]
    """The number or bullet with which a clause or an item begins."""
    heading: re.Pattern[str]
    """The beginning of a heading whose number may rise with the pages."""
    page_label: re.Pattern[str]
    """A page number that can be nothing else."""
    party: re.Pattern[str]
    open_ends: frozenset[str]


@cache
def cues() -> Cues:
    pages = tomllib.loads((ROOT / "cues" / "pages.toml").read_text("utf-8"))
    keys = ("page", "of", "parties", "clause_words", "annex_words")
    page, of, parties, clause, annex = ("|".join(pages[key]) for key in keys)
    return Cues(
        re.compile(
            rf"(?:(?i:{clause}) ?(?:\d{{1,3}}[a-z]?(?:\.\d+)*|[IVX]+)\.?|(?:{_NUMBER})(?:\(?[a-z]{{1,3}}\))?)(?=\s|$)"
        ),
        re.compile(rf"(?i:{clause}|{annex}) ?\d|(?:{_NUMBER}) [^\W\d]"),
        re.compile(
            rf"[-–— ]*(?:{page}):? ?\d+(?: ?(?:{of}|/) ?\d+)?[-–— ]*|\d+ (?:{of}) \d+|[-–—] ?\d{{1,3}} ?[-–—]",
            re.IGNORECASE,
        ),
        re.compile(rf"[(\-– ]*(?:(?:der|die|the) )?(?:{parties})", re.IGNORECASE),
        frozenset(pages["open_ends"].split()),
    )
