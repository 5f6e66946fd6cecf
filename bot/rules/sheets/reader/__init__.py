"""The reader turns the text of a character sheet into a `Reading`, one stage to a file."""
