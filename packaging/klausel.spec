"""PyInstaller's recipe for the one-folder application. Run it through build.py, which draws the icons first."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.depend.bindepend import resolve_library_path
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.append(SPECPATH)
from contents import EXCLUDED_MODULES, LINUX_LIBRARIES, WITH_DEBUG_SYMBOLS, is_needed
from notices import licence_files

HERE = Path(SPECPATH)
LINUX, MACOS = sys.platform == "linux", sys.platform == "darwin"
ICON = None if LINUX else str(HERE.parent / "build" / ("klausel.icns" if MACOS else "klausel.ico"))
FROZEN = HERE / "frozen"

analysis = Analysis(
    [str(FROZEN / "command.py"), str(FROZEN / "window.py")],
    hookspath=[str(FROZEN)],
    # Exports, dialogs and RapidOCR's engine are imported by name.
    hiddenimports=[*collect_submodules("klausel"), *collect_submodules("klausel_desktop"), "rapidocr.main"],
    datas=[
        *(file for name in ("klausel", "klausel_resources", "cassis", "rapidocr") for file in collect_data_files(name)),
        *copy_metadata("klausel"),
    ],
    binaries=[(resolve_library_path(name), ".") for name in LINUX_LIBRARIES if LINUX],
    excludes=EXCLUDED_MODULES,
    runtime_hooks=[str(FROZEN / "library_path.py")] if LINUX else [],
    # python-docx reaches its templates through the folders of its modules, which must therefore exist.
    module_collection_mode={"docx": "pyz+py"},
)
modules = PYZ(analysis.pure)
files = [
    (target, source, kind)
    for target, source, kind in analysis.binaries + analysis.datas
    if is_needed(source if kind == "SYMLINK" else target)
]
sources = [source for _, source, _ in analysis.pure + files if source]
files += [(f"licences/{name}", str(source), "DATA") for name, source in licence_files(sources).items()]


def program(name, without, console):
    scripts = [script for script in analysis.scripts if script[0] not in without]
    # UTF-8 mode: umlauts in paths and output must not depend on the system's code page.
    options = [("X utf8", None, "OPTION")]
    return EXE(modules, scripts, options, exclude_binaries=True, name=name, console=console, icon=ICON)


folder = COLLECT(
    program("klausel", without=("window", "pyi_rth_pyside6"), console=True),
    program("klausel-desktop", without=("command",), console=False),
    files,
    name="klausel",
)

if LINUX:
    libraries = [file for pattern in WITH_DEBUG_SYMBOLS for file in Path(folder.name, "_internal").glob(pattern)]
    subprocess.run(["strip", "--strip-debug", *libraries], check=True)

if MACOS:
    contracts = {
        "CFBundleTypeName": "Contract",
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Alternate",
        "CFBundleTypeExtensions": ["pdf", "docx", "doc", "odt", "rtf"],
    }
    BUNDLE(
        folder,
        name="Klausel.app",
        icon=ICON,
        version=version("klausel"),
        bundle_identifier="klausel.desktop",
        info_plist={
            "CFBundleExecutable": "klausel-desktop",
            "CFBundleLocalizations": ["en", "de"],
            "CFBundleDocumentTypes": [contracts],
            "LSBackgroundOnly": False,
        },
    )
