import gettext
import runpy
from pathlib import Path
from string import Formatter

from PySide6.QtCore import QLocale

from klausel_resources import ROOT

SCRIPT = Path(__file__).parents[2] / "packaging" / "translations.py"


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_string_is_translated_compiled_and_keeps_its_placeholders():
    compiled = gettext.translation("klausel", ROOT / "translations", ["de"])
    for message in runpy.run_path(SCRIPT)["updated_catalogue"]():
        if message.pluralizable:
            assert compiled.ngettext(*message.id, 2) == message.string[1]
            assert placeholders(message.id[1]) == placeholders(message.string[1])
        elif message.id:
            assert compiled.gettext(message.id) == message.string
            assert placeholders(message.id) == placeholders(message.string)


def test_a_german_system_gets_a_german_window(open_window):
    QLocale.setDefault(QLocale("de_AT"))
    user = open_window()
    user.window.open_sample()
    user.wait()
    assert user.desk.tabs.tabText(0) == "Eckdaten"
    assert user.term("base_rent").text(1) == "890,00\xa0€ pro Monat"
