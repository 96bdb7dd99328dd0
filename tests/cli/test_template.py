from typer.testing import CliRunner

from klausel.cli.template import app
from klausel_resources import ROOT


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_add_link_and_remove(tmp_path):
    form = tmp_path / "Garage.txt"
    form.write_text("Pfand: ____", "utf-8")
    assert "Pfand\t-\tpfand\town" in run("blanks", form)
    run("add", form)
    run("link", "Garage", "Pfand", "deposit", "--model", "commercial_lease")
    assert run("blanks", "Garage") == "Model: commercial_lease\nPfand\t-\tdeposit\tuser\n"
    run("link", "Garage", "Pfand", "none")
    assert "Pfand\t-\t-\t-" in run("blanks", "Garage")
    assert "Garage" in run("list")
    run("remove", "Garage")
    assert "Garage" not in run("list")


def test_link_needs_something_to_change():
    assert CliRunner().invoke(app, ["link", "nda", "Term"]).exit_code == 2


def test_make_prints_its_proposal_and_stores_it_only_when_named():
    sample = ROOT / "samples" / "Mietvertrag.docx"
    assert "Kaution in Höhe von {{Kaution}}" in run("make", sample)
    assert "Büro" not in run("list")
    run("make", sample, "--name", "Büro")
    assert "Kaution\tmoney\tdeposit" in run("blanks", "Büro")
