"""Builds the application for this system: the folder dist/klausel, and an archive, installer or disk image of it.

python -m pip install ".[package]"
python packaging/build.py
"""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import version
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from klausel_resources import ROOT

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
FOLDER = DIST / "klausel"
ICON = ROOT / "icons" / "klausel.svg"
MOST_MEGABYTES = 700


def main() -> None:
    draw_icons()
    freezer = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    run(*freezer, "--workpath", BUILD, "--distpath", DIST, HERE / "klausel.spec")
    size = sum(file.lstat().st_size for file in FOLDER.rglob("*")) / 1e6
    if size > MOST_MEGABYTES:
        sys.exit(f"{FOLDER} holds {size:.0f} MB, and may hold {MOST_MEGABYTES}. See packaging/contents.py.")
    pack = {"win32": windows_installer, "darwin": macos_image}.get(sys.platform, linux_archive)
    release = pack(f"klausel-{version('klausel')}-{platform.system().lower()}-{platform.machine().lower()}")
    print(f"{FOLDER}: {size:.0f} MB\n{release}: {release.stat().st_size / 1e6:.0f} MB")


def draw_icons() -> None:
    BUILD.mkdir(exist_ok=True)
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(str(BUILD / "klausel.png"))
    with Image.open(BUILD / "klausel.png") as picture:
        picture.save(BUILD / "klausel.ico")
        picture.save(BUILD / "klausel.icns")


def linux_archive(name: str) -> Path:
    for file in (HERE / "linux" / "install.sh", HERE / "linux" / "klausel.desktop", ICON):
        shutil.copy(file, FOLDER)
    (FOLDER / "licences").symlink_to("_internal/licences")
    target = DIST / f"{name}.tar.gz"
    with tarfile.open(target, "w:gz", compresslevel=6) as archive:
        archive.add(FOLDER, FOLDER.name, filter=without_owner)
    return target


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry


def windows_installer(name: str) -> Path:
    compiler = shutil.which("iscc") or shutil.which("iscc", path=Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6"))
    if not compiler:
        sys.exit(f"{FOLDER} is built. The installer needs Inno Setup 6: winget install JRSoftware.InnoSetup")
    run(compiler, "/Q", f"/DVersion={version('klausel')}", f"/O{DIST}", f"/F{name}", HERE / "windows" / "klausel.iss")
    return DIST / f"{name}.exe"


def macos_image(name: str) -> Path:
    contents, target = BUILD / "image", DIST / f"{name}.dmg"
    shutil.rmtree(contents, ignore_errors=True)
    run("ditto", DIST / "Klausel.app", contents / "Klausel.app")
    (contents / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-format", "UDZO", "-volname", "Klausel", "-srcfolder", contents, target)
    return target


def run(*command: str | Path) -> None:
    if status := subprocess.call(command):
        sys.exit(status)


if __name__ == "__main__":
    main()
