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
from klausel.fields.cues import simplified
from klausel.report import Field, Report
from klausel.review.law.catalogue import Case, Cues, expanded, facts_for, pattern_of
from klausel.review.law.sentences import Sentence, read_sentences
from klausel.review.law.wording import Quantity
from klausel.review.measures import days, full_date, months_between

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

    def day(self, key: str) -> date | None:
        field = self.field(key)
        return full_date(field.value) if field else None

    def term(self) -> int | None:
        """The months from start to end."""
        first, last = self.day("start_date"), self.day("end_date")
        return months_between(first, last) if first and last else None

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
            if not hit or not all(
                pattern_of(near).search(self._context(sentence, sentence.near)) for near in case.near
            ):
                continue
            if not all(pattern_of(cue).search(self._before(sentence)) for cue in case.follows):
                continue
            if case.unless and _excepted(case.unless, self._context(sentence, sentence.clause)):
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

    def _before(self, sentence: Sentence) -> str:
        earlier = (self.sentences[index] for index in reversed(sentence.clause))
        return next((other.text for other in earlier if other.span.start < sentence.span.start), "")

    def _context(self, sentence: Sentence, indices: range) -> str:
        return sentence.heading + " ; ".join(self.sentences[index].text for index in indices)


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
        match = pattern_of(element).search(text)
        if not match:
            return None
        if "@" in match[0]:
            quantity = limited[text.count("@", 0, match.end()) - 1]
    return None if _excepted(case.but_not, text) else Hit(sentence, quantity)


def _excepted(exceptions: Cues, text: str) -> bool:
    plain = pattern_of("{concession}").sub("", text) if exceptions else text
    return any(pattern_of(exception).search(plain) for exception in exceptions)


@cache
def _limit(written: str) -> Callable[[Quantity], bool]:
    unit, *bound = written.split()
    if not bound:
        return lambda quantity: quantity.unit == unit
    compare, number = _COMPARISONS[bound[0]], days(bound[1]) or float(bound[1])
    return lambda quantity: quantity.unit == unit and compare(quantity.number, number)
