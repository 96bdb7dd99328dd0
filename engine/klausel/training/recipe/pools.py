"""Names and sentences from the corpora, which the grammar uses as rules."""

import re
from collections.abc import Iterable

from klausel.messages import Language
from klausel.training.recipe.corpora import Corpora

_GERMAN_ROLE = re.compile(
    r"\b(?:[Dd]e[rmn]|[Dd]ie|[Ee]ine[mn]?|[Ee]in) (?:Vermieter|Mieter|Verkäufer|Käufer|Arbeitgeber|Arbeitnehmer"
    r"|Gläubiger|Schuldner|Unternehmer|Besteller|Verbraucher|Darlehens[gn]e\w+er|Pächter|Verpächter|Eigentümer"
    r"|Gesellschaft(?:er)?|Geschäftsführer|Handelsvertreter|Erwerber|Auftraggeber|Versicherer|Frachtführer|Absender"
    r"|Betreuer|Bürgen?|Dritten?|Erben?|Beauftragten?|Reisenden?|Verwalter|Urheber|Partei)\b"
)
_GERMAN_THING = re.compile(r"\b(?:[Dd]ie|der|[Dd]as) (?:Sache|Ware|Werk|Gut|digitale Produkt)\b")
_GERMAN_PLACE = re.compile(
    r"\b(?:im (?:In|Aus)land|an (?:dem|einem)(?: anderen)? Orte?|auf dem Grundstück|in den Räumen)\b"
)
_ENGLISH_ROLE = re.compile(
    r"\b(?:[Tt]he )?(?:Company|Distributor|Licens(?:ee|or)|Customer|Supplier|Consultant|Buyer|Seller|Reseller"
    r"|Contractor|Client|Executive|Sponsor)\b(?! [A-Z])"
)


def corpus_pools(corpora: Corpora, language: Language) -> dict[str, list[str]]:
    if language == "en":
        unnamed = (sentence.words for sentence in corpora.cuad.sentences if not sentence.mentions)
        plain = _clean(" ".join(words) for words in unnamed if 5 < len(words) < 40)
        return {
            "real_firm": _clean(corpora.cuad.firms),
            "real_sentence": plain,
            "real_with_party": _with_rule(plain, _ENGLISH_ROLE, "{any_party}"),
        }
    plain = _clean(text for text in corpora.statute_sentences if 40 < len(text) < 200 and text[-1] == ".")
    people = [s.words[m.start : m.end] for s in corpora.germeval for m in s.mentions if m.label == "PER"]
    nouns = {word for sentence in corpora.statutes for word in sentence.words[4:] if word.istitle()}
    laws = [(short, title) for short, title in corpora.laws if len(title) < 60]
    return {
        "real_last": _clean(name[-1] for name in people if len(name) == 2 and name[-1].istitle() and len(name[-1]) > 3),
        "real_sentence": plain,
        "real_with_party": _with_rule(plain, _GERMAN_ROLE, "{any_party}"),
        "real_with_product": _with_rule(plain, _GERMAN_THING, "{any_product}"),
        "real_with_place": _with_rule(plain, _GERMAN_PLACE, "{any_place}"),
        "real_noun": _clean(noun for noun in nouns if len(noun) > 6),
        "real_act": _clean(title for _, title in laws if re.fullmatch(r"\S+gesetz|Gesetz .*", title)),
        "real_ordinance": _clean(title for _, title in laws if re.fullmatch(r"\S+ordnung|Verordnung .*", title)),
        "real_act_code": _clean(short for short, _ in laws if re.fullmatch(r"[A-Za-z]{2,8}G", short)),
    }


def _with_rule(sentences: list[str], phrase: re.Pattern[str], rule: str) -> list[str]:
    """A name in place of a role word gives far more surroundings than written patterns can."""
    return [phrase.sub(rule, sentence, count=1) for sentence in sentences if phrase.search(sentence)]


def _clean(names: Iterable[str]) -> list[str]:
    """Sorted, and without the characters that the grammar reserves."""
    return sorted({name for name in names if name and not re.search(r"[{}<>|]", name)})
