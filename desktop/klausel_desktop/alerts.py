"""Message boxes that show their text as it is, whatever a file is called."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from klausel.messages import KlauselError
from klausel_desktop.language import interface_language


def show_error(parent: QWidget | None, subject: str, error: KlauselError) -> None:
    box = _box(parent, QMessageBox.Icon.Warning, f"{subject}\n\n{error.phrase[interface_language()]}")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def confirm(parent: QWidget, question: str) -> bool:
    box = _box(parent, QMessageBox.Icon.Question, question)
    box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
    box.setDefaultButton(QMessageBox.StandardButton.No)
    return box.exec() == QMessageBox.StandardButton.Yes


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Klausel", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
