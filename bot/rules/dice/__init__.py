"""This package has dice, their meanings and their odds. Nothing here knows a character."""
