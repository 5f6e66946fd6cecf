"""This package covers live-action Garou, after a LARP's own page on Rage, Gnosis and Willpower."""
