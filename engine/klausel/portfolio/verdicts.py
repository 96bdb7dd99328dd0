"""One decision for the same clause in many contracts."""

from collections.abc import Sequence

from klausel.corrections import Correction, DecideFinding
from klausel.portfolio.packing import Packed
from klausel.portfolio.variants import Member
from klausel.report import Report, Verdict
from klausel.workspace.database import Workspace
from klausel.workspace.decisions import record_all


def decide_all(
    workspace: Workspace, clauses: Sequence[tuple[Member, Packed[Report]]], kind: str, verdict: Verdict
) -> list[str]:
    """Decides the findings of one kind in these clauses, all or none. Returns the contracts that have changed."""
    corrections: list[tuple[Report, Correction]] = []
    changed: list[str] = []
    for member, packed in clauses:
        report = packed.unpack()
        for finding in report.findings:
            if finding.kind == kind and member.start <= finding.start < member.end and finding.start < finding.end:
                corrections.append((report, DecideFinding(finding, verdict)))
                changed.append(member.name)
    record_all(workspace, corrections)
    return list(dict.fromkeys(changed))
