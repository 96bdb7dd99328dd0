"""Account, register, tax, vehicle and telephone numbers, and electronic addresses.

The value is the compact form, or None where a check digit is wrong.
"""

import re

from klausel.entities.cues import any_in, either, folded, groups, meanings, words
from klausel.entities.scanner import Rule, Source
from klausel.report import Entity

_LABELS = [label for labels in groups("identifiers", "labels").values() for label in labels]
_REGISTERS = either(words("identifiers", "registers"))
_LABEL = (
    rf"(?P<label>(?i:{any_in('identifiers', 'labels')}))(?!\w)\.?(?:[\x20-](?i:nr|no|nummer|number|code)\b\.?)?"
    r"(?: \((?![\d+])[^()\n]{1,20}\))?(?: (?:de[rs] \w+|of the \w+))?(?: (?:lautet|ist|is))? ?[:#]?\s{0,3}"
)
_CODE = r"(?=[A-Z/-]{0,8}\x20?\d)[A-Z\d]+(?:(?:[./-]|\x20(?=\d\d+\b(?![.,]\d)))[A-Z\d]+){0,6}(?!\w)"
_PHONE = r"\+?(?:\d{1,3}\x20?)?(?:\(\d{1,6}\)\x20?)?\d{1,12}(?:(?:\x20?[/-]\x20?|[\x20.])\d{1,12}){0,6}(?![\w,]\d|\w)"
_SOCIAL = r"\d\d\x20?\d{6}\x20?[A-Z]\x20?\d\d\x20?\d\b"
_AFTER_LABEL = {
    "bic": r"[A-Z]{4}\x20?[A-Z]{2}\x20?[A-Z\d]{2}(?:\x20?[A-Z\d]{3})?\b",
    "phone": _PHONE,
    "social_security": rf"{_SOCIAL}|{_CODE}",
}
_REGISTER_COURT = r"(?:\x20?(?:B|HB|HL|KI|FL|PI|P|FF|CB|NP|[a-z])\b(?!\.\w))?"
_UNLABELLED = {
    "creditor": r"[A-Z]{2}\d\d\x20?ZZZ\x20?\d{8,14}\b",
    "vat": r"(?:(?:DE|GB)(?:\x20?\d{3}){3}|ATU\x20?\d{8}|CHE-\d{3}\.\d{3}\.\d{3}|NL\d{9}B\d\d)\b(?!\x20\d)",
    "register": rf"{_REGISTERS}(?:[\x20-]Nr\.:?)? ?\d{{2,6}}(?:\x20\d{{3}}\b)?{_REGISTER_COURT}(?![\w/])",
    "vin": r"(?=\w{0,16}\d{4})[A-HJ-NPR-Z][A-HJ-NPR-Z\d]{16}\b",
}
_IBAN = r"[A-Z]{2}\x20?[\dO]\d(?:\x20?[A-Z\d]){11,32}"
_BIC = r"[A-Z]{4}(?:DE|AT|CH)[A-Z\d]{2}(?:[A-Z\d]{3})?\b"
_PLATE = r"[A-ZÄÖÜ]{1,3}(?:\x20?-\x20?|\x20)[A-Z]{1,2}[\x20-]?[1-9]\d{0,3}[EH]?\b"
_URL = r"(?:https?://|www\.)[^\s<>\"“”„()\[\]]{3,300}(?<![.,;:!?'’*])"
_DOMAIN = r"@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}"


def _identifier(source: Source, start: int, end: int, subtype: str) -> Entity:
    written = source.text[start:end]
    compact = re.sub(r"\s", "", written)
    value: str | None = compact
    if subtype == "phone":
        value = re.sub(r"\(0\)|[^\d+]", "", written)
    elif subtype in ("register", "plate", "number"):
        value = " ".join(re.sub(r"[ -]Nr\.:?|(?<=^HR[AB])(?=\d)", " ", written).split())
    elif not _checks_out(subtype, compact):
        value = None
    return source.entity(start, end, "ID", subtype, value)


def _checks_out(subtype: str, compact: str) -> bool:
    if subtype in ("iban", "creditor"):
        from stdnum.iso7064 import mod_97_10

        # A creditor identifier's business code, its characters 5 to 7, is left out of the sum.
        body = compact[4:] if subtype == "iban" else compact[7:]
        fits = subtype != "iban" or iban_length(compact[:2]) == len(compact)
        return fits and mod_97_10.is_valid(body + compact[:4])
    if subtype == "vat" and compact.startswith("DE"):
        from stdnum.de import vat

        return vat.is_valid(compact)
    if subtype == "tax" and re.fullmatch(r"\d{11}", compact):
        from stdnum.de import idnr

        return idnr.is_valid(compact)
    return True


def iban_length(country: str) -> int | None:
    from stdnum import numdb

    layout = numdb.get("iban").info(country)[0][1].get("bban")
    return 4 + sum(map(int, re.findall(r"\d+", layout))) if layout else None


def _iban(source: Source, start: int) -> Entity | None:
    match = source.at(start, _IBAN)
    length = match and iban_length(match[0][:2])
    if not match or not length:
        return None
    # Capitals that follow, such as "BIC", are no part of it.
    exact = re.match(rf"(?: ?\w){{{length}}}(?!\w| \d{{1,2}}\b(?![.,]\d))", source.text[start : match.end() + 3])
    fitting = exact or re.match(r".*\d", match[0])
    if not fitting or sum(map(str.isdigit, fitting[0])) < 10 or "ZZZ" in fitting[0]:
        return None
    return _identifier(source, start, start + fitting.end(), "iban")


def _labelled(source: Source, start: int) -> Entity | None:
    label = source.at(start, _LABEL)
    if not label or label["label"] in ("ein", "Ein"):
        return None
    subtype = meanings("identifiers", "labels")[folded(label["label"])]
    value = source.at(label.end(), _AFTER_LABEL.get(subtype, _CODE))
    if not value or len(value[0]) < (7 if subtype == "phone" else 4) or _iban(source, value.start()):
        return None
    if re.fullmatch(r"\d\d?\.\d\d?\.\d+", value[0]) or source.at(value.start(), _UNLABELLED["register"]):
        return None
    if source.at(value.start(), _UNLABELLED["vat"]):
        subtype = "vat"
    return _identifier(source, value.start(), value.end(), subtype)


def _by_shape(source: Source, start: int) -> Entity | None:
    if source.before(start, r"\w(?!\x20)", reach=1):
        return None
    # OCR often loses the space after a label.
    if glued := source.at(start, rf"BIC({_BIC})"):
        return _identifier(source, glued.start(1), glued.end(), "bic")
    if glued := source.at(start, r"IBAN(?=[A-Z])"):
        return _iban(source, glued.end())
    for subtype, shape in _UNLABELLED.items():
        if match := source.at(start, shape):
            return _identifier(source, start, match.end(), subtype)
    if (bic := source.at(start, _BIC)) and source.before(start, r"\d\d[\d\x20]{8}[,;/]? ?\(?"):
        return _identifier(source, start, bic.end(), "bic")
    plate = source.at(start, _PLATE)
    if plate and source.before(start, r"(?i:kennzeichen|kennz\.|plate)[^\d\n]{0,25}\n?", reach=50):
        return _identifier(source, start, plate.end(), "plate")
    return _iban(source, start)


def _bare_number(source: Source, start: int) -> Entity | None:
    """Without a label, a telephone number needs its area code."""
    if source.before(start, r"[\w/.,-](?!\x20)|\d", reach=2):
        return None
    if match := source.at(start, _SOCIAL):
        return _identifier(source, start, match.end(), "social_security")
    if match := source.at(start, r"\d{2,3}/\d{3,4}/\d{4,5}\b"):
        return _identifier(source, start, match.end(), "tax")
    match = source.at(start, rf"(?=\+\x20?\d|\(?0[1-9]\d{{1,4}}[)\x20/-]|00\d\d\x20|01[5-7]\d{{8}}){_PHONE}")
    match = match or source.at(start, r"(?:\(\d{3}\)\x20?|(?:1-)?\d{3}[-.])\d{3}[-.]\d{4}\b")
    if not match or not 9 <= sum(map(str.isdigit, match[0])) <= 16:
        return None
    return _identifier(source, start, match.end(), "phone")


def _email(source: Source, start: int) -> Entity | None:
    domain = source.at(start, _DOMAIN)
    local = source.before(start, r"\w[\w.+%-]*(?!\x20)", reach=64)
    return _identifier(source, local.start(), domain.end(), "email") if domain and local else None


def _web_address(source: Source, start: int) -> Entity | None:
    match = source.at(start, _URL)
    return _identifier(source, start, match.end(), "url") if match else None


RULES = (
    Rule("(?i:" + either(re.findall(r"\w+", label)[0] for label in _LABELS) + ")", _labelled),
    Rule("[A-ZÄÖÜ]{1,17}|GnR|GsR", _by_shape),
    Rule(r"[+(]|0\d+|\d{1,3}|\d{8}", _bare_number),
    Rule("@", _email),
    Rule("https?|www", _web_address),
)
