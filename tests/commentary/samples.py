"""Small laws and books, made for the tests."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from unittest.mock import patch
from zipfile import ZipFile

HANDBOOK = """# Handbuch

## Wohnraum

### Sicherheiten

Vorab ein Wort zur Geschichte. Mehr als das Dreifache darf nach § 551 Abs. 1 BGB niemand fordern.

### Gartenzwerge

Der Streit ist alt. Gartenzwerge im Vorgarten gelten als harmloser Zierrat. Die Gerichte sind geduldig.

## Schifffahrt

Die Havarie eines Binnenschiffs wird von einem Dispacheur abgewickelt.
"""


def division(key, label, title):
    parts = f"<gliederungskennzahl>{key}</gliederungskennzahl><gliederungsbez>{label}</gliederungsbez>"
    unit = f"<gliederungseinheit>{parts}<gliederungstitel>{title}</gliederungstitel></gliederungseinheit>"
    return f"<norm><metadaten>{unit}</metadaten></norm>"


def section(label, title, content):
    text = f"<textdaten><text><Content>{content}</Content></text></textdaten>"
    return f"<norm><metadaten><enbez>{label}</enbez><titel>{title}</titel></metadaten>{text}</norm>"


SECTIONS = (
    section("Inhaltsübersicht", "", "<P>Mietvertrag</P>"),
    division("010", "Buch 1", "Schuldverhältnisse"),
    division("010010", "Titel 1", "Mietvertrag"),
    section(
        "§ 551",
        "Begrenzung und Anlage",
        "<P>(1) Sie darf das Dreifache nicht übersteigen.</P><P>(2) Es gibt <DL><DT>1.</DT><DD><LA>Teile,</LA></DD>"
        "<DT>2.</DT><DD><LA>Erträge</LA></DD></DL>und mehr.</P>",
    ),
    section("§ 552", "", "<P>(weggefallen)</P>"),
    section("§ 573c", "Fristen der ordentlichen Kündigung", "<P>Die Kündigung ist am dritten Werktag zulässig.</P>"),
    division("010020", "Titel 2", "Dienstvertrag"),
    section("§ 622", "Kündigungsfristen", "<P>Das Arbeitsverhältnis kann mit einer Frist gekündigt werden.</P>"),
    division("020", "Buch 2", "Sachenrecht"),
    section("§ 961", "Eigentumsverlust bei Bienenschwärmen", "<P>Zieht ein Bienenschwarm aus, wird er herrenlos.</P>"),
)


def law_xml(norms=SECTIONS, name="BGB", built="20250206223011"):
    head = f"<norm><metadaten><jurabk>{name}</jurabk><langue>Bürgerliches Gesetzbuch</langue></metadaten></norm>"
    prologue = '<?xml version="1.0" encoding="UTF-8" ?><!DOCTYPE dokumente SYSTEM "gii-norm.dtd">'
    return f'{prologue}<dokumente builddate="{built}">{head}{"".join(norms)}</dokumente>'.encode()


def write_zip(path, entries):
    path.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(path, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


def write_epub(path, pages, further=None):
    """The pages are bodies of XHTML files. The archive holds them in reverse order."""
    names = [f"Teil {number}.xhtml" for number in range(len(pages))]
    items = "".join(f'<item id="p{n}" href="text/Teil%20{n}.xhtml"/>' for n in range(len(pages)))
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<metadata><dc:title>Mietrecht kompakt</dc:title></metadata><manifest>{items}</manifest>"
        f"<spine>{spine}</spine></package>"
    )
    container = '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'
    files = {f"OPS/text/{name}": xhtml(page) for name, page in reversed(list(zip(names, pages, strict=True)))}
    return write_zip(path, {"META-INF/container.xml": container, "OPS/book.opf": package, **files, **(further or {})})


def xhtml(body):
    return f'<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>'


@contextmanager
def law_site(folder):
    """A server on this computer that has the BGB. Gives its address and the requests that it received."""
    write_zip(folder / "bgb" / "xml.zip", {"BJNR001950896.xml": law_xml(), "picture.jpg": b""})
    requests = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append((self.command, self.path))

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
    with server, patch.dict("os.environ", no_proxy="127.0.0.1"):
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
