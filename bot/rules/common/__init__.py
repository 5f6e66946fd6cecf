"""This package covers the rules that every system shares."""
