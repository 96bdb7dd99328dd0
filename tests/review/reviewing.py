"""Takes a short text through the stages up to the review."""

from dataclasses import replace

from klausel.fields import fill
from klausel.models import builtin_models
from klausel.reading import from_text
from klausel.review import CheckSettings, review
from klausel.review.law.judging import check_law
from tests.templates.comparing import recognised


def analysed(text, contract_type):
    document = from_text(text) if isinstance(text, str) else text
    report = recognised(document, contract_type)
    return document, replace(report, fields=fill(builtin_models()[contract_type], document, report))


def reviewed(text, contract_type, **settings):
    return review(*analysed(text, contract_type), CheckSettings(**settings))


def legal_findings(text, contract_type):
    return check_law(*analysed(text, contract_type), frozenset())[0]
