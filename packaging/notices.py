"""Gathers the licences of everything that the built application holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Collection, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

OWN = Path(__file__).with_name("licences")
_LICENCE = re.compile(r"licen[cs]e|copying|notice|third.?party|\.spdx$", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi", ".so", ".pyd")


def licence_files(sources: Collection[str]) -> dict[str, Path]:
    """For the files that go into the application: each licence's path below licences/, and the file to copy there."""
    found = {file.name: file for file in OWN.iterdir()} | {"Python.txt": _python_licence()}
    others = {Path(source) for source in sources}
    for package in distributions():
        files = {Path(str(file.locate())) for file in package.files or ()}
        if files & others and package.name != "klausel":
            found |= _of_package(package)
        others -= files
    return found | dict(_of_system_libraries(others))


def _of_package(package: Distribution) -> Iterator[tuple[str, Path]]:
    """Some packages name their licence only in their metadata, which also gives the address of their source."""
    for file in package.files or ():
        is_metadata = file.name == "METADATA" and len(file.parts) == 2
        if is_metadata or (_LICENCE.search(str(file)) and file.suffix not in _CODE):
            yield f"{package.name}-{package.version}/{'-'.join(file.parts[1:] or file.parts)}", Path(str(file.locate()))


def _of_system_libraries(files: Collection[Path]) -> Iterator[tuple[str, Path]]:
    if sys.platform == "linux":
        if not shutil.which("dpkg"):
            sys.exit("The licences of the system's libraries are found with dpkg. Build on Debian or Ubuntu.")
        # dpkg knows a library under /lib or under /usr/lib, whichever its package names.
        system = sorted(file.resolve() for file in files if file.parts[1:2] == ("lib",) or file.parts[2:3] == ("lib",))
        patterns = [f"*{str(file).removeprefix('/usr')}" for file in system]
        owners = subprocess.run(["dpkg", "--search", *patterns], capture_output=True, text=True, check=False).stdout
        for name in re.findall(r"^([\w.+-]+):", owners, re.MULTILINE):
            yield f"system/{name}.txt", Path("/usr/share/doc", name, "copyright")
        yield from (
            (f"system/common-licenses/{file.name}", file) for file in Path("/usr/share/common-licenses").iterdir()
        )


def _python_licence() -> Path:
    return Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"), "LICENSE.txt")
