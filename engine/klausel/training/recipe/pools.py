"""Names and sentences from the corpora, which the grammar uses as rules."""

import re
from collections.abc import Iterable

from klausel.messages import Language
from klausel.training.recipe.corpora import Corpora


def corpus_pools(corpora: Corpora, language: Language) -> dict[str, list[str]]:
    if language == "en":
        plain = (sentence.words for sentence in corpora.cuad.sentences if not sentence.mentions)
        return {
            "real_firm": _clean(corpora.cuad.firms),
            "real_sentence": _clean(" ".join(words) for words in plain if 5 < len(words) < 40),
        }
    people = [s.words[m.start : m.end] for s in corpora.germeval for m in s.mentions if m.label == "PER"]
    nouns = {word for sentence in corpora.statutes for word in sentence.words[4:] if word.istitle()}
    laws = [(short, title) for short, title in corpora.laws if len(title) < 60]
    return {
        "real_last": _clean(name[-1] for name in people if len(name) == 2 and name[-1].istitle() and len(name[-1]) > 3),
        "real_sentence": _clean(text for text in corpora.statute_sentences if 40 < len(text) < 200 and text[-1] == "."),
        "real_noun": _clean(noun for noun in nouns if len(noun) > 6),
        "real_act": _clean(title for _, title in laws if re.fullmatch(r"\S+gesetz|Gesetz .*", title)),
        "real_ordinance": _clean(title for _, title in laws if re.fullmatch(r"\S+ordnung|Verordnung .*", title)),
        "real_act_code": _clean(short for short, _ in laws if re.fullmatch(r"[A-Za-z]{2,8}G", short)),
    }


def _clean(names: Iterable[str]) -> list[str]:
    """Sorted, and without the characters that the grammar reserves."""
    return sorted({name for name in names if name and not re.search(r"[{}<>|]", name)})
