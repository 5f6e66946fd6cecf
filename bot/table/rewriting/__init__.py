"""Undo and override play the log again from one changed action."""
