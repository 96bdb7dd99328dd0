"""Colours that work on light and dark backgrounds."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette

from klausel.report import EntityType

# Hues from Okabe and Ito's and Paul Tol's palettes for colour-blind readers.
_ENTITY_HUES: Mapping[EntityType, str] = {
    "PER": "#56b4e9",
    "ORG": "#7a68d8",
    "LOC": "#009e73",
    "DATE": "#f0e442",
    "MONEY": "#e69f00",
    "DURATION": "#cc79a7",
    "PERCENT": "#d55e00",
    "REF": "#0072b2",
    "XREF": "#999999",
    "ID": "#999933",
    "OTH": "#44ddcc",
}
_DARK = {
    QPalette.ColorRole.Base: "#1e1e20",
    QPalette.ColorRole.AlternateBase: "#28282a",
    QPalette.ColorRole.Highlight: "#2f6fb3",
    QPalette.ColorRole.HighlightedText: "#ffffff",
    QPalette.ColorRole.PlaceholderText: "#a8a8a8",
}


def use_scheme(scheme: Qt.ColorScheme) -> None:
    QGuiApplication.setPalette(QPalette())
    QGuiApplication.styleHints().setColorScheme(scheme)
    # Plain X11 desktops ignore the request.
    if scheme == Qt.ColorScheme.Dark and not is_dark():
        palette = QPalette(QColor("#3a3a3c"), QColor("#2c2c2e"))
        for role, colour in _DARK.items():
            palette.setColor(role, QColor(colour))
        QGuiApplication.setPalette(palette)


def is_dark() -> bool:
    return QGuiApplication.palette().color(QPalette.ColorRole.Base).lightness() < 128


def tint(entity_type: EntityType) -> QColor:
    return translucent(QColor(_ENTITY_HUES[entity_type]), 0.36)


def severity(category: str) -> QColor:
    light, dark = {"law": ("#c01c28", "#ff7b72"), "drafting": ("#a85a00", "#ffb454")}.get(category, ("#666", "#aaa"))
    return QColor(dark if is_dark() else light)


def inserted() -> QColor:
    return QColor("#6cb6ff" if is_dark() else "#0b5cad")


def muted() -> QColor:
    return QColor("#a8a8a8" if is_dark() else "#5f6368")


def translucent(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))
