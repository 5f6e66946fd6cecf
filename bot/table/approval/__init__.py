"""These requests show what waits for approval, before a logged request settles it."""
