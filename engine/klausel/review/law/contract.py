"""A contract as the checks see it, and the search for the sentences that are a case of something."""

import operator
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import accumulate

from klausel.document import Document, Span
from klausel.fields.cues import cue, simplified
from klausel.report import Field, Report
from klausel.review.law.catalogue import Case, Cues, expanded, facts_for
from klausel.review.law.sentences import Quantity, Sentence, read_sentences
from klausel.review.measures import days

_SHORT_GAP = "[^,;]{0,80}?"
_MARK = re.compile("<(?:period|hours|money|percent|times|date)>")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True, slots=True)
class Hit:
    sentence: Sentence
    quantity: Quantity | None = None
    """What stands at the cue's `@`."""
    related: tuple[Span, ...] = ()


class Contract:
    def __init__(self, document: Document, report: Report, judged_on: date) -> None:
        self.report = report
        self.judged_on = judged_on
        self.sentences = read_sentences(document, report)
        self._text = "\n".join(sentence.text for sentence in self.sentences)
        self._starts = [0, *accumulate(len(sentence.text) + 1 for sentence in self.sentences)]
        self._facts: dict[str, list[Hit]] = {}
        self._topics: dict[Cues, list[Sentence]] = {}

    def field(self, key: str) -> Field | None:
        return next((field for field in self.report.fields if field.key == key and field.value is not None), None)

    def sentence_at(self, position: int) -> Sentence | None:
        index = bisect_right(self.sentences, position, key=lambda sentence: sentence.span.start) - 1
        return self.sentences[index] if index >= 0 and position < self.sentences[index].span.end else None

    def fact(self, name: str) -> list[Hit]:
        if name not in self._facts:
            self._facts[name] = self.find(facts_for(self.report.contract_type).get(name, ()))
        return self._facts[name]

    def find(self, cases: Sequence[Case]) -> list[Hit]:
        """The sentences that are any of the cases, in reading order."""
        hits = {hit.sentence.span.start: hit for case in reversed(cases) for hit in self._hits(case)}
        return [hits[start] for start in sorted(hits)]

    def _hits(self, case: Case) -> Iterator[Hit]:
        candidates = [hit.sentence for hit in self.fact(case.fact)] if case.fact else self._about(case.about)
        for sentence in candidates:
            hit = _match(case, sentence)
            if not hit or not all(_finds(near, self._context(sentence, sentence.near)) for near in case.near):
                continue
            if any(_finds(exception, self._context(sentence, sentence.clause)) for exception in case.unless):
                continue
            if any(map(self.fact, case.lacking)) or not all(map(self.fact, case.given)):
                return
            yield Hit(sentence, hit.quantity, tuple(self.fact(name)[0].sentence.span for name in case.given))

    def _about(self, topic: Cues) -> list[Sentence]:
        """The sentences of the clauses in which one of the words stands."""
        if topic not in self._topics:
            clauses = set()
            for word in simplified(expanded(" ".join(topic))).replace("|", " ").split():
                position = self._text.find(word)
                while position >= 0:
                    index = bisect_right(self._starts, position)
                    clauses.add(self.sentences[index - 1].clause)
                    position = self._text.find(word, self._starts[index])
            inside = (self.sentences[index] for index in sorted({index for clause in clauses for index in clause}))
            self._topics[topic] = [sentence for sentence in inside if sentence.stands_alone]
        return self._topics[topic]

    def _context(self, sentence: Sentence, indices: range) -> str:
        return sentence.heading + "; ".join(self.sentences[index].text for index in indices)


def _match(case: Case, sentence: Sentence) -> Hit | None:
    text, limited, quantity = sentence.text, [], None
    if case.limit:
        is_meant = _limit(case.limit)
        limited = list(filter(is_meant, sentence.quantities))
        if not limited:
            return None
        marked = iter(sentence.quantities)
        text = _MARK.sub(lambda mark: "@" if is_meant(next(marked)) else mark[0], text)
    for element in case.says:
        match = _pattern(element).search(text)
        if not match:
            return None
        if "@" in match[0]:
            quantity = limited[text.count("@", 0, match.end()) - 1]
    return None if any(_finds(exception, text) for exception in case.but_not) else Hit(sentence, quantity)


def _finds(element: str, text: str) -> bool:
    return bool(_pattern(element).search(text))


@cache
def _pattern(element: str) -> re.Pattern[str]:
    # Groups that capture nothing compile and run faster.
    return cue((re.sub(r"\((?!\?)", "(?:", re.sub(" ?~ ?", _SHORT_GAP, expanded(element))),))


@cache
def _limit(written: str) -> Callable[[Quantity], bool]:
    unit, *bound = written.split()
    if not bound:
        return lambda quantity: quantity.unit == unit
    compare, number = _COMPARISONS[bound[0]], days(bound[1]) or float(bound[1])
    return lambda quantity: quantity.unit == unit and compare(quantity.number, number)
