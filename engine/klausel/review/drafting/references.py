"""References that lead nowhere, or to another clause than the one that they name."""

import re
from collections.abc import Iterator

from klausel.document import Span
from klausel.entities.cues import either, words
from klausel.entities.rules.provisions import read_listing
from klausel.messages import Phrase
from klausel.report import Entity
from klausel.review.drafting.draft import Draft, Slip, UncheckableError, around, cue, within

_NUMBER = r"\d+(?:\.\d+)*|\b[IVX]+\b"
_OWN_NUMBER = re.compile(
    rf"(?m)(?:^|(?<=[.:;] )|(?<=\t))[^\w\n]{{0,4}}(?:(?i:section|article|clause|artikel|art\.|ziffer) )?({_NUMBER})"
    r"(?=[.):]?(?:\s+[-(\"“A-ZÄÖÜ\[]|$)| [^.\n]{1,80}$)"
)
_RUN_IN_NUMBER = re.compile(
    r"(?<![\w.,])(\d{1,2}(?:\.\d{1,2})+|\d{1,2}(?=\. [A-Z]{3})|(?<=[A-Z]{2} )\d{1,2}(?=\. ))\.? +[\"“A-Za-zÄÖÜ(]"
)
_RUN_IN_HEADING = re.compile(rf"(?<![a-z,] )(?:Section|SECTION|CLAUSE|Article|ARTICLE) ({_NUMBER})\.? (?:- )?[A-Z]")
_RUN_IN_LETTER = re.compile(r"(?<=[.:;] )\(?([a-zA-Z])\) ")
_FURTHER = r"(?: ?\([^()]*\)|-|,? (?:and|or|und|oder) (?:Section |§ )?\d[\d.]*+)*"
_NAMED = re.compile(r" \([„“\"]?([A-ZÄÖÜ][^()\n]{2,60}?)[“”\"]?\)")
_MOST_SLIPS = 3


def dangling(draft: Draft) -> Iterator[Slip]:
    references = [
        entity
        for entity in draft.entities("XREF")
        if entity.subtype in ("clause", "relative") and draft.part(entity.start) != "annex"
    ]
    slips = [*_broken_fields(draft), *_misnamed(draft, references)]
    lost = _lost(draft, [entity for entity in references if not entity.target])
    # So many misses mean that the numbering was not recognised, or that another document is meant.
    distinct = len({entity.value for entity in lost})
    unnumbered = not any(clause.number for clause in draft.report.clauses)
    if lost and (unnumbered or distinct > max(_MOST_SLIPS, len(references) / 10)):
        if not slips:
            raise UncheckableError
        lost = []
    yield from slips
    for entity in lost:
        quoted = draft.quote(entity)
        message = Phrase(
            f"The text refers to “{quoted}”, but the contract has no such clause.",
            f"Der Text verweist auf „{quoted}“; eine solche Bestimmung enthält der Vertrag nicht.",
        )
        yield Slip(entity, message)


def _lost(draft: Draft, unresolved: list[Entity]) -> list[Entity]:
    if not unresolved or _is_amendment(draft):
        return []
    known = {number for clause in draft.report.clauses for number in re.findall(_NUMBER, clause.number)}
    overlooked = _printed_numbers(draft) - known
    # Where numbers stand inside lines, the clause tree is incomplete, and only a number printed nowhere is missing.
    if sum("." in number for number in overlooked) > 1:
        overlooked |= known | {number.partition(".")[0] for number in known | overlooked}
    letters = set(_RUN_IN_LETTER.findall(draft.text))
    # A lettered clause without a parent shows that the number above it was not recognised.
    letters |= {clause.number.strip("()") for clause in draft.report.clauses if clause.level == 1} - known
    highest = max((int(number.partition(".")[0]) for number in known if number[0].isdigit()), default=0)
    lost = []
    for entity in unresolved:
        listing = read_listing(draft.source(entity.start), entity.start, of_statute=False)
        provisions = listing.provisions if listing else ()
        heads = {provision.parts[0].number for provision in provisions}
        if heads & overlooked or not all(re.fullmatch(r"[\d.]+[a-z]?|[IVX]+", head) for head in heads):
            continue
        if heads <= known and any(provision.parts[-1].number.strip("()") in letters for provision in provisions):
            continue
        is_remote = any(head.isdigit() and int(head) > 2 * highest + 20 for head in heads)
        if cue("this_contract", r"(?: \([^()]*\))? {}").match(draft.after(entity, 80)) or not (
            is_remote or _may_lead_elsewhere(draft, entity, heads - known)
        ):
            lost.append(entity)
    return lost


def _is_amendment(draft: Draft) -> bool:
    opening = (line for line in draft.text[:400].lower().split("\n")[:6] if len(line) < 120 and line[:1].isalpha())
    amendments = words("references", "amendments")
    calls_itself = re.search(rf"\b(?:[Tt]his|[Dd]iese[mnrs]?) (?=[A-ZÄ])(?i:{either(amendments)})\b", draft.text[:3000])
    return bool(calls_itself) or any(word in line for line in opening for word in amendments)


def _printed_numbers(draft: Draft) -> set[str]:
    """What looks like the number of a clause, wherever it stands."""
    run_in = (
        found for found in _RUN_IN_NUMBER.finditer(draft.text) if not around(draft.report.entities, found.start())
    )
    return {*_OWN_NUMBER.findall(draft.text), *_RUN_IN_HEADING.findall(draft.text), *(found[1] for found in run_in)}


def _may_lead_elsewhere(draft: Draft, reference: Entity, numbers: set[str]) -> bool:
    sentence, section = draft.sentence(reference.start), draft.section(reference.start)
    earlier = within(draft.report.entities, max(section.start, reference.start - 1000), reference.start)
    cited = [citation for entity in earlier if isinstance(entity.value, tuple) for citation in entity.value]
    return bool(
        any(citation.id.rpartition(" ")[2] in numbers for citation in cited)
        or (reference.text.startswith("Nr") and any("Nr" in citation.detail for citation in cited))
        or cue("elsewhere", _FURTHER + "+,? {}").match(draft.after(reference, 80))
        or cue("other_text").search(draft[sentence])
        or (reference.subtype == "relative" and re.search(r"§ ?\d", draft.text[sentence.start : reference.start]))
    )


def _broken_fields(draft: Draft) -> Iterator[Slip]:
    message = Phrase(
        "Word has lost the target of this cross-reference.", "Word hat das Ziel dieses Querverweises verloren."
    )
    for found in cue("broken_reference").finditer(draft.text):
        yield Slip(Span(*found.span()), message)


def _misnamed(draft: Draft, references: list[Entity]) -> Iterator[Slip]:
    """As in "§ 7 (Kaution)", where that is the heading of § 8."""
    headed = {clause.heading.casefold(): clause for clause in draft.report.clauses if clause.number and clause.heading}
    for reference in references:
        named, target = _NAMED.match(draft.text, reference.end), reference.target
        meant = named and headed.get(named[1].casefold())
        if not named or not meant or not target or cue("elsewhere", " {}").match(draft.text, named.end()):
            continue
        wording = draft.text[draft.section(target.start).start : target.end].casefold()
        is_other_number = re.findall(_NUMBER, meant.number)[:1] != re.findall(_NUMBER, reference.text)[:1]
        if is_other_number and meant.heading.casefold() not in wording:
            quoted, number = draft.quote(reference), meant.number.rstrip(".")
            message = Phrase(
                f"The text refers to “{quoted}”, but “{meant.heading}” is the heading of {number}.",
                f"Der Text verweist auf „{quoted}“; „{meant.heading}“ ist aber die Überschrift von {number}.",
            )
            yield Slip(Span(reference.start, named.end()), message, (draft.line(target.start), draft.line(meant.start)))
