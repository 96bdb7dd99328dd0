import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pytest

from klausel.entities.spotlight import find_resources
from klausel.messages import KlauselError

RESOURCE = "http://de.dbpedia.org/resource/"
KNOWN = {"Köln": "Schema:Place,DBpedia:Place,DBpedia:Settlement", "Siemens": "DBpedia:Company", "Miete": ""}


def annotation(text):
    resources = [
        {
            "@URI": RESOURCE + name,
            "@types": types,
            "@surfaceForm": name,
            "@offset": str(len(text[: text.index(name)].encode("utf-16-le")) // 2),
            "@similarityScore": "9.5E-1",
        }
        for name, types in KNOWN.items()
        if name in text
    ]
    return 200, json.dumps({"@text": text} | ({"Resources": resources} if resources else {}))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        text = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["text"][0]
        self.server.requests.append((self.path, self.headers["Accept"], text))
        if answer := self.server.answer(text):
            self.send_response(answer[0])
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(answer[1].encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/rest"
        server.requests, server.answer = [], annotation
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_uris_attach_to_entities_even_after_an_emoji(server, marked):
    names = marked("📎 Miete zahlt die ‹Siemens AG›, ‹50667 Köln›.", spotlight_url=server.url)
    assert [name.uri for name in names] == [RESOURCE + "Siemens", RESOURCE + "Köln"]
    assert server.requests[0][:2] == ("/rest/annotate", "application/json")


def test_a_typed_resource_becomes_an_entity(server, marked):
    [town] = marked("Miete in ‹Köln›", spotlight_url=server.url + "/annotate/")
    assert (town.type, town.recogniser, town.confidence) == ("LOC", "spotlight", 0.95)


def test_a_long_text_goes_in_chunks(server):
    text = "Ein Absatz ohne Namen.\n" * 600 + "Köln"
    assert [resource.start for resource in find_resources(text, server.url)] == [len(text) - 4]
    assert len(server.requests) > 1
    assert "".join(sent for _, _, sent in server.requests) == text


def test_a_hit_at_the_wrong_offset_is_dropped(server):
    server.answer = lambda text: annotation("x" + text)
    assert find_resources("in Köln", server.url) == []


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((400, "java.lang.StringIndexOutOfBoundsException"), "status 400"),
        ((502, ""), "status 502"),
        ((307, ""), "status 307"),
        ((200, "<html>"), "no annotation"),
        ((200, "{}"), "no annotation"),
        (None, "cannot be reached"),
    ],
)
def test_failures_name_their_cause(server, answer, message):
    server.answer = lambda text: answer
    with pytest.raises(KlauselError, match=message):
        find_resources("Köln", server.url)
    assert len(server.requests) == 1


def test_a_silent_server_times_out(server):
    over = threading.Event()
    server.answer = lambda text: over.wait(10) and None
    with pytest.raises(KlauselError, match="in time"):
        find_resources("Köln", server.url, timeout=0.05)
    over.set()


def test_an_address_without_a_scheme_is_refused(server):
    with pytest.raises(KlauselError, match="Check its address"):
        find_resources("Köln", server.url.removeprefix("http://"))
    assert not server.requests
