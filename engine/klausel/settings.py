"""What the user chooses for an analysis."""

from dataclasses import dataclass, field
from pathlib import Path

from klausel.entities.options import EntityOptions
from klausel.workspace.database import Workspace


@dataclass(frozen=True, slots=True)
class Settings:
    template: str | Path | None = None
    """A file, the name of a template in the workspace, or "auto"."""
    contract_type: str | None = None
    """A contract type or the key of one of the user's models; without it, the wording decides."""
    entities: EntityOptions = field(default_factory=EntityOptions)
    workspace: Workspace = field(default_factory=Workspace)
