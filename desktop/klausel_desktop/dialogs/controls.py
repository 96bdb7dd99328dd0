"""The buttons, rows and status line that every dialog has."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QLabel, QPushButton, QWidget

from klausel.messages import KlauselError
from klausel_desktop.language import interface_language


class Status(QLabel):
    def __init__(self, text: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)

    def show_error(self, error: KlauselError) -> None:
        self.setText(error.phrase[interface_language()])


def button(text: str, action: Callable[[], object]) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.clicked.connect(lambda: action())
    return made


def close_box(dialog: QDialog) -> QDialogButtonBox:
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    box.rejected.connect(dialog.reject)
    return box


def row(*widgets: QWidget, wide: QWidget | None = None) -> QHBoxLayout:
    """Spare room goes to the wide one, or else stays empty on the right."""
    layout = QHBoxLayout()
    for widget in widgets:
        layout.addWidget(widget, int(widget is wide))
    if wide is None:
        layout.addStretch()
    return layout
