from dataclasses import replace

import pytest

from klausel.entities import find_entities
from klausel.entities.options import EntityOptions
from klausel.fields import fill
from klausel.models import builtin_models
from klausel.reading import find_clauses, from_text, read
from klausel.report import Money, Report, Slot


class Filled(tuple):
    def of(self, key):
        return [field for field in self if field.key == key]

    def values(self, key):
        """Amounts are shortened to their figure."""
        return [float(f.value.amount) if isinstance(f.value, Money) else f.value for f in self.of(key)]


@pytest.fixture
def filled(tmp_path):
    """Fills a model from a text, which is read as Markdown if it holds a table. No trained recogniser takes part."""

    def run(model, text, slots=(), **changes):
        if "|--" in text:
            (tmp_path / "contract.md").write_text(f"# Vertrag\n\n{text}", "utf-8")
        document = read(tmp_path / "contract.md") if "|--" in text else from_text(text)
        document = replace(document, **changes)
        model = builtin_models().get(model) if isinstance(model, str) else model
        clauses = find_clauses(document)
        report = Report(
            file="",
            sha256="",
            language=document.language,
            contract_type=model.contract_type,
            text=document.text,
            clauses=clauses,
            entities=find_entities(document, clauses, EntityOptions(recogniser="rules")),
            slots=tuple(
                Slot(key, start := document.text.index(value), start + len(value), value, key=key)
                for key, value in slots
            ),
        )
        fields = Filled(fill(model, document, report))
        assert all(document.text[field.start : field.end] == field.text != "" for field in fields)
        return fields

    return run
