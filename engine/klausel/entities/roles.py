"""Words around names that are no part of them."""

from functools import cache

from klausel.entities.cues import either, words

RETIRED = rf"\b{either(words('parties', 'retired'))}"
TITLES = rf"(?:(?:[A-ZÄÖÜ][\w-]+,? {RETIRED}|{either(words('parties', 'titles'))})(?:(?<=\.) ?| )){{1,6}}"
_ENDINGS = ("", "s", "n", "r", "e", "en", "es", "in", "innen", "'s", "’s", "/in", "(in)", "*in", ":in")


def is_role(word: str) -> bool:
    """Whether the word is one like "Vermieterin" or "Company"."""
    return word.casefold() in _inflected("roles")


def is_generic(word: str) -> bool:
    """Whether the word alone names nobody, like a role or "Bank"."""
    return is_role(word) or word.casefold() in _inflected("kinds") or word in words("parties", "role_abbreviations")


@cache
def _inflected(key: str) -> frozenset[str]:
    return frozenset(word.casefold() + ending for word in words("parties", key) for ending in _ENDINGS)
