"""Klausel analyses contracts offline."""
