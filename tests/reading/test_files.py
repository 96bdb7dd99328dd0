import os
import shutil
import subprocess
import sys
import tempfile
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread
from zipfile import ZipFile

import pytest
from msoffcrypto.format.ooxml import OOXMLFile

from klausel.messages import KlauselError, PasswordError
from klausel.reading import libreoffice, limits, read
from tests.reading.word_files import field_mark, p, write_word

needs_libreoffice = pytest.mark.skipif(not libreoffice.find_libreoffice(), reason="LibreOffice is not installed")


def archive(entries):
    data = BytesIO()
    with ZipFile(data, "w") as file:
        for name, content in entries.items():
            file.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n\t", "no readable text"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (bytes(range(256)) * 8, "unknown format"),
        (bytes(2048), "unknown format|no readable text"),
        (b"PK\x03\x04 cut off", "damaged"),
        (b"\xd0\xcf\x11\xe0 cut off", "damaged"),
        (b'<?xml version="1.0"?><rechnung/>', "XML data"),
        (archive({"xl/workbook.xml": "", "_rels/.rels": ""}), "a spreadsheet"),
        (archive({"META-INF/manifest.xml": "<manifest:encryption-data/>"}), "Encrypted ODT"),
        (archive({"vertrag.pdf": ""}), "an archive"),
        (archive({"word/document.xml": "<w:doc"}), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(tmp_path, content, cause):
    (tmp_path / "a.docx").write_bytes(content)
    with pytest.raises(KlauselError, match=cause):
        read(tmp_path / "a.docx")


@pytest.mark.parametrize(("name", "cause"), [("gone.docx", "does not exist"), ("", "a folder")])
def test_what_is_no_file(tmp_path, name, cause):
    with pytest.raises(KlauselError, match=cause):
        read(tmp_path / name)


def test_a_field_that_never_ends_does_not_swallow_the_text(tmp_path):
    with pytest.raises(KlauselError, match="damaged"):
        read(write_word(tmp_path / "a.docx", p("a", field_mark("begin")) + p("b")))


def test_entities_are_not_resolved(tmp_path):
    (tmp_path / "other.txt").write_text("other")
    prologue = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(KlauselError, match="damaged"):
        read(write_word(tmp_path / "a.docx", p("a &e; b"), prologue=prologue))


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_FILE_BYTES", "file is larger"),
        ("MAX_XML_BYTES", "Unpacked"),
        ("MAX_CHARACTERS", "more than 500 characters"),
    ],
)
def test_limits(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 500)
    with pytest.raises(KlauselError, match=cause):
        read(write_word(tmp_path / "a.docx", p("Miete " * 100)))


def test_passwords(tmp_path):
    path = tmp_path / "locked.docx"
    body = "".join(p(f"Zeile {number**7}") for number in range(500))
    with write_word(tmp_path / "a.docx", body).open("rb") as plain, path.open("wb") as locked:
        OOXMLFile(plain).encrypt("schlüssel", locked)
    assert read(path, password="schlüssel") == read(tmp_path / "a.docx", password="not needed")
    for password, cause in ((None, "encrypted"), ("falsch", "wrong")):
        with pytest.raises(PasswordError, match=cause):
            read(path, password=password)


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def handle(self):
            listener.requests.append(self.rfile.readline())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        listener.requests = []
        listener.url = f"http://127.0.0.1:{listener.server_port}"
        Thread(target=listener.serve_forever, daemon=True).start()
        yield listener
        listener.shutdown()


def rtf(url):
    picture = rf'{{\field{{\*\fldinst INCLUDEPICTURE "{url}/a.png" \\d}}{{\fldrslt}}}}'
    return rf"{{\rtf1\ansi K\'fcndigung\par {picture}\par}}".encode()


def odt(url):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text", "manifest")
    )
    media_type = "application/vnd.oasis.opendocument.text"
    content = (
        f'<office:document-content {names} xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0" '
        'xmlns:xlink="http://www.w3.org/1999/xlink"><office:body><office:text><text:p>Kündigung'
        f'<draw:frame><draw:image xlink:href="{url}/a.png"/></draw:frame></text:p><text:section text:name="s">'
        f'<text:section-source xlink:href="{url}/a.txt"/><text:p/></text:section></office:text></office:body>'
        "</office:document-content>"
    )
    manifest = (
        f'<manifest:manifest {names}><manifest:file-entry manifest:full-path="/" manifest:media-type="{media_type}"/>'
        '<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>'
    )
    return archive({"mimetype": media_type, "content.xml": content, "META-INF/manifest.xml": manifest})


@needs_libreoffice
@pytest.mark.parametrize("build", [rtf, odt])
def test_conversion_follows_no_link_and_leaves_no_copy(tmp_path, monkeypatch, server, build):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    path = tmp_path / "vertrag"
    path.write_bytes(build(server.url))
    document = read(path)
    assert (document.format, document.text) == ("office", "Kündigung")
    assert (server.requests, list(tmp_path.iterdir())) == ([], [path])


def test_without_libreoffice_the_remedy_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    (tmp_path / "a.rtf").write_bytes(rb"{\rtf1 a}")
    with pytest.raises(KlauselError, match="save the contract as DOCX"):
        read(tmp_path / "a.rtf")


@pytest.mark.skipif(sys.platform == "win32", reason="stands in for LibreOffice with a shell script")
def test_a_conversion_that_hangs_is_stopped(tmp_path, monkeypatch):
    (tmp_path / "soffice").write_text("#!/bin/sh\nsleep 1000\n")
    (tmp_path / "soffice").chmod(0o700)
    monkeypatch.setattr(libreoffice, "find_libreoffice", lambda: str(tmp_path / "soffice"))
    monkeypatch.setattr(libreoffice, "MAX_CONVERSION_SECONDS", 0.1)
    (tmp_path / "a.rtf").write_bytes(rb"{\rtf1 a}")
    with pytest.raises(KlauselError, match="too long"):
        read(tmp_path / "a.rtf")


@pytest.mark.skipif(sys.platform == "win32", reason="stands in for LibreOffice with a shell script")
def test_a_killed_reader_leaves_neither_copy_nor_libreoffice(tmp_path):
    temporary, alive = tmp_path / "temporary", tmp_path / "alive"
    temporary.mkdir()
    os.mkfifo(alive)
    (tmp_path / "soffice").write_text(f"#!/bin/sh\nsleep 0.2\nsleep 1000 > '{alive}'\n")
    (tmp_path / "soffice").chmod(0o700)
    environment = os.environ | {"TMPDIR": str(temporary), "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    script = "from klausel.reading.libreoffice import Kind, converted; converted(b'a', Kind.RTF)"
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as reader, alive.open() as pipe:
        assert list(temporary.iterdir())
        reader.kill()
        assert pipe.read() == ""  # It ends when the stand-in's child does.
    for _ in range(300):
        if list(temporary.iterdir()):
            time.sleep(0.1)
    assert not list(temporary.iterdir())


def test_old_copies_are_removed_by_the_next_conversion(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(libreoffice, "find_libreoffice", lambda: sys.executable)
    for name in ("klausel-conversion-old", "klausel-conversion-running", "other"):
        (tmp_path / name).mkdir()
        if "running" not in name:
            os.utime(tmp_path / name, (1e9, 1e9))
    with pytest.raises(KlauselError, match="damaged"):
        libreoffice.converted(b"a", libreoffice.Kind.RTF)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["klausel-conversion-running", "other"]


SAVE_LOCKED = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1">
Sub Save
    Dim options(1) As New com.sun.star.beans.PropertyValue
    options(0).Name = "FilterName" : options(0).Value = "MS Word 97"
    options(1).Name = "Password" : options(1).Value = "geheim"
    lease = StarDesktop.loadComponentFromURL("private:factory/swriter", "_blank", 0, Array())
    lease.Text.String = "Die Miete ist 950 EUR."
    lease.storeToURL("{url}", options())
    lease.close(True)
    StarDesktop.terminate()
End Sub
</script:module>"""


@needs_libreoffice
def test_an_encrypted_doc(tmp_path):
    """Only a macro can make LibreOffice save with a password."""
    path, basic = tmp_path / "locked.doc", tmp_path / "profile" / "user" / "basic"
    command = [libreoffice.find_libreoffice(), f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    subprocess.run([*command, "--terminate_after_init"], check=True, timeout=120)
    (basic / "Standard" / "Module1.xba").write_text(SAVE_LOCKED.format(url=path.as_uri()))
    subprocess.run([*command, "macro:///Standard.Module1.Save"], check=True, timeout=120)
    assert read(path, password="geheim").text == "Die Miete ist 950 EUR."
    for password, cause in ((None, "encrypted"), ("falsch", "wrong")):
        with pytest.raises(PasswordError, match=cause):
            read(path, password=password)
