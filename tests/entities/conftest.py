from dataclasses import replace

import pytest

from klausel.entities import find_entities
from klausel.entities.options import EntityOptions
from klausel.reading import find_clauses, from_text


@pytest.fixture
def find():
    """The entities that the rules find in a text of the given language."""

    def find(text, language="de", **options):
        document = from_text(text)
        paragraphs = tuple(replace(paragraph, language=language) for paragraph in document.paragraphs)
        document = replace(document, paragraphs=paragraphs, language=language)
        return find_entities(document, find_clauses(document), EntityOptions("rules", **options))

    return find


@pytest.fixture
def marked(find):
    """Checks that the entities of a text are exactly what stands between ‹ and ›, and returns them."""

    def marked(text, language="de", **options):
        entities = find(text.replace("‹", "").replace("›", ""), language, **options)
        assert [entity.text for entity in entities] == [part.split("›")[0] for part in text.split("‹")[1:]]
        return entities

    return marked
