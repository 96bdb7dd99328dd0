"""Replaces PyInstaller's hook, so that the plug-ins that are left out bring no libraries along, such as GTK."""

import re
from pathlib import PurePath

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

_UNNEEDED = re.compile(
    r"""
      /(egldeviceintegrations|generic|wayland-graphics-integration-client|xcbglintegrations)/
    | /(lib)?q(eglfs|gtk3|linuxfb|minimalegl|pdf|tvirtualkeyboardplugin|vkkhrdisplay|vnc)\.
    """,
    re.VERBOSE,
)

hiddenimports, found, datas = add_qt6_dependencies(__file__)
binaries = [(file, folder) for file, folder in found if not _UNNEEDED.search(PurePath(file).as_posix())]
