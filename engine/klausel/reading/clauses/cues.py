"""The cue words of `cues/clauses.toml`, as patterns."""

import re
import tomllib
from functools import cache

from klausel_resources import ROOT


@cache
def _cues() -> dict[str, list[str]]:
    return tomllib.loads((ROOT / "cues" / "clauses.toml").read_text("utf-8"))


def either(name: str) -> str:
    return f"(?i:{'|'.join(_cues()[name])})"


@cache
def cue(name: str) -> re.Pattern[str]:
    """Matches whole words."""
    return re.compile(rf"(?<!\w){either(name)}(?:(?![^\W_])|(?<!\w))")


def is_only(name: str, text: str) -> bool:
    """Whether a line is nothing but the cue, perhaps spaced out as in "P r ä a m b e l"."""
    text = text.strip(" :.-–—()")
    if len(text) > 50:
        return False
    spaced_out = text[1::2].isspace()
    return bool(cue(name).fullmatch(text[::2] if spaced_out else text))
