"""Plays the same seeded sessions on two checkouts, and reports where they differ."""
