"""Undo and override: playing the log again from one changed action."""
