"""The report as JSON. Writing needs only pydantic's core, which starts far sooner than pydantic."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic_core import ValidationError, to_json

from klausel.messages import KlauselError
from klausel.report import Report

if TYPE_CHECKING:
    from pydantic import TypeAdapter


def report_json(report: Report) -> bytes:
    return to_json(report, indent=2) + b"\n"


def load_report(path: Path) -> Report:
    try:
        return _adapter().validate_json(path.read_bytes())
    except (OSError, ValidationError):
        raise KlauselError("This is no Klausel report.", "Dies ist kein Klausel-Bericht.") from None


def report_schema() -> dict[str, object]:
    return _adapter().json_schema()


@cache
def _adapter() -> "TypeAdapter[Report]":
    from pydantic import TypeAdapter

    return TypeAdapter(Report)
