"""Klausel's knowledge as data: weights, contract models, cues, templates, guide, checks and translations."""

from pathlib import Path

ROOT = Path(__file__).parent
