"""Queries only read, and never change anything."""
