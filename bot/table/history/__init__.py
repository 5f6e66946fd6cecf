"""The history records each action, reads it back, and decides who may see it."""
