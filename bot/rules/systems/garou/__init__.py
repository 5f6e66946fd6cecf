"""The werewolf systems share these rules."""
