"""Points out void clauses, drafting slips, and terms that fail the user's own checks."""

from dataclasses import replace

from klausel.document import Document
from klausel.report import Report
from klausel.review.drafting import check_drafting
from klausel.review.own import check_own
from klausel.review.settings import CheckSettings

__all__ = ["CheckSettings", "review"]


def review(document: Document, report: Report, settings: CheckSettings) -> Report:
    """The report with its findings, the gravest first, and with what was and was not checked."""
    # The window lists the checks without loading what runs them.
    from klausel.review.law.judging import check_law

    results = (
        check_law(document, report, settings.switched_off),
        check_drafting(document, report, settings.switched_off),
        check_own(report, settings),
    )
    findings = sorted(
        (finding for found, _ in results for finding in found),
        key=lambda finding: (finding.category == "hint", -finding.weight, finding.start, finding.kind),
    )
    return replace(report, findings=tuple(findings), checks=tuple(run for _, runs in results for run in runs))
