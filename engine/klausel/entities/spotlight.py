"""A client for DBpedia Spotlight. It sends the contract's text to the server that the user names, and nowhere else."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import httpx
from pydantic import BaseModel, Field, ValidationError

from klausel.entities.mentions import without_legal_form
from klausel.messages import KlauselError
from klausel.report import Entity, EntityType

_TIMEOUT_SECONDS = 30.0
_CHUNK_CHARACTERS = 5000
_TYPES: dict[str, tuple[EntityType, str | None]] = {
    "DBpedia:Person": ("PER", "PER"),
    "DBpedia:Company": ("ORG", "UN"),
    "DBpedia:Organisation": ("ORG", "ORG"),
    "DBpedia:Country": ("LOC", "LD"),
    "DBpedia:Settlement": ("LOC", "ST"),
    "DBpedia:Place": ("LOC", "LDS"),
}


class _Resource(BaseModel):
    uri: str = Field(alias="@URI", pattern=r"^https?://")
    surface_form: str = Field(alias="@surfaceForm")
    offset: int = Field(alias="@offset", ge=0)
    types: str = Field("", alias="@types")
    score: float = Field(1.0, alias="@similarityScore")


class _Annotation(BaseModel):
    text: str = Field(alias="@text")
    resources: list[_Resource] = Field([], alias="Resources")


def find_resources(text: str, url: str, timeout: float = _TIMEOUT_SECONDS) -> list[Entity]:
    """What the server links in the text. What it gives no type of person, organisation or place is OTH."""
    endpoint = url.strip().rstrip("/").removesuffix("/annotate") + "/annotate"
    found = []
    # Without the environment's proxies, and without redirects, the text reaches the named server alone.
    with httpx.Client(timeout=timeout, trust_env=False, headers={"Accept": "application/json"}) as client:
        for start, chunk in _chunks(text):
            units = chunk.encode("utf-16-le")
            for resource in _annotate(client, endpoint, chunk).resources:
                # The server counts UTF-16 units.
                at = start + len(units[: 2 * resource.offset].decode("utf-16-le", "ignore"))
                if resource.surface_form and text.startswith(resource.surface_form, at):
                    found.append(_entity(resource, at))
    return found


def with_uris(entities: Sequence[Entity], resources: Sequence[Entity]) -> list[Entity]:
    """Gives a name the URI found for it, whether with or without its legal form or postcode."""
    uris = {(resource.start, resource.end): resource.uri for resource in resources}

    def uri(name: Entity) -> str | None:
        town = name.end - len(name.text.lstrip("0123456789 "))
        firm = name.start + len(without_legal_form(name.text))
        return uris.get((name.start, name.end)) or uris.get((name.start, firm)) or uris.get((town, name.end))

    return [replace(e, uri=uri(e)) if e.type in ("PER", "ORG", "LOC", "OTH", "REF") else e for e in entities]


def _chunks(text: str) -> Iterator[tuple[int, str]]:
    """Whole paragraphs where they fit, else whole words."""
    start = 0
    while start < len(text):
        end = start + _CHUNK_CHARACTERS
        if end < len(text):
            end = text.rfind("\n", start, end) + 1 or text.rfind(" ", start, end) + 1 or end
        if text[start:end].strip():
            yield start, text[start:end]
        start = end


def _entity(resource: _Resource, start: int) -> Entity:
    types = resource.types.split(",")
    kind, subtype = next((found for name, found in _TYPES.items() if name in types), ("OTH", None))
    end = start + len(resource.surface_form)
    return Entity(
        start, end, resource.surface_form, kind, subtype, None, "spotlight", round(resource.score, 2), uri=resource.uri
    )


def _annotate(client: httpx.Client, endpoint: str, text: str) -> _Annotation:
    try:
        response = client.post(endpoint, data={"text": text, "confidence": "0.5"}).raise_for_status()
        return _Annotation.model_validate_json(response.content)
    except httpx.TimeoutException:
        raise _failure("did not answer in time", "hat nicht rechtzeitig geantwortet") from None
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        raise _failure(f"answered with status {status}", f"hat mit Status {status} geantwortet") from None
    except (httpx.HTTPError, httpx.InvalidURL):
        raise _failure("cannot be reached", "ist nicht erreichbar") from None
    except ValidationError:
        raise _failure("sent an answer that is no annotation", "hat keine Annotation zurückgegeben") from None


def _failure(en: str, de: str) -> KlauselError:
    return KlauselError(
        f"The DBpedia Spotlight server {en}. Check its address (as in http://localhost:2222/rest), "
        "or switch Spotlight off.",
        f"Der DBpedia-Spotlight-Server {de}. Prüfen Sie seine Adresse (etwa http://localhost:2222/rest) "
        "oder schalten Sie Spotlight aus.",
    )
