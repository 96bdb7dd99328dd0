"""How entities are recognised. Light enough for the window to import."""

from dataclasses import dataclass
from typing import Literal

from klausel.report import EntityType

Recogniser = Literal["neural", "crf", "rules"]


@dataclass(frozen=True, slots=True)
class EntityOptions:
    recogniser: Recogniser = "neural"
    """What finds names. The rules always run; with "rules" they run alone."""
    known_names: tuple[tuple[str, EntityType], ...] = ()
    """The user's own list, which outranks every recogniser."""
    spotlight_url: str | None = None
    """A DBpedia Spotlight server. The contract's text is sent there."""
    threads: int = 0
    """For the neural recogniser; 0 leaves the choice to it."""
