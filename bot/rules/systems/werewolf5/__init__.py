"""The 5th edition of Werewolf: the Apocalypse has its own dice, Rage and conflicts."""
