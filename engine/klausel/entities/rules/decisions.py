"""Citations of German and European decisions, by docket number or by reporter."""

from klausel.entities.cues import either, words
from klausel.entities.scanner import Rule, Source
from klausel.report import Citation, Entity

_COURTS = either(words("references", "courts"))
_REPORTERS = either(words("references", "reporters"))
_COURT = rf"(?P<court>{_COURTS}(?: (?!Urt|Besch|Az|{_REPORTERS}\b)[A-ZÄÖÜ][a-zäöüß][\w-]+(?: (?:am Main|a\. ?M\.))?)?)"
_KIND = r"(?:[A-Z]\w*urteil|Urteil|Beschluss|Entscheidung|Urt\.|Beschl\.|U\.|B\.)(?:e?s)?"
_DATE = r"(?:(?:vom|v\.) ?)?(?:\d\d?\. ?(?:\d\d?\.|\w+) ?\d{2,4})"
_DOCKET = (
    r"(?P<docket>(?:[IVX]+a?|(?:B )?\d{1,3}a?) [A-Z][A-Za-z]{0,5}(?: \(\w+\))? \d{1,5}[/.]\d\d(?: [RB]\b)?|"
    r"[CT] ?- ?\d{1,4}/\d\d)\b"
)
_TO_DOCKET = r"[,:]? ?(?P<bracket>\()?-? ?(?:(?:Az|AZ|Rs)\.?:? ?|Aktenzeichen:? )?"
_REPORTED = rf"(?P<reporter>{_REPORTERS} \d{{1,4}}, (?:S\. ?)?\d{{1,5}})(?:, \d{{1,5}}\b(?![./]))?(?: ff?\.)?"
_MARGIN = r"(?:(?: -)?,? (?:juris,? )?(?P<margin>(?:Rn|Rdnr|Rz|Tz)\. ?\d{1,3}(?: ff?\.)?))?"
_CITED = rf"(?:,? {_DATE})?(?:{_TO_DOCKET}{_DOCKET}(?(bracket)\)?))?(?:(?: -)?,? {_REPORTED})?{_MARGIN}"
_COURT_FIRST = rf"{_COURT}(?:[,-]? ?{_KIND})?{_CITED}"
_KIND_FIRST = rf"{_KIND} des {_COURT}{_CITED}"


def _decision(source: Source, start: int) -> Entity | None:
    match = source.at(start, _COURT_FIRST) or source.at(start, _KIND_FIRST)
    if not match or not (match["docket"] or match["reporter"]):
        return None
    court = match["court"].removesuffix("s") if match["court"].startswith("Bundes") else match["court"]
    name = " ".join(f"{court} {match['docket'] or match['reporter']}".split())
    return source.entity(start, match.end(), "REF", "RS", (Citation(name, match["margin"] or ""),))


def _reported(source: Source, start: int) -> Entity | None:
    match = source.at(start, _REPORTED + _MARGIN)
    if not match:
        return None
    return source.entity(start, match.end(), "REF", "RS", (Citation(match["reporter"], match["margin"] or ""),))


RULES = (Rule(rf"{_COURTS}|Urteils?|Beschluss", _decision), Rule(_REPORTERS, _reported))
