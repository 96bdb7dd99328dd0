"""Finds the passages of the guide, of statutes and of the user's books that bear on a clause."""

from klausel.commentary.annotation import annotate
from klausel.commentary.library import Library
from klausel.commentary.sources import Chapter, Query

__all__ = ["Chapter", "Library", "Query", "annotate"]
