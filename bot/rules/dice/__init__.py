"""Dice have faces, meanings and odds. Nothing here knows about a character."""
