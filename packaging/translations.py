"""Brings the German catalogue up to date with the window's strings, and compiles it."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

CHECKOUT = Path(__file__).parents[1]
CATALOGUE = CHECKOUT / "resources/klausel_resources/translations/de/LC_MESSAGES/klausel.po"


def updated_catalogue() -> Catalog:
    strings = Catalog()
    for message in sorted(_interface_strings(), key=str):
        strings.add(message)
    with CATALOGUE.open("rb") as file:
        catalogue = read_po(file)
    catalogue.update(strings, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def _interface_strings() -> Iterator[str | tuple[str, str]]:
    """Babel's own extractor overlooks calls within f-strings on Python 3.11."""
    for path in (CHECKOUT / "desktop").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("_"), [ast.Constant(str(text))]):
                    yield text
                case ast.Call(ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]):
                    yield one, many


if __name__ == "__main__":
    german = updated_catalogue()
    with CATALOGUE.open("wb") as source, CATALOGUE.with_suffix(".mo").open("wb") as compiled:
        write_po(source, german, width=120, sort_output=True, ignore_obsolete=True)
        write_mo(compiled, german)
