"""The `klausel` command."""
