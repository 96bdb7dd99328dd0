"""The interface language, which is chosen once, before the first widget is built."""

import gettext
from functools import cache

from PySide6.QtCore import QLocale

from klausel.messages import Language
from klausel_resources import ROOT


def interface_language() -> Language:
    return "de" if QLocale().language() == QLocale.Language.German else "en"


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    return gettext.translation("klausel", ROOT / "translations", [language], fallback=True)


def _(text: str) -> str:
    return _catalogue(interface_language()).gettext(text)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(interface_language()).ngettext(singular, plural, count)


def phrase(en: str, de: str) -> str:
    """One of the two wordings that the engine gives for a notice or finding."""
    return de if interface_language() == "de" else en


def literal(label: str) -> str:
    """For menus and tabs, where Qt would take the ampersand of "GmbH & Co." for a shortcut."""
    return label.replace("&", "&&")
