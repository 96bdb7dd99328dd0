"""The report as JSON. Writing needs only pydantic's core, which starts far sooner than pydantic."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic_core import ValidationError, from_json, to_json

from klausel.export.request import Request
from klausel.messages import KlauselError
from klausel.report import SCHEMA_VERSION, Report

if TYPE_CHECKING:
    from pydantic import TypeAdapter


def report_json(report: Report) -> bytes:
    return to_json(report, indent=2) + b"\n"


def render(request: Request) -> bytes:
    return report_json(request.reports[0])


def load_report(path: Path) -> Report:
    from klausel.reading import contents
    from klausel.reading.plain import decode

    try:
        data = contents(path)
        # A Windows shell saves redirected output as UTF-16, and editors add a byte order mark.
        text = data if data.startswith(b"{") else decode(data)
        _check_version(from_json(text))
        report = _adapter().validate_json(text)
    except (ValidationError, ValueError):
        raise _damaged() from None  # The cause would quote the contract.
    if not all(0 <= start <= end <= len(report.text) for start, end in _ranges(report)):
        raise _damaged()
    return report


def report_schema() -> dict[str, object]:
    """The JSON Schema of a report as it is written, with every key present."""
    from pydantic.json_schema import GenerateJsonSchema

    class Complete(GenerateJsonSchema):
        def field_is_required(self, field: object, total: bool) -> bool:
            return True

        def field_title_should_be_set(self, schema: object) -> bool:
            return False

    schema = _adapter().json_schema(mode="serialization", schema_generator=Complete)
    return {"$schema": Complete.schema_dialect, **schema}


@cache
def _adapter() -> "TypeAdapter[Report]":
    from pydantic import TypeAdapter

    return TypeAdapter(Report)


def _check_version(data: object) -> None:
    version = data.get("schema_version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > SCHEMA_VERSION:
        raise KlauselError(
            "The report was written by a newer release of Klausel. Update Klausel.",
            "Der Bericht stammt von einer neueren Klausel-Version. Bitte aktualisieren Sie Klausel.",
        )


def _ranges(item: object) -> Iterator[tuple[int, int]]:
    if hasattr(item, "start") and hasattr(item, "end"):
        yield item.start, item.end
    parts = [getattr(item, field.name) for field in fields(item)] if is_dataclass(item) else item
    for part in parts if isinstance(parts, list | tuple) else ():
        yield from _ranges(part)


def _damaged() -> KlauselError:
    return KlauselError(
        "The file is no Klausel report, or it is damaged. Analyse the contract again.",
        "Die Datei ist kein Klausel-Bericht oder beschädigt. Analysieren Sie den Vertrag erneut.",
    )
