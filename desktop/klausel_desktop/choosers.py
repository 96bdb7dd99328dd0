"""The boxes for template and contract type."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QWidget

from klausel.templates import builtin_templates
from klausel.workspace.database import Workspace
from klausel.workspace.models import all_models
from klausel.workspace.templates import AUTOMATIC, template_names
from klausel_desktop.language import _, interface_language

_PATTERNS = "*.docx *.dotx *.docm *.pdf *.doc *.odt *.rtf *.txt *.md *.html *.htm *.json"


def choose_files(parent: QWidget, title: str) -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, "", _filters())[0]]


def template_label(name: str) -> str:
    builtin = builtin_templates().get(name)
    return builtin.label[interface_language()] if builtin else name


def _filters() -> str:
    return f"{_('Contracts')} ({_PATTERNS});;{_('All files')} (*)"


class _Chooser(QComboBox):
    chosen = Signal(object)

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(minimumContentsLength=26, maxVisibleItems=20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(name)
        self._workspace = workspace
        self._choices: list[str | Path | None] = []
        self.activated.connect(self._choose)

    def _offer(self, labels: dict[str | Path | None, str], current: str | Path | None) -> None:
        self._choices = list(labels)
        self.clear()
        self.addItems(list(labels.values()))
        self.setCurrentIndex(self._choices.index(current) if current in labels else 0)

    def _choose(self, index: int) -> None:
        self.chosen.emit(self._choices[index])


class TemplateBox(_Chooser):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("Template"))
        self._shown = 0

    def show_choice(self, choice: str | Path | None) -> None:
        labels: dict[str | Path | None, str] = {None: _("None"), AUTOMATIC: _("Find the best match")}
        labels |= {name: template_label(name) for name in template_names(self._workspace)}
        if isinstance(choice, Path):
            labels[choice] = choice.name
        self._offer(labels, choice)
        self.addItem(_("From file or earlier draft…"))
        self._shown = self.currentIndex()

    def _choose(self, index: int) -> None:
        if index < len(self._choices):
            super()._choose(index)
        elif name := QFileDialog.getOpenFileName(self, _("Choose a template or an earlier draft"), "", _filters())[0]:
            self.chosen.emit(Path(name))
        else:
            self.setCurrentIndex(self._shown)


class TypeBox(_Chooser):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("Contract type"))

    def show_choice(self, choice: str | None, detected: str | None) -> None:
        names: dict[str | Path | None, str] = {
            key: model.label[interface_language()] for key, model in all_models(self._workspace).items()
        }
        automatic = _("Detect")
        if detected in names and choice is None:
            automatic = _("{type} (detected)").format(type=names[detected])
        self._offer({None: automatic, **names}, choice)
