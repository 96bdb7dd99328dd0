"""Writes reports to files. A format's libraries are imported only when it is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from klausel.export.atomic import write_atomically
from klausel.export.request import Request
from klausel.messages import KlauselError, Language, Phrase
from klausel.models import ContractModel, builtin_models
from klausel.report import Report


@dataclass(frozen=True, slots=True)
class Format:
    key: str
    label: Phrase
    suffix: str
    module: str
    """The module of this package whose `render` turns a Request into the file's bytes."""
    many: bool = False
    """Whether one file can hold several contracts."""
    needs_source: bool = False


FORMATS: Mapping[str, Format] = {
    entry.key: entry
    for entry in (
        Format("json", Phrase("Report (JSON)", "Bericht (JSON)"), ".json", "json_report"),
        Format("xlsx", Phrase("Table (Excel)", "Tabelle (Excel)"), ".xlsx", "workbook", many=True),
        Format("csv", Phrase("Table (CSV)", "Tabelle (CSV)"), ".csv", "delimited", many=True),
        Format("memo", Phrase("Review memo (Word)", "Prüfvermerk (Word)"), ".docx", "memo"),
        Format(
            "comments",
            Phrase("Contract with comments (Word)", "Vertrag mit Kommentaren (Word)"),
            ".docx",
            "comments",
            needs_source=True,
        ),
        Format("conll", Phrase("Training data (CoNLL)", "Trainingsdaten (CoNLL)"), ".conll", "conll", many=True),
        Format("muc", Phrase("Marked-up text (MUC XML)", "Ausgezeichneter Text (MUC-XML)"), ".xml", "muc"),
        Format("xmi", Phrase("Annotations (UIMA CAS XMI)", "Annotationen (UIMA CAS XMI)"), ".xmi", "xmi"),
    )
}


def write(
    key: str,
    target: Path,
    reports: Sequence[Report],
    *,
    source: Path | None = None,
    models: Mapping[str, ContractModel] | None = None,
    language: Language = "de",
    password: str | None = None,
    failures: Sequence[tuple[str, KlauselError]] = (),
) -> None:
    """Writes one file, whole or not at all, and never over one of the contracts. Request explains the arguments."""
    chosen = FORMATS[key]
    if len(reports) != 1 and not chosen.many:
        raise KlauselError("This format holds exactly one contract.", "Dieses Format fasst genau einen Vertrag.")
    request = Request(reports, models or builtin_models(), language, source, password, failures)
    if request.is_contract(target):
        raise KlauselError(
            "A contract is never overwritten. Choose another name for the export.",
            "Ein Vertrag wird nie überschrieben. Wählen Sie für den Export einen anderen Namen.",
        )
    write_atomically(target, import_module(f"{__name__}.{chosen.module}").render(request))
