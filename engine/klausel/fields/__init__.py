"""Tells a contract's type and fills its contract model."""

from klausel.fields.changes import changed_terms
from klausel.fields.contract_type import detect_type
from klausel.fields.filling import fill

__all__ = ["changed_terms", "detect_type", "fill"]
