"""Gives the parties their roles: by the party block, by what the contract says they do, or by elimination."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from klausel.document import Span
from klausel.entities.cues import either
from klausel.fields.candidates import Candidate
from klausel.fields.cues import party_cue, simplified, term_for
from klausel.fields.party_block import HEAD_LENGTH, Party, read_block
from klausel.fields.party_names import Name, find_names, has_legal_form
from klausel.fields.ranking import read_terms, weigh
from klausel.fields.wording import Wording
from klausel.models import Attribute
from klausel.report import Field

TELLING_MENTIONS = 100
FREQUENT = 5
SIGNATURE_LINE, SIGNATURE_REACH = 60, 200


def read_parties(wording: Wording, roles: Sequence[Attribute]) -> list[Field]:
    """The parties, each followed by its representatives."""
    if not roles:
        return []
    named = read_block(wording, roles)
    fields = []
    by_key = {role.key: role for role in roles}
    if "shareholder" in by_key:
        fields += read_terms(wording, [by_key.pop("shareholder")], Span(0, len(wording.text)))
        if not any(field.value for field in fields):
            fields = list(_fields(wording, "shareholder", [party for party in named if party.introduced or party.role]))
    if "party" in by_key:
        del by_key["party"]
        fields += _fields(wording, "party", _all_sides(wording, [p for p in named if p.role in (None, "party")]))
    if by_key:
        fields += _sides(wording, list(by_key.values()), named)
    return fields


def _all_sides(wording: Wording, named: list[Party]) -> list[Party]:
    """The parties of a contract whose sides have no fixed roles."""
    parties = _distinct([party for party in named if party.introduced])
    if len(parties) < 2:
        defined = [party for party in named if party.role or party_cue("party_aliases").search(party.alias)]
        parties = _distinct([*parties, *defined])
    if len(parties) < 2:
        signing = [Party(name, introduced=False) for name in _signatories(wording) if not _is_kin(name, parties)]
        listed = [party for party in named if party.listed]
        others = [*signing, *(party for party in listed if party.alias), *_addressee(wording, listed, parties)]
        parties = _distinct([*parties, *others])[:2] or _pair(wording, listed)
    if len(parties) < 2 and all(party.name.person for party in parties):
        # A one-sided undertaking is owed to the firm that it defines or keeps naming.
        for firm in [party for party in named if has_legal_form(party.name.value)][:1]:
            if firm.alias or wording.text.count(firm.name.value.split()[0].strip(",")) >= FREQUENT:
                parties.append(firm)
    return parties


def _addressee(wording: Wording, listed: list[Party], senders: list[Party]) -> list[Party]:
    """The last firm above a letter's salutation."""
    salutation = party_cue("salutations").search(wording.text, 0, HEAD_LENGTH)
    above = [party for party in listed if salutation and party.name.end <= salutation.start()]
    return [party for party in above if has_legal_form(party.name.value) and not _is_kin(party.name, senders)][-1:]


def _pair(wording: Wording, listed: list[Party]) -> list[Party]:
    """The first two names, if one sentence lists them: "A and B agree as follows"."""
    pair = _distinct(listed)[:2]
    return pair if len(pair) == 2 and len({wording.statement_at(party.name.start) for party in pair}) == 1 else []


def _is_kin(name: Name, parties: list[Party]) -> bool:
    """Whether a firm is one of the parties, with its name cut short or another legal form."""
    words = set(simplified(name.value).split()[:-1])
    return has_legal_form(name.value) and any(words <= set(simplified(party.name.value).split()) for party in parties)


def _signatories(wording: Wording) -> Iterator[Name]:
    """Organisations above a "By:", unless they sign as agents, and persons who sign for themselves."""
    text = wording.text
    for line in party_cue("signs").finditer(text):
        if line["behalf"]:
            above = find_names(wording, Span(max(0, line.start() - SIGNATURE_REACH), line.start()))
            firms = [name for name in above if not name.person and line.start() - name.end < SIGNATURE_LINE]
            for firm in firms[-1:]:
                agent = party_cue("signs_as_agent").search(text, firm.end, line.start())
                if not agent and (firm.value.isupper() or has_legal_form(firm.value)):
                    yield firm
        elif not party_cue("on_behalf").search(text, max(0, line.start() - SIGNATURE_LINE), line.start()):
            names = find_names(wording, Span(line.end(), line.end() + SIGNATURE_LINE))
            yield from (name for name in names[:1] if name.person)


def _sides(wording: Wording, roles: list[Attribute], named: list[Party]) -> Iterator[Field]:
    introduced = [party for party in named if party.introduced]
    if len(roles) > 1 and len(introduced) > 1 and len({party.role for party in introduced}) == 1:
        # In "between A and B (the Tenant)", the role is B's alone.
        introduced[0].role = None
    for role in roles:
        if not any(party.role == role.key for party in named):
            _assign_by_wording(wording, role, named)
    open_roles = [role.key for role in roles[:2] if all(party.role != role.key for party in named)]
    taken = [party for party in named if party.role]
    listed = [party for party in introduced or named if party.listed or party.alias]
    free = _distinct([party for party in listed if not _is_among(party, taken)])
    unsure = False
    if open_roles == ["employer", "employee"]:
        for role_key, person in zip(open_roles, (False, True), strict=True):
            for party in [party for party in free if party.name.person == person][:1]:
                party.role = role_key
    elif len(open_roles) == 1 and len(roles) > 1:
        for party in free if introduced else free[:1]:
            party.role = open_roles[0]
    if len(open_roles) == 2 and len(introduced) == 2 and not all(party.role for party in introduced):
        # Only their order speaks for these roles.
        unsure = True
        introduced[0].role, introduced[1].role = open_roles
    for role in roles:
        for field in _fields(wording, role.key, [party for party in named if party.role == role.key]):
            yield replace(field, value=None, unsure=True) if unsure and field.parent is None else field


def _assign_by_wording(wording: Wording, role: Attribute, named: list[Party]) -> None:
    """Finds the role in sentences like "Roth lets to Sommer", or under a signature."""
    taken = [party for party in named if party.role]
    free = [party for party in named if not _is_among(party, taken)]
    short = {party.name.value.split()[end]: party for party in free[::-1] for end in (0, -party.name.person)}
    callings = short | {calling: party for party in free[::-1] for calling in (party.alias, party.name.value)}
    callings = {calling: party for calling, party in callings.items() if len(calling) > 1}
    if not callings:
        return
    term = term_for(role, wording.contract_type, wording.document.language)
    mentions = islice(re.finditer(rf"(?<!\w){either(callings)}(?!\w)", wording.text), TELLING_MENTIONS)
    claims = weigh(wording, role, term, (Candidate(*mention.span(), mention[0]) for mention in mentions))
    if best := max(claims, key=lambda claim: claim.score, default=None):
        chosen = callings.get(str(best.candidate.value))
        for party in free:
            if chosen and (party is chosen or _belong_together(wording, party, chosen)):
                party.role = role.key


def _belong_together(wording: Wording, one: Party, other: Party) -> bool:
    if one.alias or other.alias or one.introduced:
        return one.alias == other.alias != ""
    gap = wording.text[min(one.name.end, other.name.end) : max(one.name.start, other.name.start)]
    return one.name.person and other.name.person and bool(party_cue("joins").fullmatch(gap)) and "," not in gap


def _fields(wording: Wording, key: str, parties: list[Party]) -> Iterator[Field]:
    def field(key: str, name: Name, parent: int | None) -> Field:
        return Field(key, name.value, wording.document.text[name.start : name.end], name.start, name.end, parent=parent)

    for party in _distinct(parties):
        yield field(key, party.name, None)
        yield from (field(f"{key}.representative", name, party.name.start) for name in party.representatives)


def _distinct(parties: list[Party]) -> list[Party]:
    kept: list[Party] = []
    for party in parties:
        if not _is_among(party, kept):
            kept.append(party)
    return kept


def _is_among(party: Party, others: list[Party]) -> bool:
    return any(same_name(party.name.value, other.name.value) for other in others)


def same_name(one: str, other: str) -> bool:
    """Whether one is the other, or a short form of it."""
    words, others = set(simplified(one).split()), set(simplified(other).split())
    if words == others:
        return True
    both_companies = has_legal_form(one) and has_legal_form(other)
    return (words < others or others < words) and not both_companies
