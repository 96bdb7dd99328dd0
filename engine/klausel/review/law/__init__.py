"""Clauses that German law holds void, in residential leases, commercial leases and employment contracts."""
