"""Slips of the pen in any contract, and hints at what a draft may lack."""

from collections.abc import Sequence

from klausel.document import Document
from klausel.messages import Phrase
from klausel.report import CheckRun, Finding, Report
from klausel.review.drafting.kinds import kinds


def catalogue() -> Sequence[tuple[str, Phrase]]:
    """Each check's kind and title."""
    return [(kind.name, kind.title) for kind in kinds()]


def check_drafting(
    document: Document, report: Report, switched_off: frozenset[str]
) -> tuple[list[Finding], list[CheckRun]]:
    """The findings in reading order, and which checks were made."""
    # The window lists the catalogue without loading the entity rules.
    from klausel.review.drafting.proofreading import proofread

    return proofread(document, report, switched_off)
