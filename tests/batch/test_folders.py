import os
from pathlib import Path

import pytest

from klausel.batch.folders import find_contracts


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()


@pytest.mark.parametrize(
    ("files", "given", "names"),
    [
        ("a/x.pdf a/y.png", "a/x.pdf a/y.png", "x.pdf y.png"),
        ("a/b/x.pdf a/c/x.pdf a/x.PDF", "a", "x.PDF b/x.pdf c/x.pdf"),
        ("a/x.pdf b/x.pdf b/y.pdf", "a b", "a/x.pdf b/x.pdf y.pdf"),
        ("a/k/x.pdf b/k/X.pdf", "a/k/x.pdf b/k/X.pdf", "a/k/x.pdf b/k/X.pdf"),
        ("a/x.pdf b/x.pdf c/a/x.pdf", "a/x.pdf b/x.pdf c", None),
        ("a/x.pdf", "a a/x.pdf a/../a/x.pdf", "x.pdf"),
        ("a/x.docx a/~$x.docx a/._x.docx a/.git/y.txt", "a", "x.docx"),
        ("", "missing.pdf", "missing.pdf"),
    ],
)
def test_each_contract_gets_a_name_of_its_own(tmp_path, files, given, names):
    make(*files.split())
    found = [str(contract.name) for contract in find_contracts(map(Path, given.split())).contracts]
    assert found == (names or f"{tmp_path.name}/a/x.pdf b/x.pdf c/a/x.pdf").split()


def test_what_is_not_read_is_listed(monkeypatch):
    def refuse(folder, scandir=os.scandir):
        if Path(folder).name == "locked":
            raise PermissionError(13, "Permission denied", folder)
        return scandir(folder)

    make("a/photo.jpg", "a/locked/x.pdf")
    monkeypatch.setattr(os, "scandir", refuse)
    listing = find_contracts([Path("a")])
    assert (listing.contracts, listing.others) == ((), (Path("a/photo.jpg"),))
    [(folder, error)] = listing.unreadable
    assert folder == Path("a/locked")
    assert "Permission denied" in str(error)
