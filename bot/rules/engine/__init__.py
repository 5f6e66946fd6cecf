"""This package covers running an action, and what a system declares to take part."""
