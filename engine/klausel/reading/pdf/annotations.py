"""What lies on top of a page: form fields, typed-in text, strike-outs and comments."""

from dataclasses import dataclass, field

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from klausel.reading.assembly import Input, tick_box
from klausel.reading.characters import normalise
from klausel.reading.pdf.bulk import wide_text

Rectangle = tuple[float, float, float, float]
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


@dataclass(slots=True)
class Annotations:
    """Rectangles are in the PDF's own coordinates."""

    entries: list[tuple[Input, str]] = field(default_factory=list)
    places: list[Rectangle] = field(default_factory=list)
    """One for each entry."""
    strikes: list[Rectangle] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


def read_annotations(page: pdfium.PdfPage) -> Annotations:
    found = Annotations()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
            _add(found, annotation, page.formenv)
        raw.FPDFPage_CloseAnnot(annotation)
    return found


def _add(found: Annotations, annotation: object, form: object) -> None:
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    contents = _string(annotation, b"Contents")
    place = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, place)
    entry = None
    if kind == raw.FPDF_ANNOT_WIDGET:
        entry = _field(annotation, form)
    elif kind == raw.FPDF_ANNOT_FREETEXT and contents and _string(annotation, b"IT") != "FreeTextCallout":
        entry = Input(filled=True), contents
    elif contents and kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
        found.comments.append(" ".join(contents.split()))
    if entry and place.left != place.right and place.top != place.bottom:
        found.entries.append(entry)
        found.places.append((place.left, place.bottom, place.right, place.top))
    if kind == raw.FPDF_ANNOT_STRIKEOUT:
        found.strikes += _marked_areas(annotation) or [(place.left, place.bottom, place.right, place.top)]


def _field(widget: object, form: object) -> tuple[Input, str] | None:
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    if kind == raw.FPDF_FORMFIELD_PUSHBUTTON:
        return None
    if kind == -1:  # merging files often loses the form's catalogue, but not its widgets
        name, value = _string(widget, b"T"), _string(widget, b"V")
        if state := _string(widget, b"AS"):
            return _tick_box(name, state != "Off")
        return Input(name, "text", bool(value)), value
    name = wide_text(raw.FPDFAnnot_GetFormFieldName, form, widget)
    if kind in _TICKED:
        return _tick_box(name, bool(raw.FPDFAnnot_IsChecked(form, widget)))
    value = wide_text(raw.FPDFAnnot_GetFormFieldValue, form, widget)
    if kind in _CHOICES:
        options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
        chosen = [option for option in options if raw.FPDFAnnot_IsOptionSelected(form, widget, option)]
        value = ", ".join(wide_text(raw.FPDFAnnot_GetOptionLabel, form, widget, option) for option in chosen) or value
    value = normalise(value).strip()
    return Input(name, "text", bool(value)), value


def _tick_box(name: str, ticked: bool) -> tuple[Input, str]:
    run = tick_box(ticked, name)
    return run.input or Input(), run.text


def _string(annotation: object, key: bytes) -> str:
    return normalise(wide_text(raw.FPDFAnnot_GetStringValue, annotation, key)).strip()


def _marked_areas(annotation: object) -> list[Rectangle]:
    areas = []
    quad = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        areas.append((min(xs), min(ys), max(xs), max(ys)))
    return areas
