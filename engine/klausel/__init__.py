"""Klausel analyses contracts offline."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from klausel.entities.options import Recogniser
    from klausel.report import Report

# ONNX Runtime reads this when it is first imported, and would otherwise send usage data.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def analyse(
    path: str | Path,
    *,
    template: str | Path | None = None,
    contract_type: str | None = None,
    recogniser: "Recogniser" = "neural",
    password: str | None = None,
) -> "Report":
    """Analyses one contract, or raises a KlauselError. `template` is a file, a template's name or "auto"."""
    # Imported here, since the window imports this package and leaves the analysis to its workers.
    from klausel.entities.options import EntityOptions
    from klausel.pipeline import analyse_file
    from klausel.settings import Settings

    return analyse_file(Path(path), Settings(template, contract_type, EntityOptions(recogniser)), password)
