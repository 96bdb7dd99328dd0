"""Many contracts at once: the table of their terms, and the variants of their clauses."""

from klausel_desktop.folder.view import FolderView

__all__ = ["FolderView"]
