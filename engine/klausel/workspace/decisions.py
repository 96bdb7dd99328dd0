"""The user's corrections, kept under the hash of the contract's file. Light enough for the window to import."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import TYPE_CHECKING, get_args

from klausel.anchors import Anchor, Haystack
from klausel.corrections import Correction, SetReviewed, moved, places
from klausel.document import Span
from klausel.report import Report
from klausel.workspace.cache import drop
from klausel.workspace.database import Workspace

if TYPE_CHECKING:
    from pydantic import TypeAdapter

_KINDS = {kind.__name__: kind for kind in get_args(Correction)}
_INSERT = "INSERT INTO decisions (sha256, kind, correction, anchors, lost) VALUES (?, ?, ?, ?, ?)"
_SELECT = "SELECT kind, correction, anchors, lost FROM decisions WHERE sha256 = ? ORDER BY id"
_VERSIONS = """
    WITH RECURSIVE family (sha256) AS (
        VALUES (?)
        UNION SELECT earlier FROM versions JOIN family USING (sha256)
        UNION SELECT versions.sha256 FROM versions JOIN family ON earlier = family.sha256
    ) SELECT sha256 FROM family"""


@dataclass(frozen=True, slots=True)
class Decisions:
    corrections: tuple[Correction, ...] = ()
    """In the order in which they were made, at their places in the current text."""
    lost: tuple[str, ...] = ()
    """The quotations of those whose place is gone."""


def record(workspace: Workspace, report: Report, correction: Correction) -> int:
    """The correction is on disk when this returns. The result is what `retract` takes."""
    [number] = record_all(workspace, [(report, correction)])
    return number


def record_all(workspace: Workspace, corrections: Sequence[tuple[Report, Correction]]) -> list[int]:
    """All of them or none."""
    rows = [
        (
            report.sha256,
            type(correction).__name__,
            json.dumps(asdict(correction)),
            _anchored(Haystack(report.text), places(correction)),
            False,
        )
        for report, correction in corrections
    ]
    with workspace.writing() as database:
        return [database.execute(_INSERT, row).lastrowid or 0 for row in rows]


def retract(workspace: Workspace, *numbers: int) -> None:
    with workspace.writing() as database:
        database.executemany("DELETE FROM decisions WHERE id = ?", [(number,) for number in numbers])


def load_decisions(workspace: Workspace, report: Report) -> Decisions:
    with workspace.reading() as database:
        rows = database.execute(_SELECT, [report.sha256]).fetchall()
    haystack, corrections, lost = Haystack(report.text), [], []
    for kind, correction, anchors, is_lost in rows:
        spans = None if is_lost else _placed(haystack, anchors, edited=False)
        if spans is None:
            lost.append(json.loads(anchors)[0]["quotation"])
        else:
            corrections.append(moved(_adapter(kind).validate_json(correction), spans))
    return Decisions(tuple(corrections), tuple(lost))


def carry_over(workspace: Workspace, old_sha256: str, report: Report) -> None:
    """Gives a file that was saved anew the decisions on its last version. It counts as not yet reviewed."""
    if old_sha256 == report.sha256:
        return
    haystack = Haystack(report.text)
    with workspace.writing() as database:
        database.execute("INSERT OR IGNORE INTO versions VALUES (?, ?)", [report.sha256, old_sha256])
        # An edit that is taken back leads to a version that has some of the decisions already.
        present = Counter(row[:2] for row in database.execute(_SELECT, [report.sha256]))
        for kind, correction, anchors, lost in database.execute(_SELECT, [old_sha256]).fetchall():
            present[kind, correction] -= 1
            if present[kind, correction] < 0 and not lost and kind != SetReviewed.__name__:
                spans = _placed(haystack, anchors, edited=True)
                kept = anchors if spans is None else _anchored(haystack, spans)
                database.execute(_INSERT, [report.sha256, kind, correction, kept, spans is None])


def forget(workspace: Workspace, sha256: str) -> None:
    """Removes the decisions and cached text of a contract, and of the versions that `carry_over` has joined to it."""
    with workspace.writing() as database:
        versions = database.execute(_VERSIONS, [sha256]).fetchall()
        database.executemany("DELETE FROM decisions WHERE sha256 = ?", versions)
        database.executemany("DELETE FROM versions WHERE sha256 = ?", versions)
        drop(workspace, [version for (version,) in versions])


def _anchored(haystack: Haystack, spans: Sequence[Span]) -> str:
    return json.dumps([asdict(haystack.anchor(span)) for span in spans], ensure_ascii=False)


def _placed(haystack: Haystack, anchors: str, *, edited: bool) -> list[Span] | None:
    """None if the correction's own place is gone."""
    spans = [haystack.find(Anchor(**anchor), edited=edited) for anchor in json.loads(anchors)]
    return None if spans and spans[0] is None else [span for span in spans if span]


@cache
def _adapter(kind: str) -> "TypeAdapter[Correction]":
    from pydantic import TypeAdapter

    return TypeAdapter(_KINDS[kind])
