import json
from pathlib import Path

import jsonschema
import pytest

import klausel
from klausel.export.json_report import load_report, report_json, report_schema
from klausel.messages import KlauselError
from klausel_resources import ROOT
from tests.export.reports import LEASE

PUBLISHED = json.loads((Path(__file__).parents[2] / "docs" / "report.schema.json").read_text("utf-8"))


def test_the_published_schema_is_current():
    assert report_schema() == PUBLISHED, "Run: klausel schema > docs/report.schema.json"
    jsonschema.Draft202012Validator.check_schema(PUBLISHED)


def test_reports_validate_and_open_again(exported):
    for report in (LEASE, klausel.analyse(ROOT / "samples" / "Mietvertrag.docx", template="residential_lease")):
        path = exported("json", report)
        jsonschema.validate(json.loads(path.read_bytes()), PUBLISHED)
        assert load_report(path) == report
        assert report_json(load_report(path)) == path.read_bytes()


def test_the_schema_refuses_a_report_without_a_key():
    data = json.loads(report_json(LEASE))
    del data["entities"][0]["confidence"]
    with pytest.raises(jsonschema.ValidationError, match="confidence"):
        jsonschema.validate(data, PUBLISHED)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_opens_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "a.json").write_text(report_json(LEASE).decode(), encoding)
    assert load_report(tmp_path / "a.json") == LEASE


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"[1]", "no Klausel report"),
        (report_json(LEASE)[:500], "no Klausel report"),
        (report_json(LEASE).replace(b'"end": 13', b'"end": 1300'), "damaged"),
        (b'{"schema_version": 99}', "newer release"),
    ],
    ids=["empty", "foreign", "cut", "range", "newer"],
)
def test_other_files_are_refused_with_their_cause(tmp_path, data, cause):
    (tmp_path / "a.json").write_bytes(data)
    with pytest.raises(KlauselError, match=cause):
        load_report(tmp_path / "a.json")
