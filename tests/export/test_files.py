"""What holds for every format."""

import hashlib
import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from klausel.export import FORMATS, write
from klausel.export.atomic import write_atomically
from klausel.messages import KlauselError
from klausel.report import Report
from tests.export.reports import LEASE, field

WITHOUT_SOURCE = [key for key, entry in FORMATS.items() if not entry.needs_source]


@pytest.mark.parametrize("key", WITHOUT_SOURCE)
def test_a_bare_report_and_control_characters_are_written(exported, key):
    assert exported(key, Report(file="a.txt", sha256="", language="en", model="gone", text="Hello")).stat().st_size
    typed = replace(LEASE, file="a\x01.pdf", fields=(field("tenant", "Ida\x0bRoth"),))
    failures = [("M\udcfcller.pdf", KlauselError("It is empty.", "Sie ist leer."))]
    assert exported(key, typed, language="en", failures=failures).stat().st_size


@pytest.mark.parametrize("key", FORMATS)
def test_a_contract_is_never_overwritten(tmp_path, key):
    contract = tmp_path / "lease.docx"
    contract.write_bytes(b"contract")
    for report, source in ((LEASE, contract), (replace(LEASE, sha256=hashlib.sha256(b"contract").hexdigest()), None)):
        with pytest.raises(KlauselError, match="never overwritten"):
            write(key, contract, [report], source=source)
    assert contract.read_bytes() == b"contract"


def test_a_format_for_one_contract_refuses_two(exported):
    with pytest.raises(KlauselError, match="exactly one"):
        exported("memo", LEASE, LEASE)


@pytest.mark.parametrize(("fault", "raised"), [(KeyboardInterrupt, KeyboardInterrupt), (OSError, KlauselError)])
def test_an_interrupted_write_leaves_the_old_file_alone(tmp_path, monkeypatch, fault, raised):
    def fail(_descriptor):
        raise fault

    target = tmp_path / "report.json"
    target.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(target, b"new")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {target: b"old"}


def test_a_missing_folder_is_named_as_the_cause(tmp_path):
    with pytest.raises(KlauselError, match="No such file or directory"):
        write_atomically(Path(tmp_path, "gone", "report.json"), b"new")


@pytest.mark.skipif(sys.platform == "win32", reason="has no named pipes among its files")
def test_only_a_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(KlauselError, match="Choose a file"):
        write_atomically(tmp_path / "pipe", b"new")
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.skipif(sys.platform == "win32", reason="has no file modes")
def test_a_private_file_stays_private(tmp_path):
    target = tmp_path / "report.json"
    target.touch(mode=0o600)
    write_atomically(target, b"new")
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o600)
