import pytest

from klausel.batch.journal import Journal
from klausel.entities.options import EntityOptions
from klausel.settings import Settings
from klausel.workspace.database import Workspace
from klausel.workspace.templates import add_template


@pytest.mark.parametrize("change", [None, "contract", "report", "template", "workspace", "settings"])
def test_a_report_is_current_until_anything_behind_it_changes(tmp_path, change):
    files = {name: tmp_path / f"{name}.txt" for name in ("contract", "report", "template")}
    for file in files.values():
        file.write_text("Die Miete")
    settings = Settings(files["template"])
    journal = Journal(tmp_path, settings)
    assert not journal.is_current(files["contract"], files["report"])
    journal.record(files["contract"], b"Die Miete")

    if change in files:
        files[change].write_text("Die Kaution")
    elif change == "workspace":
        add_template(Workspace(), files["template"])
    elif change == "settings":
        settings = Settings(files["template"], entities=EntityOptions("crf"))
    assert Journal(tmp_path, settings).is_current(files["contract"], files["report"]) == (change is None)
