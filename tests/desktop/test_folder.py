import pytest
from PySide6.QtCore import Qt, QUrl

from klausel.corrections import SetReviewed
from klausel.export import write as export
from klausel.workspace.database import Workspace
from klausel.workspace.decisions import record
from klausel_desktop.folder import FolderView, run
from klausel_desktop.workers import Worker
from tests.portfolio.leases import PETS, by_rules, lease, write

DANGLING = f"{PETS} Es gilt § 14 dieses Vertrags."
PATIENCE = 120_000


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "a" / "lease.txt", lease(0, rent="1.050", pets=DANGLING))
    write(tmp_path / "b" / "lease.txt", lease(1, rent=980, pets=DANGLING))
    write(tmp_path / "c" / "Müller & Co.txt", lease(2, rent=99, pets="Tiere sind <i>verboten</i>."))
    write(tmp_path / "d" / "copy.txt", lease(0, rent="1.050", pets=DANGLING))
    write(tmp_path / "broken.pdf", "%PDF-1.4")
    write(tmp_path / "photo.jpg", "x")
    write(tmp_path / "lease.txt.json", "{}")
    return tmp_path


@pytest.fixture
def view(qtbot, monkeypatch):
    monkeypatch.setattr(run, "usable_cores", lambda: 2)
    view = FolderView(Workspace())
    qtbot.addWidget(view)
    view.resize(1280, 680)
    view.show()
    yield view
    for worker in view.findChildren(Worker):
        worker.cancel()


def finish(qtbot, view):
    qtbot.waitUntil(lambda: not view.run.running, timeout=PATIENCE)


def names(view):
    return [report.file for report in view.reports()]


def test_from_a_folder_to_its_export(qtbot, view, folder, tmp_path_factory):
    view.open([folder], by_rules())
    finish(qtbot, view)
    model, table, filters = view.table.model, view.table.table, view.table.filters
    assert names(view) == ["a/lease.txt", "b/lease.txt", "c/Müller & Co.txt", "d/copy.txt"]
    assert model.headerData(3, Qt.Orientation.Vertical) == "d/copy.txt (duplicate)"
    assert "&amp; Co" in model.headerData(2, Qt.Orientation.Vertical, Qt.ItemDataRole.ToolTipRole)
    assert view.table.failures.item(0).text().startswith("broken.pdf: The PDF is damaged")
    assert [name for name, _ in view.failures()] == ["broken.pdf", "photo.jpg"]

    rent = [column.key for column in model.columns].index("base_rent")
    table.setCurrentIndex(model.index(2, rent))
    table.sortByColumn(rent, Qt.SortOrder.AscendingOrder)
    assert names(view)[:2] == ["c/Müller & Co.txt", "b/lease.txt"]
    assert table.currentIndex().row() == 0
    filters.column.setCurrentIndex(filters.column.findData("base_rent"))
    filters.number.setValue(100)
    assert names(view) == ["b/lease.txt", "a/lease.txt", "d/copy.txt"]
    assert "3 shown" in view.summary.text()

    table.scrollTo(cell := model.index(0, rent))
    with qtbot.waitSignal(view.source_requested) as request:
        qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(cell).center())
    path, start, end = request.args
    assert (path, view.reports()[0].text[start:end]) == (folder / "b" / "lease.txt", "980,00 €")

    record(Workspace(), view.reports()[1], SetReviewed(True))
    view.refresh(folder / "a" / "lease.txt")
    finish(qtbot, view)
    assert [report.reviewed for report in view.reports()] == [False, True, True]

    with qtbot.waitSignal(view.export_requested):
        view.export_button.click()
    target = tmp_path_factory.mktemp("out") / "table.csv"
    export("csv", target, view.reports(), failures=view.failures())
    assert [line.split(";")[0] for line in target.read_text("utf-8-sig").splitlines()[1:5]] == [
        *names(view),
        "broken.pdf",
    ]


def test_one_decision_for_all_identical_clauses(qtbot, view, folder):
    view.tabs.setCurrentWidget(page := view.variants)
    view.open([folder], by_rules())
    qtbot.waitUntil(lambda: page.topics.topLevelItemCount() > 0, timeout=PATIENCE)
    page.topics.setCurrentItem(pets := page.topics.topLevelItem(3))
    assert (pets.text(0), pets.text(1)) == ("⚠ § 4 Tierhaltung", "3 identical, 1 differs")
    page.variants.setCurrentRow(1)
    assert "<i>verboten</i>" in page.wording.toPlainText()
    page.members.setCurrentRow(0)
    with qtbot.waitSignal(view.source_requested) as request:
        qtbot.keyClick(page.members, Qt.Key.Key_Return)
    assert request.args[0].name == "Müller & Co.txt"

    page.variants.setCurrentRow(0)
    assert "in 3 of 3 contracts, 3 undecided" in page.wording.toPlainText()
    page.wording.anchorClicked.emit(QUrl("action:1"))
    qtbot.waitUntil(lambda: "3 contracts, 0 undecided" in page.wording.toPlainText(), timeout=PATIENCE)
    decided = [[f.kind for f in report.findings if f.decision == "dismissed"] for report in view.reports()]
    assert decided == [["dangling_reference"], ["dangling_reference"], [], ["dangling_reference"]]


def test_a_cancelled_run_admits_it_and_resumes(qtbot, view, folder):
    view.open([folder], by_rules())
    qtbot.waitUntil(lambda: bool(view.run.paths), timeout=PATIENCE)
    view.cancel_button.click()
    assert "still to analyse" in view.summary.text()
    assert len(view.reports()) + len(view.failures()) == 6
    view.resume_button.click()
    finish(qtbot, view)
    assert (len(view.reports()), len(view.failures())) == (4, 2)
    view.discard(folder / "a" / "lease.txt")
    assert names(view) == ["b/lease.txt", "c/Müller & Co.txt"]
