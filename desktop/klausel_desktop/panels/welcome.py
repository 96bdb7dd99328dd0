"""What the window shows while it has no contract to show."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from klausel_desktop.language import _


class Welcome(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.explanation = (
            QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)
            for _line in range(2)
        )
        self.headline.setFont(QFont(self.font().family(), self.font().pointSize() + 9, QFont.Weight.DemiBold))
        self.open_button = QPushButton(_("Open a contract…"))
        self.sample_button = QPushButton(_("Try the sample lease"))
        buttons = QHBoxLayout()
        buttons.addStretch()
        for button in (self.open_button, self.sample_button):
            button.setMinimumSize(button.sizeHint() * 1.3)
            buttons.addWidget(button)
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(60, 20, 60, 20)
        layout.setSpacing(18)
        layout.addStretch(2)
        layout.addWidget(self.headline)
        layout.addWidget(self.explanation)
        layout.addLayout(buttons)
        layout.addStretch(3)
        self.invite()

    def invite(self) -> None:
        self.say(
            _("Drop a contract here"),
            _("Word, PDF or scan, in German or English, or a whole folder.\nThe text stays on this computer."),
        )

    def say(self, headline: str, explanation: str = "", *, busy: bool = False) -> None:
        self.headline.setText(headline)
        self.explanation.setText(explanation)
        self.open_button.setVisible(not busy)
        self.sample_button.setVisible(not busy)
