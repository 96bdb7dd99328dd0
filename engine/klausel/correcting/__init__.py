"""Applies the user's corrections to what the stages have found. Later corrections win over earlier ones."""
