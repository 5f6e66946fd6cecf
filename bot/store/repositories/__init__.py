"""Repositories give typed reads and writes. No row or SQL gets past them."""
