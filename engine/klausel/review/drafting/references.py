"""References that lead nowhere, or to another clause than the one that they name."""

import re
from collections.abc import Iterator

from klausel.document import Span
from klausel.entities.cues import words
from klausel.entities.rules.provisions import read_listing
from klausel.messages import Phrase
from klausel.report import Entity
from klausel.review.drafting.draft import Draft, Slip, UncheckableError, cue

_OWN_NUMBER = re.compile(
    r"(?:^|(?<=[.:;] )|(?<=\t))[^\w\n]{0,4}(?:(?i:section|article|clause|artikel|art\.|ziffer) )?"
    r"(\d+(?:\.\d+)*|[IVX]+)(?=[.):]?(?:\s+[-(\"“A-ZÄÖÜ\[]|$))",
    re.MULTILINE,
)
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
    title = draft.text[:200].lower().partition("\n")[0]
    if not unresolved or any(word in title for word in words("references", "amendments")):
        return []
    statutes = {
        citation.id.rpartition(" ")[2]
        for entity in draft.entities("REF")
        if isinstance(entity.value, tuple)
        for citation in entity.value
    }
    known = {number for clause in draft.report.clauses for number in re.findall(r"\d+(?:\.\d+)*|[IVX]+", clause.number)}
    overlooked = set(_OWN_NUMBER.findall(draft.text)) - known
    lost = []
    for entity in unresolved:
        listing = read_listing(draft.source(entity.start), entity.start, of_statute=False)
        heads = {provision.parts[0].number for provision in listing.provisions} if listing else set()
        if heads & overlooked:
            continue
        following = draft.after(entity, 80)
        if cue("this_contract", r"(?: \([^()]*\))? {}").match(following) or not (
            (heads - known) & statutes or _may_lead_elsewhere(draft, entity, following)
        ):
            lost.append(entity)
    return lost


def _may_lead_elsewhere(draft: Draft, reference: Entity, following: str) -> bool:
    sentence = draft.sentence(reference.start)
    return bool(
        cue("elsewhere", r"(?: ?\([^()]*\))*,? {}").match(following)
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
        section = draft.section(target.start)
        if meant.heading.casefold() not in draft.text[section.start : target.end].casefold():
            quoted = draft.quote(reference)
            message = Phrase(
                f"The text refers to “{quoted}”, but “{meant.heading}” is the heading of {meant.number}",
                f"Der Text verweist auf „{quoted}“; „{meant.heading}“ ist aber die Überschrift von {meant.number}",
            )
            yield Slip(
                Span(reference.start, named.end()),
                Phrase(message.en.rstrip(".") + ".", message.de.rstrip(".") + "."),
                (draft.line(target.start), draft.line(meant.start)),
            )
