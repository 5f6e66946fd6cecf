"""This covers Blue Mountain werewolves, after the campaign's rule page "Rage and Frenzy"."""
