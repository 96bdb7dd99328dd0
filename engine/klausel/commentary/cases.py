"""Queries and evaluation cases as lines of JSON."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from klausel.commentary.evaluation import Case
from klausel.commentary.sources import Query
from klausel.messages import KlauselError
from klausel.reading import contents
from klausel.reading.plain import decode


class _Line(BaseModel):
    text: str
    heading: str | None = None
    contract_type: str | None = None
    relevant: frozenset[str] = frozenset()


def parse_query(line: str, number: int) -> Query:
    return _parse(line, number).query


def read_cases(path: Path) -> list[Case]:
    lines = enumerate(decode(contents(path)).split("\n"), 1)
    cases = [case for number, line in lines if line.strip() and (case := _parse(line, number)).relevant]
    if not cases:
        raise KlauselError(
            'No line names the passages that ought to be found. Add "relevant": ["BGB 551"] or the like.',
            'Keine Zeile nennt die erwarteten Passagen. Ergänzen Sie etwa "relevant": ["BGB 551"].',
        )
    return cases


def _parse(line: str, number: int) -> Case:
    try:
        parsed = _Line.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"]])
        raise KlauselError(
            f'Line {number} is no query ({cause}). Write each as {{"text": "..."}}.',
            f'Zeile {number} ist keine Anfrage ({cause}). Schreiben Sie jede als {{"text": "..."}}.',
        ) from error
    return Case(Query(parsed.text, parsed.heading or "", parsed.contract_type), parsed.relevant)
