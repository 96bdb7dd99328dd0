"""Tells which attribute of a contract model a name means."""

import re
from collections.abc import Iterator, Sequence

from klausel.entities.cues import words
from klausel.models import Attribute, ContractModel
from klausel.templates.naming import is_generic, listed, name_words, spelled
from klausel.templates.template import BlankKind

_FAMILIES = ({"number", "period", "percent"}, {"address", "place"}, {"place", "law", "name"})
_ENDINGS = ("", "s", "es", "n", "en", "in")


class Vocabulary:
    """The names of a model's attributes, each written as one word."""

    def __init__(self, model: ContractModel) -> None:
        self.attributes = model.by_key()
        self._names = _names(model.attributes)
        self._roles = _names([attribute for attribute in model.attributes if attribute.parts])

    def key_named(self, name: str, kind: BlankKind | None) -> str | None:
        said = name_words(name)
        if is_generic(name) or kind in ("tick", "choice", "signature"):
            return None
        neutral = listed("generic") | listed("neutral")
        for run, rest in _runs(said):
            for attribute in self._names.get(run, ()):
                if not attribute.parts and neutral.issuperset(rest) and fits(kind, attribute):
                    return attribute.key
        for role, rest in self.roles_in(said):
            if key := self.part_named(role, rest):
                return key
        return None

    def key_of_subject(self, lead: str, kind: BlankKind | None) -> str | None:
        """The attribute that is all these words speak of, as in "Die monatliche Miete beträgt"."""
        said = [word for word in re.findall(r"\w+", lead) if word.casefold() not in words("blanks", "linking")]
        found = self._names.get("".join(map(spelled, said)), [])
        plain = (a for a in found if not a.parts and a.kind not in ("text", "address") and fits(kind, a))
        return next((attribute.key for attribute in plain), None)

    def roles_in(self, said: Sequence[str]) -> Iterator[tuple[Attribute, list[str]]]:
        """Each role among the words, with the other words. "Mietername" holds a role as well."""
        for run, rest in _runs(said):
            for cut in range(len(run), 3, -1):
                roles = self._roles.get(run[:cut], ())
                if len(roles) == 1:
                    yield roles[0], rest if run[cut:] in _ENDINGS else [*rest, run[cut:]]

    def role_of(self, text: str) -> Attribute | None:
        """The role, if the text says nothing else."""
        allowed = listed("name_parts") | {"angaben", "innen"}
        return next((role for role, rest in self.roles_in(name_words(text)) if allowed.issuperset(rest)), None)

    def part_named(self, role: Attribute, said: Sequence[str]) -> str | None:
        rest = [word for word in said if word not in listed("name_parts")]
        if not rest:
            return role.key
        for part in role.parts:
            names = {"".join(name_words(name)) for name in _called(part)}
            if ("".join(rest) in names or names.issuperset(rest)) and (part.kind == "name" or "name" not in said):
                return f"{role.key}.{part.key}"
        return None


def _called(attribute: Attribute) -> tuple[str, ...]:
    return (attribute.key, attribute.label.de, attribute.label.en, *attribute.names)


def _names(attributes: Sequence[Attribute]) -> dict[str, list[Attribute]]:
    names: dict[str, list[Attribute]] = {}
    for attribute in attributes:
        for name in {"".join(name_words(name)) for name in _called(attribute) if not is_generic(name)}:
            names.setdefault(name, []).append(attribute)
    return names


def _runs(said: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each run of the words written as one, the longest first, with the words around it."""
    for length in range(min(len(said), 4), 0, -1):
        for start in range(len(said) - length + 1):
            yield "".join(said[start : start + length]), [*said[:start], *said[start + length :]]


def fits(kind: BlankKind | None, attribute: Attribute) -> bool:
    pair = {kind, attribute.kind}
    return kind is None or len(pair) == 1 or "text" in pair or any(pair <= family for family in _FAMILIES)
