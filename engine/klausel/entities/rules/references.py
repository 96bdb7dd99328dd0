"""References: to a statute if the name of a law follows, else to a part of the contract."""

import re
from collections.abc import Iterator
from dataclasses import replace

from klausel.entities.cues import either, words
from klausel.entities.rules.laws import Law, citation, read_law, start_of_english_name
from klausel.entities.rules.provisions import FIRST_OF_LABEL, Listing, Provision, read_listing
from klausel.entities.scanner import Rule, Source
from klausel.report import Citation, Entity

_TO_LAW = r"\.?,? ?(?:(?:des|der|of(?: the)?|under the|OF THE) )?"
_SOME_LAW = r" (?:de[rs]|dieses|of (?:the|such|that)) (?:\w+ )?(?:Gesetzes|Verordnung|\w*kommens|Act|Code)\b"
_VERSION = r" [an](?:\. ?F\.|F\b)"
_OTHER_DOCUMENT = (
    r"(?: \([^()\n]{1,60}\))? (?:(?:des|der|of(?: the)?) (?!(?:vorliegend|hiesig|this|these))(?:[\w'’-]+ ){0,3}?)?"
    rf"(?<=\x20)(?=[A-ZÄÖÜ])(?P<name>[\w-]*?(?i:{either(words('references', 'documents'))}))\b"
)
_AMERICAN = (
    r"(?P<title>\d{1,2}),? (?P<code>U\.?\x20?S\.?\x20?C\.?(?:A\.)?|C\.?\x20?F\.?\x20?R\.?)"
    r" ?(?:§§?|(?i:sections?|sec\.|parts?))? ?"
    r"(?P<section>\d+[a-z]{0,2}(?:[.-]\d+[a-z]?){0,2})(?P<detail>(?:\(\w{1,4}\))*(?:,? et\.? seq\.)?)"
)
_NOUN = r"(?<![.!?)]\x20)(?<=[^\n])\b[A-ZÄÖÜ][\w-]+"
_BEFORE_NUMBER = rf"\b(?i:{either(words('references', 'before_number'))})"
_LONGEST_RANGE = 12


def _reference(source: Source, start: int) -> Entity | None:
    listing = read_listing(source, start, of_statute=True)
    if not listing or source.before(start, r"\w-(?!\x20)", reach=2):
        return None
    statutory = listing.label in words("references", "statutory")
    gap = source.at(listing.end, _TO_LAW)
    law = gap and read_law(source, gap.end(), after_section=statutory)
    if gap and law and _belongs(source, start, listing, gap[0], law):
        version = source.at(law.end, _VERSION)
        return source.entity(start, version.end() if version else law.end, "REF", law.kind, _cited(listing, law))
    if statutory and (unnamed := source.at(listing.end, _SOME_LAW)):
        return source.entity(start, unnamed.end(), "REF", "GS", None)
    if statutory and (earlier := _law_before(source, start)):
        return source.entity(earlier[0], listing.end, "REF", earlier[1].kind, _cited(listing, earlier[1]))
    listing = read_listing(source, start, of_statute=False)
    return _internal(source, start, listing) if listing else None


def _law_before(source: Source, start: int) -> tuple[int, Law] | None:
    """The law in "BGB § 551" or "California Civil Code Section 1542", and where it begins."""
    begin = None
    if code := source.before(start, r"\b(?:Code|Act)", reach=10):
        begin = start_of_english_name(source, code.start())
    elif source.text[start] == "§" and (word := source.before(start, r"(?<![\w-])[A-Z]\w*[A-Z](?=\x20)", reach=20)):
        begin = None if source.before(word.start(), r"\d\w?|f\.|\)") else word.start()
    law = None if begin is None else read_law(source, begin, after_section=False)
    return (begin, law) if begin is not None and law else None


def _belongs(source: Source, start: int, listing: Listing, gap: str, law: Law) -> bool:
    """Whether the law is that of the provision, and not the heading in "§ 9 Mindestlohngesetz"."""
    joined = bool(gap.strip(" .,"))
    if source.starts_line(start) and not joined and (not law.certain or source.at(law.end, r" ?(?:\n|$)")):
        return False
    if gap.startswith(". ") and (joined or not source.at(law.end - 1, "[A-Z]")):
        return False
    return joined or (listing.label in words("references", "statutory") and "," not in gap)


def _cited(listing: Listing, law: Law) -> tuple[Citation, ...]:
    citations = []
    for provision in _spelled_out(listing):
        head = provision.parts[0]
        detail = str(replace(provision, parts=provision.parts[1:])).strip()
        if head.label in words("references", "statutory"):
            cited = citation(law.name, head.number, detail, article=head.label == "Art.")
        else:
            cited = citation(law.name, detail=str(provision))
        citations.append(replace(cited, url=law.url or cited.url))
    return tuple(citations)


def _spelled_out(listing: Listing) -> Iterator[Provision]:
    """The provisions, with the numbers inside a short range."""
    previous = ""
    for provision in listing.provisions:
        head = provision.parts[0]
        if provision.ends_range:
            low, high = (int(re.sub(r"\D.*", "", number) or 0) for number in (previous, head.number))
            inside = range(low + 1, high + (not head.number.isdigit()))
            if len(inside) <= _LONGEST_RANGE:
                yield from (Provision((replace(head, number=str(number)),)) for number in inside)
        previous = head.number
        yield provision


def _internal(source: Source, start: int, listing: Listing) -> Entity | None:
    label, number = listing.label, listing.provisions[0].parts[0].number
    written = source.text[start : listing.end]
    if label in ("Alt.", "Halbsatz") or re.match(
        r"[SsZz](?:\b|\d)|(?i:nos?\.|part\b(?<!Part))|Art\b(?!\.)|Teile\b|Punkte", written
    ):
        return None
    if label == "Nr." and (len(number.split(".")[0]) > 2 or source.before(start, _NOUN)):
        return None
    if label in ("Teil", "Part") and source.before(start, _NOUN):
        return None
    if label == "Rule":
        return source.entity(start, listing.end, "REF", "VO", (Citation(f"Rule {number}"),))
    if re.match(r"\d{4}", number) and label not in ("§", "Section"):
        return None
    if label != "§" and source.at(listing.end, r" ?(?:%|€|EUR\b|Euro\b|m²|qm\b)"):
        return None
    subtype = "clause"
    if label in words("references", "annexes"):
        subtype = "annex"
    elif (label in words("references", "relative") and "." not in number) or re.match(r"[a-zA-Z-]+ \(", written):
        subtype = "relative"
    if _is_of_another_document(source, listing.end):
        subtype = "external"
    joined = [(" bis " if provision.ends_range else ", ") + str(provision) for provision in listing.provisions]
    value = "".join(joined).removeprefix(", ")
    entity = source.entity(start, listing.end, "XREF", subtype, value if source.language == "de" else _english(value))
    # "Nr. 58" may number a flat. It counts only if the contract turns out to have such a clause.
    return replace(entity, confidence=0.5) if label == "Nr." and not _introduced(source, start) else entity


def _english(value: str) -> str:
    return re.sub(r"(?<=[\d)]) \(", "(", value).replace(" bis ", " to ").replace("Art. ", "Article ")


def _introduced(source: Source, start: int) -> bool:
    return bool(source.before(start, _BEFORE_NUMBER))


def _is_of_another_document(source: Source, end: int) -> bool:
    match = source.at(end, _OTHER_DOCUMENT)
    if not match or not (match["name"].isupper() or re.search(r"\b(?:des|der|of)\b", match[0])):
        return False
    title = source.text[:200].lower().partition("\n")[0]
    if any(word in title for word in words("references", "amendments")):
        return True
    name = re.sub(r"e?s$", "", match["name"].lower())
    if re.search(r"\b(?:des|of the|der) +(?:Vertrag|Agreement|Contract|Vereinbarung)", match[0]):
        return False
    return source.language == "en" or name not in title


def _american(source: Source, start: int) -> Entity | None:
    match = source.at(start, _AMERICAN)
    if not match:
        return None
    statute = match["code"].startswith("U")
    cited = Citation(
        f"{match['title']} {'U.S.C.' if statute else 'C.F.R.'} {match['section']}", match["detail"].strip(", ")
    )
    return source.entity(start, match.end(), "REF", "GS" if statute else "VO", (cited,))


RULES = (Rule(FIRST_OF_LABEL, _reference), Rule(r"\d\d?", _american))
