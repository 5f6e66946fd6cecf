"""Live-action Garou follow one LARP's own page on Rage, Gnosis and Willpower."""
