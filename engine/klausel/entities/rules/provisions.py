"""The grammar that statutes and contracts share: "§§ 535, 556 Abs. 1 und 2", "Section 5.1(a)", "Anlage B"."""

import re
from dataclasses import dataclass, replace
from functools import cache

from klausel.entities.cues import any_in, either, folded, groups, meanings, words
from klausel.entities.rules import dates, money, periods
from klausel.entities.scanner import LETTER, Source

_SPELLINGS = [word for key in ("labels", "plural_labels") for row in groups("references", key).values() for word in row]
FIRST_OF_LABEL = "(?i:" + either(re.findall(r"\w+|.", word)[0] for word in _SPELLINGS) + ")"

_LABEL = rf"(?P<label>§\x20§|(?i:{any_in('references', 'labels', 'plural_labels')}))(?:(?<=[§.])|(?!{LETTER})) ?"
_SUFFIX = r"(?:[a-z](?!\w)|\x20[a-eg-z](?=\x20(?:[A-ZÄ§]|f\b|ff|de[rs]\b|und\b|bis\b)|,))?"
_ARABIC = rf"\d{{1,4}}(?:\.\d{{1,3}}){{0,5}}(?![\d/]|,\d\d\b(?!,)){_SUFFIX}"
_ROMAN = r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})(?:\.\d{1,2}){0,3}(?![\w'’])"
_CAPITAL = r"(?:[A-Z](?:[-.]?\d{1,2}){0,3}(?![\w'’]|-\w|\.\x20?[A-Za-z]\.)|[\"“][A-Z\d]{1,3}[,.]?[\"”])"
_BRACKET = r"\((?:\d{1,2}[a-z]?|[a-z]|aa|bb|cc|[ivx]{2,5}|[A-Z])\)"
_SMALL = r"(?:[a-z]|aa|bb|cc|dd)(?:\)|(?![\w.])|(?=\.(?!\x20?\w\.)))"
_NOT_A_WORD = rf"(?:(?!{LETTER})|(?=[A-Z]\w*[A-Z]))"
_BARE_PART = rf"\.?\x20?(?P<number>{_BRACKET})|\.? (?P<small>(?:[a-z]|aa|bb|cc)\))|(?<=\d[a-z])(?P<closing>\))"
_ORDINAL_PART = r",? (?P<number>\d)\. ?(?=Halbs|Hs|Alt|Var|Fall|Satz)"
_SHORTHAND = r" (?P<paragraph>[IV]{1,4})(?: (?P<sentence>\d))?(?= [A-Z]\w*[A-Z]| Nr)(?!\.)"
_FOLLOWING = r" ?(?:ff?\b\.?|ff(?=[A-Z])|et\.? seqq?\.?)"
_JOINT = (
    rf"(?:,? {either(words('references', 'joints'))} |,\x20?|"
    rf" ?(?P<range>{either(words('references', 'ranges'))})(?: einschließlich)? ?)"
)
_ROMANS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV"]
_MOST_PARTS = 60


@dataclass(frozen=True, slots=True)
class Part:
    label: str
    """Its normal form; empty for a bare "(2)" or "b)"."""
    number: str

    def __str__(self) -> str:
        return f"{self.label} {self.number}".strip()


@dataclass(frozen=True, slots=True)
class Provision:
    """One place, from the coarsest part to the finest."""

    parts: tuple[Part, ...]
    further: str = ""
    """What widens the last part, as in " und 2" or " ff."."""
    ends_range: bool = False

    def __str__(self) -> str:
        return " ".join(map(str, self.parts)) + self.further


@dataclass(frozen=True, slots=True)
class Listing:
    provisions: tuple[Provision, ...]
    end: int

    @property
    def label(self) -> str:
        return self.provisions[0].parts[0].label


def read_listing(source: Source, start: int, *, of_statute: bool) -> Listing | None:
    """The provisions listed at `start`. Before a law's name the list may repeat its label: "§ 5 und § 6 BGB"."""
    head = _read_part(source, start)
    if not head:
        return None
    part, end, plural = head
    provisions = [Provision((part,))]
    for _ in range(_MOST_PARTS):
        if finer := _read_finer(source, end, provisions[-1]):
            provisions[-1], end = finer
        elif following := _read_next(source, end, provisions[-1], plural, of_statute):
            provision, end = following
            if provision.further:
                provisions.pop()
            provisions.append(provision)
        else:
            break
    return Listing(tuple(provisions), end)


def rank(label: str) -> int:
    return int(meanings("references", "ranks").get(folded(label), 6))


def _read_part(source: Source, start: int) -> tuple[Part, int, bool] | None:
    """A label with its number, where it ends, and whether the label is a plural."""
    match = source.at(start, _LABEL)
    if not match:
        return None
    written = folded(match["label"])
    plural = meanings("references", "plural_labels").get(written)
    label = plural or meanings("references", "labels")[written]
    if source.language == "en" and written.startswith("paragraph"):
        label = "para."
    filler = source.at(match.end(), r"(?:Nr|No)\. ?") if rank(label) == 1 else None
    number = source.at((filler or match).end(), _numbering(label))
    return (Part(label, _bare(number[0])), number.end(), bool(plural)) if number else None


@cache
def _numbering(label: str) -> str:
    if label == "lit.":
        return rf"{_SMALL}|{_BRACKET}"
    if label == "Rule":
        return r"\d{1,3}[A-Za-z]?\d?(?:-\d{1,2})?(?!\w)"
    letters = f"|{_CAPITAL}" if label in words("references", "lettered") else ""
    return rf"{_ARABIC}(?:(?<=\d)[A-Z]\b)?{_NOT_A_WORD}|{_BRACKET}|{_ROMAN}{letters}"


def _bare(number: str) -> str:
    return re.sub(r"[,.]?[\"“”]|[\s()]", "", number)


def _read_finer(source: Source, start: int, provision: Provision) -> tuple[Provision, int] | None:
    """The provision, narrowed or widened by what follows it without a conjunction."""
    if following := source.at(start, _FOLLOWING):
        mark = " f." if following[0].strip(" .") == "f" else " ff."
        return replace(provision, further=provision.further + mark), following.end()
    if short := source.at(start, _SHORTHAND):
        if short["paragraph"] not in _ROMANS or len(provision.parts) > 1:
            return None
        parts = [Part("Abs.", str(_ROMANS.index(short["paragraph"]) + 1))]
        return _narrowed(provision, *parts, *[Part("Satz", n) for n in [short["sentence"]] if n]), short.end()
    if (bare := source.at(start, _BARE_PART)) and (bare["number"] or not _in_brackets(source, start)):
        number = bare["number"] or bare["small"]
        if bare[0].startswith(". ") and source.language == "en":
            return None
        return (_narrowed(provision, Part("", number)) if number else provision), bare.end()
    if (ordinal := source.at(start, _ORDINAL_PART)) and (label := source.at(ordinal.end(), _LABEL)):
        part = Part(meanings("references", "labels")[folded(label["label"])], ordinal["number"])
        return _narrowed(provision, part), label.end("label")
    gap = source.at(start, r"(?:,|\.(?= (?:Abs\.|Nr\.|Ziff\.|lit\.)))? ?")
    found = gap and _read_part(source, gap.end())
    if not gap or not found or rank(found[0].label) < min(6, rank(provision.parts[-1].label) + 1):
        return None
    if found[0].label == provision.parts[-1].label and not provision.further:
        return None
    return _narrowed(provision, found[0]), found[1]


def _narrowed(provision: Provision, *parts: Part) -> Provision:
    if provision.further:
        return replace(provision, further=" ".join([provision.further, *map(str, parts)]))
    return replace(provision, parts=(*provision.parts, *parts))


def _in_brackets(source: Source, position: int) -> bool:
    return bool(source.before(position, r"\([^()\n]*(?:\([^()\n]*\)[^()\n]*)?", reach=80))


def _read_next(
    source: Source, start: int, last: Provision, plural: bool, of_statute: bool
) -> tuple[Provision, int] | None:
    """What follows a comma, "und" or "bis": another section, or the last provision widened."""
    joint = source.at(start, _JOINT)
    if not joint:
        return None
    head, finest, is_range = last.parts[0], last.parts[-1], bool(joint["range"])
    if labelled := _read_part(source, joint.end()):
        part, end, _ = labelled
        if part.label == head.label:
            return (Provision((part,), ends_range=is_range), end) if of_statute else None
        inner = rank(part.label) == 6 and (len(last.parts) > 1 or of_statute)
        return (_widened(last, joint[0], str(part)), end) if inner else None
    if not finest.label or finest.label == "lit.":
        small = source.at(joint.end(), _SMALL if finest.label else rf"{_BRACKET}|[a-z]\)")
        if small and (of_statute or small[0][-1] == ")" or source.language == "de"):
            return (_widened(last, joint[0], small[0]), small.end()) if _follows(last, small[0]) else None
    number = source.at(joint.end(), _numbering(head.label))
    if not number or not (of_statute or _is_listed(source, joint, number, finest, plural)):
        return None
    if len(last.parts) == 1 or "." in number[0] or _is_section(number[0], head, plural):
        return Provision((Part(head.label, _bare(number[0])),), ends_range=is_range), number.end()
    return _widened(last, joint[0], number[0]), number.end()


def _widened(provision: Provision, joint: str, addition: str) -> Provision:
    return replace(provision, further=provision.further + re.sub(r"\s+", " ", joint) + addition)


def _follows(last: Provision, item: str) -> bool:
    """Whether "(c)" continues "5(a)", rather than a list that the sentence itself makes."""
    previous, following = _bare(last.parts[-1].number), _bare(item)
    roman = [bool(re.fullmatch("[ivx]+", number)) for number in (previous, following)]
    alike = roman[0] == roman[1] and previous.isdigit() == following.isdigit()
    return alike and (roman[0] or (len(previous), previous) < (len(following), following))


def _is_section(number: str, head: Part, plural: bool) -> bool:
    """Whether the 6 of "§§ 5 Abs. 1, 6" is a section; in "§ 5 Abs. 1, 2" the 2 is a paragraph."""
    value, section = (int(re.sub(r"\D.*", "", text) or 0) for text in (number, head.number))
    return value > 30 or (plural and (value > section or value > 9))


def _is_listed(source: Source, joint: re.Match[str], number: re.Match[str], finest: Part, plural: bool) -> bool:
    """Whether a number after a reference belongs to it, as in "§ 5 und 6", but not "§ 5 und 6 Monate"."""
    if any(rule.read(source, number.start()) for rule in (*periods.RULES, *money.RULES, *dates.RULES)):
        return False
    if number[0][0] == "(":
        return plural and not finest.number[0].isdigit()
    if finest.label and number[0][0].isdigit() != finest.number[0].isdigit():
        return False
    if joint[0].strip() in (",", "-") and not plural and "." not in number[0]:
        return not source.at(number.end(), r"\.? [A-ZÄÖÜ]")
    return True
