import httpx
import pytest

from klausel.commentary.download import download_law
from klausel.messages import KlauselError
from klausel.workspace.library import usual_laws
from tests.commentary.samples import law_site


@pytest.mark.parametrize("law", ["BGB", " bgb ", "Bürgerliches Gesetzbuch"])
def test_only_the_address_of_the_law_is_sent(tmp_path, law):
    steps = []
    with law_site(tmp_path) as (site, requests):
        assert download_law(law, site, lambda *step: steps.append(step)).chapters[0].id == "BGB 551"
    assert requests == [("GET", "/bgb/xml.zip")]
    assert steps[-1][0] == steps[-1][1]


@pytest.mark.parametrize(("law", "folder"), [("AÜG", "a_g"), ("WEG", "woeigg"), ("EFZG", "entgfg")])
def test_a_missing_law_is_reported_with_its_address(tmp_path, law, folder):
    with law_site(tmp_path) as (site, _), pytest.raises(KlauselError, match=f"/{folder}/xml.zip .* 404"):
        download_law(law, site)


def test_every_law_on_offer_has_a_folder(tmp_path):
    with law_site(tmp_path) as (site, _):
        for law in usual_laws().keys() - {"BGB"}:
            with pytest.raises(KlauselError, match=f"/{law.lower()}/xml.zip"):
                download_law(law, site)


@pytest.mark.parametrize("law", ["", "Unfug", "../bgb", "DSGVO"])
def test_an_unknown_name_sends_nothing(tmp_path, law):
    with law_site(tmp_path) as (site, requests), pytest.raises(KlauselError, match="No federal law"):
        download_law(law, site)
    assert requests == []


def test_a_page_instead_of_the_law(tmp_path):
    with law_site(tmp_path) as (site, _):
        (tmp_path / "bgb" / "xml.zip").write_text("<html>Wartung</html>")
        with pytest.raises(KlauselError, match="damaged"):
            download_law("BGB", site)


def test_without_a_network(monkeypatch, tmp_path):
    def refuse(*_, **__):
        raise httpx.ConnectError("no route")

    monkeypatch.setattr(httpx, "stream", refuse)
    with law_site(tmp_path) as (site, _), pytest.raises(KlauselError, match="cannot be reached"):
        download_law("BGB", site)
