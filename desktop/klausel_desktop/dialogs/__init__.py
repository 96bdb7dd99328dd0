"""Dialogs that edit what the workspace stores."""
