"""The user's books and statutes."""

from klausel.commentary import Library
from klausel.workspace.database import Workspace


def open_library(workspace: Workspace) -> Library:
    return Library()
