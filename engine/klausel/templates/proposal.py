"""A template in the making, as the user sees and corrects it."""

import re
from dataclasses import dataclass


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
        pieces, done = [], 0
        for place in self.places:
            if place.chosen:
                pieces += [
                    self.text[done : place.start],
                    f"{{{{{place.placeholder}}}}}" if place.placeholder else "_____",
                ]
                done = place.end
        return "".join([*pieces, self.text[done:]])
