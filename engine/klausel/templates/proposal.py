"""A template in the making, as the user sees and corrects it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from klausel.document import Span


@dataclass(frozen=True, slots=True)
class Place:
    """A value in the contract that may become a blank."""

    start: int
    end: int
    name: str
    chosen: bool = True
    key: str | None = None
    """The attribute that the value filled in the contract."""

    @property
    def placeholder(self) -> str:
        return " ".join(re.sub(r"[{}]", "", self.name).split()).lstrip("#^/% ")[:100]


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    places: tuple[Place, ...]
    """In order and without overlaps."""
    model: str | None = None

    @property
    def wording(self) -> str:
        """The text with a placeholder for each chosen value."""
        return "".join(self._pieces())

    @property
    def spans(self) -> list[Span]:
        """Where each place, chosen or not, stands in the wording."""
        ends = list(accumulate(map(len, self._pieces())))
        return list(map(Span, ends[::2], ends[1::2]))

    def _pieces(self) -> Iterator[str]:
        """Text and places in turn."""
        done = 0
        for place in self.places:
            yield self.text[done : place.start]
            blank = f"{{{{{place.placeholder}}}}}" if place.placeholder else "_____"
            yield blank if place.chosen else self.text[place.start : place.end]
            done = place.end
        yield self.text[done:]
