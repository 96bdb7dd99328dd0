"""DOC, ODT and RTF, converted to DOCX by LibreOffice where that is installed."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from klausel.messages import KlauselError
from klausel.reading import failures
from klausel.reading.formats import Kind
from klausel.reading.limits import MAX_CONVERSION_SECONDS

_PREFIX = "klausel-conversion-"
_JANITOR = 'read -r group; read -r _; [ "$group" ] && kill -s KILL -- "-$group"; rm -rf -- "$1"'
_SETTINGS = """<?xml version="1.0" encoding="UTF-8"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="DisableMacrosExecution"><value>true</value></prop>
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
</item>
</oor:items>
"""


def find_libreoffice() -> str | None:
    folders = [
        os.environ.get("PATH", os.defpath),
        "/Applications/LibreOffice.app/Contents/MacOS",
        str(Path(os.environ.get("PROGRAMFILES", "/opt"), "LibreOffice", "program")),
    ]
    return shutil.which("soffice", path=os.pathsep.join(folders))


def converted(data: bytes, kind: Kind) -> bytes:
    """Works on a copy, with a profile of its own, so that a running LibreOffice and its settings play no part."""
    program = find_libreoffice()
    if program is None:
        raise KlauselError(
            f"Reading {kind.name} files needs LibreOffice. Install it, or save the contract as DOCX.",
            f"Für {kind.name}-Dateien wird LibreOffice benötigt. "
            "Installieren Sie es oder speichern Sie den Vertrag als DOCX.",
        )
    _remove_leftovers()
    with TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name, _janitor(name) as watch:
        folder = Path(name)
        source, profile = folder / f"contract.{kind.name.lower()}", folder / "profile"
        source.write_bytes(data)
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_SETTINGS, "utf-8")
        options = ["--headless", "--norestore", f"--infilter={kind.value}", "--convert-to", "docx", "--outdir", name]
        _run([program, f"-env:UserInstallation={profile.as_uri()}", *options, str(source)], name, watch)
        try:
            return source.with_suffix(".docx").read_bytes()
        except OSError as error:
            raise failures.damaged() from error


def _remove_leftovers() -> None:
    """Copies that outlived a power cut or, on Windows, a killed process."""
    for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > 5 * MAX_CONVERSION_SECONDS:
                shutil.rmtree(folder)


@contextmanager
def _janitor(folder: str) -> Iterator[Callable[[int], object]]:
    """Cleans up if this process is killed, which closes the janitor's pipe. Tell it LibreOffice's process id."""
    if sys.platform == "win32":
        yield lambda _: None
        return
    command, silent = ["/bin/sh", "-c", _JANITOR, "janitor", folder], subprocess.DEVNULL
    with subprocess.Popen(
        command, bufsize=0, stdin=subprocess.PIPE, stdout=silent, stderr=silent, start_new_session=True
    ) as janitor:
        try:
            yield lambda pid: janitor.stdin and janitor.stdin.write(b"%d\n" % pid)
        finally:
            janitor.kill()


def _run(command: list[str], folder: str, watch: Callable[[int], object]) -> None:
    environment = os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), folder)
    silent = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=silent, stdout=silent, stderr=silent, env=environment, start_new_session=True
    ) as process:
        try:
            watch(process.pid)
            process.wait(MAX_CONVERSION_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise KlauselError(
                "LibreOffice took too long to convert the file. Save the contract as DOCX.",
                "LibreOffice brauchte zu lange, um die Datei umzuwandeln. Speichern Sie den Vertrag als DOCX.",
            ) from error
        finally:
            if process.poll() is None:
                _kill_with_children(process.pid)


def _kill_with_children(pid: int) -> None:
    """`soffice` is only a launcher."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        os.killpg(pid, signal.SIGKILL)
