"""This package covers Werewolf: the Apocalypse, 5th edition."""
