"""Replaces PyInstaller's hook, which takes spaCy's tests and all its languages too."""

import re

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

_UNNEEDED = re.compile(r"spacy\.(tests|lang\.(?!de\b|en\b)\w{2,3})\b")

hiddenimports = collect_submodules("spacy", lambda name: not _UNNEEDED.match(name))
datas = collect_data_files("spacy", includes=["*.cfg", "cli/templates/*"])
