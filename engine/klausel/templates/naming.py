"""Gives each blank a name and a kind, from its placeholder or else from its label and surroundings."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import cast

from klausel.document import Document
from klausel.entities.cues import either, groups, meanings, words
from klausel.entities.tokens import split_sentences
from klausel.messages import Language
from klausel.templates.marks import LONGEST_LABEL, Mark
from klausel.templates.template import Blank, BlankKind

GAP = "□"
"""Stands for another blank in the surroundings."""
_REACH = 300
_NUMBER = re.compile(r"^(?:§ ?\d+\w?|\(?\w\)|\(?\d+\)|\d+(?:\.\d+)*\.?|[IVX]+\.|•) ")


@dataclass(frozen=True, slots=True)
class Surroundings:
    before: str
    """The paragraph up to the blank."""
    after: str
    label: str
    """What stands to its left with a colon, in the cell to its left or above it, or in the caption below it."""
    header: str
    """The top of its column, in a table."""
    paragraph: int

    @property
    def is_dateline(self) -> bool:
        """As in "Köln, den ____"."""
        return self.before.endswith(", den ") and len(self.before.split()) <= 4 and not self.after[:2].strip(" .\t")

    @property
    def sentence(self) -> str:
        """The sentence up to the blank."""
        return self.before[split_sentences(self.before + "x", "de")[-1].start :]


def name_blanks(document: Document, marks: Sequence[Mark]) -> tuple[Blank, ...]:
    counts = Counter(mark.placeholder for mark in marks if mark.kind != "choice")
    # "Datum" could be any date, while "Datum3" is how its author tells it apart.
    telling = {name for name in counts if not is_generic(name) or (counts[name] == 1 and name[-1:].isdigit())}
    used = Counter(map(_shortened, telling))
    blanks = []
    for mark, around in zip(marks, surroundings(document, marks), strict=True):
        placeholder = "" if mark.placeholder.casefold() in words("blanks", "prompts") else mark.placeholder
        kind = _kind(mark, placeholder, around, document.text[mark.start : mark.end])
        if placeholder in telling:
            name = _shortened(placeholder)
        else:
            name = placeholder if mark.kind == "choice" else _described(placeholder, kind, around, document)
            used[name] += 1
            name = f"{name} ({used[name]})" if used[name] > 1 else name
        blanks.append(Blank(mark.start, mark.end, name, kind, placeholder))
    return tuple(blanks)


def name_words(name: str) -> list[str]:
    """The telling words of a name in any style: snake_case, camelCase or prose. Examples are left out."""
    spaced = re.sub(r"(?<=[a-zäöü])(?=[A-ZÄÖÜ][a-zäöü])", " ", _shortened(name))
    found = re.findall(r"[^\W\d_]+", spelled(spaced))
    return [word for word in found if word not in listed("fillers")]


def spelled(text: str) -> str:
    """In lower case and without umlauts, as the names of fields often are."""
    return text.casefold().replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")


def is_generic(name: str) -> bool:
    """Whether it only says what kind of value is wanted, as "Betrag" or "PLZ, Ort" do."""
    return all(word in listed("generic") for word in name_words(name))


def kind_named(name: str) -> BlankKind | None:
    """The kind that a name tells, going by its head noun: the last word, or the last before "of" or "des"."""
    head = re.split(rf"(?i) {either(words('blanks', 'genitives'))} ", name)[0]
    endings = meanings("blanks", "kind_named")
    for word in (*reversed(name_words(head)), *name_words(name)):
        for ending in (word, *(word[cut:] for cut in range(2, len(word) - 3))):
            if ending in endings:
                return cast(BlankKind, endings[ending])
    return None


def kind_label(kind: BlankKind, language: Language) -> str:
    return groups("blanks", f"kind_labels_{language}")[kind][0]


def masked_lines(document: Document, places: Sequence[Mark | Blank]) -> list[str]:
    """The paragraphs, with each blank turned into a run of `GAP` as long as it."""
    text = list(document.text)
    for place in places:
        text[place.start : place.end] = GAP * (place.end - place.start)
    return ["".join(text[paragraph.start : paragraph.end]) for paragraph in document.paragraphs]


def surroundings(document: Document, places: Sequence[Mark | Blank]) -> Iterator[Surroundings]:
    lines, paragraphs = masked_lines(document, places), document.paragraphs
    starts = [paragraph.start for paragraph in paragraphs]
    cells = {p.cell: line for p, line in zip(paragraphs[::-1], lines[::-1], strict=True) if p.cell}
    table = {(cell.table, cell.row, cell.column): line for cell, line in cells.items()}
    for place in places:
        index = max(bisect_right(starts, place.start) - 1, 0)
        line, cell = lines[index], paragraphs[index].cell
        start, end = place.start - starts[index], place.end - starts[index]
        before = _NUMBER.sub("", _collapsed(line[max(start - _REACH, 0) : start]))
        after = _collapsed(line[end : end + _REACH])
        left = header = ""
        if cell:
            row = (table.get((cell.table, cell.row, column), "") for column in range(cell.column))
            left = next((text for text in row if _is_wording(text.split("(")[0])), "")
            header = table.get((cell.table, 0, cell.column), "") if cell.row else ""
        above, below = lines[index - 1] if index else "", "".join(lines[index + 1 : index + 2])
        if cell:
            below = table.get((cell.table, cell.row + 1, cell.column), "") if cells[cell] == line else below
        label = _defined_term(before, after) or _label_before(before) or left
        if not label and not re.search(r"\w", before + after):
            label = (above if above.endswith(":") else "") or _caption(below, before.count(GAP), after.count(GAP))
        yield Surroundings(before, after, _collapsed(label).strip(": "), _collapsed(header), index)


def _collapsed(text: str) -> str:
    return re.sub(f"{GAP}+", GAP, text)


def _is_wording(text: str) -> bool:
    return GAP not in text and any(map(str.isalpha, text))


def _defined_term(before: str, after: str) -> str:
    found = re.match(r" ?\(the [“\"]([^”\"]+)", after) or re.search(rf"[“\"]([^”\"]+)[”\"] means[^{GAP}]*$", before)
    return found[1] if found else ""


def _label_before(before: str) -> str:
    found = re.search(rf"([^{GAP}\t:;]+)(?::|\t)[^:\w]*(?:\w{{1,5}}\.? ?){{0,2}}$", before)
    label = found[1].strip(" ,.(") if found else ""
    return label if len(label.split()) <= LONGEST_LABEL else ""


def _caption(line: str, earlier: int, later: int) -> str:
    """Captions that stand side by side belong to the blanks above them, in order."""
    captions = re.findall(r"\(([^()]+)\)", line) or line.split("\t")
    caption = captions[earlier] if len(captions) == earlier + later + 1 else " ".join(captions)
    fits = (
        _is_wording(caption) and len(caption.split()) <= LONGEST_LABEL and not _NUMBER.match(line) and "„" not in line
    )
    return caption if fits and not line.endswith(":") and (not caption.islower() or "(" in line) else ""


def _kind(mark: Mark, placeholder: str, around: Surroundings, shown: str) -> BlankKind | None:
    if mark.kind in ("tick", "choice"):
        return "tick" if mark.kind == "tick" else "choice"
    if re.fullmatch(r"(?:\w+[./-]){2}\w+", shown) and not placeholder:
        return "date"
    for kind, unit in _patterns("kind_after", r"(?i) ?{}(?!\w)"):
        if unit.match(around.after):
            return kind
    if named := kind_named(placeholder) or (None if around.before.endswith(", ") else kind_named(around.label)):
        return named
    for kind, lead in _patterns("kind_before", r"(?i)(?:(?<!\w)|(?=,)){}:? ?$"):
        if lead.search(around.before[-40:]):
            return kind
    is_bare_line = not placeholder and not around.label and not re.search(r"[\w,]", around.before + around.after)
    return "signature" if is_bare_line and mark.end - mark.start > 20 else None


def _described(placeholder: str, kind: BlankKind | None, around: Surroundings, document: Document) -> str:
    if kind == "tick":
        return _shortened(around.after.strip().split(GAP)[0]) or _shortened(around.before.split(GAP)[-1]) or "☐"
    if around.is_dateline:
        return placeholder or kind_label("date", document.language)
    noun = _noun_before(around) if document.language == "de" else " ".join(around.sentence.split(GAP)[-1].split()[-4:])
    unit = re.match(r" ?([A-ZÄÖÜ]\w{3,}|m²)", around.after)
    candidates = (around.label, noun, unit and unit[1], around.header.replace(GAP, ""))
    subject = next(filter(None, (_shortened(candidate or "") for candidate in candidates)), "")
    general = placeholder or kind_label(kind or "text", document.language)
    if not subject or set(name_words(subject)) <= set(name_words(general)):
        return general
    return f"{subject}: {placeholder}" if placeholder else subject


def _noun_before(around: Surroundings) -> str:
    """The nearest telling noun with what follows it, or else the last words: "Kaution", "Vertrag beginnt am"."""
    said = around.sentence.split(GAP)[-1].strip(" ,;:(").split()[-8:]
    if said[-1:] == ["beträgt"] and (subjects := [word for word in said if word.istitle() and kind_named(word)]):
        return subjects[0].strip(",;:()")
    for index in range(len(said) - 1, -1, -1):
        word = said[index].strip(",;:()")
        if word[:1].isupper() and not set(name_words(word)) <= listed("vague"):
            short = len(said) - index <= 4 and said[-1] in words("blanks", "prepositions")
            return " ".join(said[index:]) if short and "Höhe" not in said else word
    return "" if listed("vague").issuperset(name_words(" ".join(said[-3:]))) else " ".join(said[-3:])


def _shortened(text: str) -> str:
    """Without examples, remarks and loose ends, and of a length that a list can show."""
    kept = re.split(r"(?i),? \(?(?:z\. ?B\.|e\.g\.)| \(|\t", text)[0].split()
    return (" ".join(kept[:8]) + " …" * (len(kept) > 8)).strip(f" ,;:(){GAP}")


@cache
def listed(key: str) -> frozenset[str]:
    return frozenset(words("blanks", key))


@cache
def _patterns(key: str, shape: str) -> list[tuple[BlankKind, re.Pattern[str]]]:
    return [(cast(BlankKind, k), re.compile(shape.format(either(cues)))) for k, cues in groups("blanks", key).items()]
