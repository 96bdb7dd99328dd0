"""Fetches a law from gesetze-im-internet.de. Only the law's address is sent."""

from io import BytesIO

import httpx

from klausel.commentary.archives import opened, zipped_law
from klausel.commentary.sources import Source
from klausel.commentary.statutes import read_statute
from klausel.entities.rules.laws import citation, read_law
from klausel.entities.scanner import Source as Text
from klausel.messages import KlauselError, Progress
from klausel.reading.limits import check_file_size

SITE = "https://www.gesetze-im-internet.de"
_PATIENCE_SECONDS = 30


def download_law(law: str, site: str = SITE, progress: Progress | None = None) -> Source:
    """The law is named by its abbreviation. Another site must have the same folders."""
    address = f"{site.rstrip('/')}/{_folder(law.strip())}/xml.zip"
    data = BytesIO()
    try:
        with httpx.stream("GET", address, timeout=_PATIENCE_SECONDS) as response:
            if not response.is_success:
                raise KlauselError(
                    f"{address} answered with status {response.status_code}. Try again later.",
                    f"{address} antwortete mit Status {response.status_code}. Versuchen Sie es später erneut.",
                )
            for chunk in response.iter_bytes():
                data.write(chunk)
                check_file_size(data.tell())
                if progress:
                    progress(data.tell(), max(data.tell(), int(response.headers.get("content-length", 0))))
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise KlauselError(
            f"{address} cannot be reached. Check the connection, or add the law's xml.zip as a file.",
            f"{address} ist nicht erreichbar. Prüfen Sie die Verbindung oder fügen Sie die xml.zip als Datei hinzu.",
        ) from error
    with opened(data) as archive:
        return read_statute(zipped_law(archive) or b"")


def _folder(law: str) -> str:
    known = read_law(Text(law, "de"), 0, after_section=True)
    name = known.name if known and known.end == len(law) else law
    address = citation(name).url or citation(name.upper()).url or ""
    if not address.startswith(SITE):
        raise KlauselError(
            "No federal law has this abbreviation. Write it as it is cited, such as BGB or BetrKV.",
            "Kein Bundesgesetz hat diese Abkürzung. Schreiben Sie sie wie im Zitat, etwa BGB oder BetrKV.",
        )
    return address.removeprefix(SITE).strip("/")
