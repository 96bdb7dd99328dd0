import pytest

from klausel.export.json_report import report_json
from klausel.messages import KlauselError
from klausel.pipeline import analyse_file
from klausel_desktop import jobs
from tests.portfolio.leases import by_rules, lease, write


def test_an_exported_report_opens_as_it_is_and_is_not_stored(tmp_path, home):
    form = write(tmp_path / "form.txt", lease(cap="{{Obergrenze}}", tenant="{{Mieter}}", rent="{{Grundmiete}}"))
    report = analyse_file(write(tmp_path / "lease.txt", lease()), by_rules(template=form))
    (saved := tmp_path / "lease.JSON").write_bytes(report_json(report))
    [analysis] = jobs.analyse(saved, by_rules())
    assert analysis.read_only and analysis.finished
    assert (analysis.report.fields, analysis.report.deviations) == (report.fields, report.deviations)
    assert [notice.kind for notice in analysis.report.notices] == ["saved_report"]
    assert {field.key for field in report.fields} <= set(analysis.model.by_key())
    assert analysis.model.attributes[-1].label.de == "Obergrenze"
    lines = {report.text[p.start : p.end]: p.style for p in analysis.document.paragraphs}
    assert list(lines) == report.text.split("\n")
    assert (lines["Zwischen"], lines["§ 2 Miete"]) == ("body", "heading")
    assert list(home.iterdir()) == []


def test_other_json_is_refused(tmp_path):
    with pytest.raises(KlauselError, match="report"):
        list(jobs.analyse(write(tmp_path / "other.json", "[1]"), by_rules()))


def test_warming_up_leaves_nothing_in_the_workspace(home):
    jobs.warm_up()
    assert list(home.iterdir()) == []
