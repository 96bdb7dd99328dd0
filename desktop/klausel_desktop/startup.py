"""Sets up Qt and shows the window."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, Qt, QTimer, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from klausel.messages import KlauselError
from klausel.settings import Settings
from klausel_desktop.alerts import show_error
from klausel_desktop.crashes import log_unexpected
from klausel_desktop.instance import Instance
from klausel_desktop.language import _, interface_language
from klausel_desktop.window import Window
from klausel_resources import ROOT


def run(files: Sequence[Path]) -> int:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Klausel")
    application.setDesktopFileName("klausel")
    settings = Settings()
    instance = Instance(settings.workspace.home, application)
    if not instance.claim() and files and instance.hand_over(files):
        return 0
    application.setWindowIcon(QIcon(str(ROOT / "icons" / "klausel.svg")))
    translator = QTranslator(application)
    if translator.load(f"qtbase_{interface_language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)
    window = Window(settings)
    sys.excepthook = partial(report_uncaught, window)
    window.show()
    instance.received.connect(partial(_open_in_front, window))
    application.aboutToQuit.connect(instance.release)
    QTimer.singleShot(0, partial(_begin, window, files))
    QTimer.singleShot(0, instance.listen)
    return application.exec()


def report_uncaught(
    window: QWidget, _kind: type[BaseException], error: BaseException, _trace: TracebackType | None
) -> None:
    if isinstance(error, KeyboardInterrupt):
        window.close()
    else:
        explained = error if isinstance(error, KlauselError) else log_unexpected(error)
        show_error(window, _("This did not work."), explained)


def _begin(window: Window, files: Sequence[Path]) -> None:
    if files:
        window.open_paths(files)
    else:
        window.session.warm_up()
    window.desk.commentary.warm_up()


def _open_in_front(window: Window, files: Sequence[Path]) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()
    window.open_paths(files)
