"""Writes reports to files."""
