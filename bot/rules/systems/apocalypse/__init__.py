"""This is tabletop Werewolf: the Apocalypse, with a fan's rules for Rage combat cards."""
