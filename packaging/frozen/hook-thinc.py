"""Replaces PyInstaller's hook, which takes Thinc's tests too."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

hiddenimports = collect_submodules("thinc", lambda name: not name.startswith("thinc.tests"))
datas = collect_data_files("thinc", includes=["**/*.cu"])
