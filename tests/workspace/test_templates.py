import subprocess
import sys

import pytest

from klausel.messages import KlauselError
from klausel.reading import read
from klausel.templates import builtin_templates, load_template
from klausel.workspace.database import Workspace
from klausel.workspace.links import choose_link, choose_model
from klausel.workspace.templates import add_template, open_template, remove_template, resolve_template, template_names
from klausel_resources import ROOT

SAMPLE = ROOT / "samples" / "Mietvertrag.docx"


@pytest.fixture
def form(tmp_path):
    path = tmp_path / "Garage.md"
    path.write_text("# Mietvertrag\n\n| Pfand | ____ |\n| --- | --- |\n| Beginn | {{Beginn}} |\n", "utf-8")
    return path


def test_a_template_outlives_its_file(form):
    original = load_template(form)
    name = add_template(Workspace(), form)
    form.unlink()
    assert open_template(Workspace(), name) == original


def test_a_taken_name_gets_a_number(form):
    names = [add_template(Workspace(), form, name) for name in (None, None, "auto", "nda")]
    assert names == ["Garage", "Garage (2)", "auto (2)", "nda (2)"]


def test_model_and_links_are_kept_and_go_with_the_template(form):
    workspace = Workspace()
    add_template(workspace, form)
    choose_model(workspace, "Garage", "commercial_lease")
    choose_link(workspace, "Garage", "Pfand", "deposit")
    template = open_template(workspace, "Garage")
    assert (template.model, template.links) == ("commercial_lease", {"Pfand": "deposit"})
    remove_template(workspace, "Garage")
    assert template_names(workspace) == list(builtin_templates())
    template = open_template(workspace, add_template(workspace, form))
    assert (template.model, template.links) == (None, {})


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda workspace: remove_template(workspace, "nda"), "built-in"),
        (lambda workspace: remove_template(workspace, "other"), "no template"),
        (lambda workspace: choose_link(workspace, "nda", "Term", "rent"), "no attribute"),
        (lambda workspace: choose_link(workspace, "nda", "Rent", "term"), "no blank"),
        (lambda workspace: choose_model(workspace, "nda", "boat"), "no model"),
        (lambda workspace: add_template(workspace, workspace.home / "lost.docx"), "lost.docx"),
        (lambda workspace: add_template(workspace, SAMPLE, " "), "needs a name"),
    ],
)
def test_refusals_name_the_cause(action, message):
    with pytest.raises(KlauselError, match=message):
        action(Workspace())


@pytest.mark.parametrize(
    ("choice", "name"),
    [("auto", "residential_lease"), ("nda", "nda"), (SAMPLE, "Mietvertrag"), (str(SAMPLE), "Mietvertrag")],
)
def test_a_choice_is_a_name_a_file_or_auto(choice, name):
    assert resolve_template(Workspace(), choice, read(SAMPLE)).name == name


def test_listing_templates_loads_no_reader_and_no_matcher():
    heavy = "{'klausel.reading', 'rapidfuzz', 'numpy'}"
    code = f"import sys, klausel.workspace.templates; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
