"""What a check found, before it is put into words."""

from dataclasses import dataclass

from klausel.document import Span
from klausel.messages import Phrase
from klausel.report import Field
from klausel.review.law.contract import Contract, Hit
from klausel.review.law.sentences import Sentence


@dataclass(frozen=True, slots=True)
class Fault:
    sentence: Sentence
    related: tuple[Span, ...] = ()
    calculation: Phrase | None = None


Verdict = list[Fault] | None
"""None where a value that the calculation needs is missing."""


def fault_of(hit: Hit) -> Fault:
    return Fault(hit.sentence, hit.related)


def fault_at(contract: Contract, field: Field, *others: Field, calculation: Phrase | None = None) -> list[Fault]:
    """A fault in the sentence that states the field, unless that sentence is not part of the German text."""
    sentence = contract.sentence_at(field.start)
    related = tuple(Span(other.start, other.end) for other in others)
    return [Fault(sentence, related, calculation)] if sentence else []


def figures(en: str, de: str, *numbers: float) -> Phrase:
    """Fills both texts' braces with the numbers, each written as its language does."""
    english = [f"{number:,.2f}".removesuffix(".00") for number in numbers]
    german = [number.translate(str.maketrans(",.", ".,")) for number in english]
    return Phrase(en.format(*english), de.format(*german))
