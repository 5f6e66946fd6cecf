"""Werewolf: the Apocalypse is played at a table, here with a fan's rules for Rage cards."""
