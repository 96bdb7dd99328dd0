"""The menu bar: every command, with its shortcut."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QUndoGroup, QUndoStack
from PySide6.QtWidgets import QFileDialog, QMenu

from klausel.corrections import SetReviewed
from klausel.entities.options import Recogniser
from klausel_desktop.language import _, literal
from klausel_desktop.tools import Tools

if TYPE_CHECKING:
    from klausel_desktop.window import Window

Key = QKeySequence.StandardKey
Scheme = Qt.ColorScheme
_Option = TypeVar("_Option")


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._tools = Tools(window.session, window)
        self._history = QUndoGroup(window)
        self._no_history = QUndoStack(window)
        self._with_file: list[QAction] = []
        self._with_text: list[QAction] = []
        bar = window.menuBar()
        self._fill_file(bar.addMenu(_("&File")))
        self._fill_edit(bar.addMenu(_("&Edit")))
        self._fill_view(bar.addMenu(_("&View")))
        self._fill_tools(bar.addMenu(_("&Tools")))
        _add(bar.addMenu(_("&Help")), _("&About Klausel"), self._tools.show_about)
        self.on_toolbar = [self.table, self.open, self.export]
        window.desk.commentary.library_requested.connect(self._tools.edit_library)
        self._tools.library_changed.connect(window.desk.commentary.reset)

    def enable(self) -> None:
        window, session = self._window, self._window.session
        at_desk, analysis = window.pages.currentWidget() is window.desk, session.analysis
        at_table = window.pages.currentWidget() is window.folder
        for action in self._with_file:
            action.setEnabled(at_desk)
        for action in self._with_text:
            action.setEnabled(at_desk and analysis is not None)
        self.export.setEnabled(at_table or bool(analysis and analysis.finished and not session.running))
        self.reviewed.setEnabled(at_desk and session.editable is not None)
        self.table.setVisible(window.folder is not None)
        self.reviewed.setChecked(bool(analysis and analysis.report.reviewed))
        self._history.setActiveStack(session.current.history if at_desk and session.current else self._no_history)

    def _fill_file(self, menu: QMenu) -> None:
        window = self._window
        self.open = _add(menu, _("&Open…"), window.open_dialog, Key.Open)
        _add(menu, _("Open &folder…"), self._open_folder, "Ctrl+Shift+O")
        recent = menu.addMenu(_("Open &recent"))
        recent.aboutToShow.connect(partial(self._fill_recent, recent))
        _add(menu, _("Open the &sample lease"), window.open_sample)
        menu.addSeparator()
        self.export = _add(menu, _("&Export…"), window.export, "Ctrl+E")
        self._with_file += [
            _add(menu, _("&Analyse again"), lambda: window.session.show(window.session.current), "F5"),
            _add(menu, _("&Close contract"), window.session.close_current, "Ctrl+W"),
            _add(menu, _("For&get this contract…"), window.forget_contract),
        ]
        menu.addSeparator()
        _add(menu, _("&Quit"), window.close, "Ctrl+Q")

    def _fill_edit(self, menu: QMenu) -> None:
        window, desk = self._window, self._window.desk
        for action, key in (
            (self._history.createUndoAction(menu, _("&Undo")), Key.Undo),
            (self._history.createRedoAction(menu, _("&Redo")), Key.Redo),
        ):
            action.setShortcuts(key)
            menu.addAction(action)
        menu.addSeparator()
        self._with_text += [
            _add(menu, _("&Copy"), desk.copy, Key.Copy),
            _add(menu, _("Correct or &annotate the selection…"), desk.open_edit_menu, "F2"),
        ]
        self.reviewed = _add(
            menu, _("Re&viewed"), lambda: desk.editor.apply(SetReviewed(self.reviewed.isChecked())), "Ctrl+Return"
        )
        self.reviewed.setCheckable(True)
        menu.addSeparator()
        self._with_text += [
            _add(menu, _("&Find"), lambda: window.toolbar.start_finding(), Key.Find),
            _add(menu, _("Find &next"), lambda: window.toolbar.find_next(1), "F3"),
            _add(menu, _("Find &previous"), lambda: window.toolbar.find_next(-1), "Shift+F3"),
        ]

    def _fill_view(self, menu: QMenu) -> None:
        desk, view = self._window.desk, self._window.desk.view
        self.table = _add(menu, _("Folder &table"), self._window.show_table, "Ctrl+T")
        self._with_text += [
            _add(menu, _("Next &highlight"), lambda: view.step(view.marks.entities, True), "F7"),
            _add(menu, _("Previous highlight"), lambda: view.step(view.marks.entities, False), "Shift+F7"),
            _add(menu, _("Next &finding"), partial(desk.step_to_finding, True), "F8"),
            _add(menu, _("Previous finding"), partial(desk.step_to_finding, False), "Shift+F8"),
            menu.addSeparator(),
            _add(menu, _("Zoom &in"), partial(view.zoom, 1), Key.ZoomIn),
            _add(menu, _("Zoom &out"), partial(view.zoom, -1), Key.ZoomOut),
        ]
        preferences = self._window.preferences
        schemes = {Scheme.Unknown: _("As the system"), Scheme.Light: _("Light"), Scheme.Dark: _("Dark")}
        _add_choice(menu.addMenu(_("&Appearance")), schemes, preferences.colour_scheme, preferences.use_colour_scheme)

    def _fill_tools(self, menu: QMenu) -> None:
        tools = self._tools
        _add(menu, _("&Templates…"), tools.edit_templates)
        _add(menu, _("&Make a template from contracts…"), tools.make_template)
        _add(menu, _("Contract m&odels…"), tools.edit_models)
        _add(menu, _("&Checks…"), tools.edit_checks)
        _add(menu, _("&Library…"), tools.edit_library, "Ctrl+L")
        menu.addSeparator()
        names = menu.addMenu(_("&Name recognition"))
        labels: dict[Recogniser, str] = {
            "neural": _("Most accurate (neural)"),
            "crf": _("Statistical (CRF)"),
            "rules": _("Rules only"),
        }
        _add_choice(names, labels, self._window.session.settings.entities.recogniser, self._use_recogniser)
        names.addSeparator()
        self.spotlight = _add(names, _("Link names through DBpedia Spotlight…"), self._use_spotlight)
        self.spotlight.setCheckable(True)

    def _fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._window.preferences.recent:
            _add(menu, literal(str(path)), partial(self._window.open_paths, [path]))

    def _open_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._window, _("Open a folder of contracts")):
            self._window.open_paths([Path(name)])

    def _use_recogniser(self, recogniser: Recogniser) -> None:
        self._window.session.recognise_with(replace(self._window.session.settings.entities, recogniser=recogniser))

    def _use_spotlight(self) -> None:
        url = self._tools.ask_for_spotlight() if self.spotlight.isChecked() else None
        self.spotlight.setChecked(url is not None)
        self._window.session.recognise_with(replace(self._window.session.settings.entities, spotlight_url=url))


def _add_choice(
    menu: QMenu, labels: Mapping[_Option, str], current: _Option, choose: Callable[[_Option], None]
) -> None:
    group = QActionGroup(menu)
    for option, label in labels.items():
        action = group.addAction(_add(menu, label, partial(choose, option)))
        action.setCheckable(True)
        action.setChecked(option == current)


def _add(menu: QMenu, label: str, command: Callable[[], object], key: Key | str = "") -> QAction:
    action = menu.addAction(label)
    action.setShortcuts(QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)])
    action.triggered.connect(lambda: command())
    return action
