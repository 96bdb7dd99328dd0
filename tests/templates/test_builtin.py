from collections import Counter

import pytest

from klausel.fields import detect_type
from klausel.models import builtin_models
from klausel.reading import from_text, read
from klausel.templates import best_template, builtin_templates, load_template
from klausel.templates.linking import link_blanks
from klausel_resources import ROOT
from tests.templates.comparing import compare, edits, kinds, recognised, values
from tests.templates.pairs import STYLES, ending, make_pair, write_docx


@pytest.fixture(scope="module")
def templates():
    return {name: load_template(builtin.path, name) for name, builtin in builtin_templates().items()}


@pytest.fixture(scope="module")
def sample():
    return read(ROOT / "samples" / "Mietvertrag.docx")


@pytest.mark.parametrize("name", builtin_templates())
def test_each_is_of_its_type_and_fills_its_model(templates, name):
    template, model = templates[name], builtin_models()[name]
    linked = {link.key for link in link_blanks(template, model) if link}
    assert detect_type(template.document) == name
    assert {attribute.key for attribute in model.attributes if attribute.parts} | {"signing_date"} < linked
    assert best_template(template.document, list(templates.values())) is template


def test_the_sample_shows_its_deviations(templates, sample):
    report = compare(best_template(sample, list(templates.values())), sample)
    assert (report.template.name, kinds(report)) == ("residential_lease", ["changed", "added"])
    assert edits(report) == [("", "nicht")]
    assert all(values(report))


@pytest.mark.parametrize("name", ["employment", "commercial_lease"])
def test_a_template_that_does_not_fit_supplies_nothing(templates, sample, name):
    report = compare(templates[name], sample)
    assert (report.template.fits, report.slots, report.deviations) == (False, (), ())


def test_a_foreign_text_has_no_best_template(templates):
    assert best_template(from_text("Rezept für einen Apfelkuchen mit Zimt."), list(templates.values())) is None


@pytest.mark.parametrize("style", STYLES)
def test_an_edited_copy_in_each_style_of_blank(sample, style, tmp_path):
    pair = make_pair(sample, recognised(sample).entities, style, style)
    template = load_template(write_docx(tmp_path / "template.docx", pair.template, style))
    report = compare(template, read(write_docx(tmp_path / "copy.docx", pair.contract)))
    assert Counter(filter(None, values(report))) == pair.values
    assert Counter((d.kind, ending(report.text[d.start : d.end])) for d in report.deviations) == pair.deviations
