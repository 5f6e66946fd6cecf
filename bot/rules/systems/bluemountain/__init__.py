"""Blue Mountain's werewolves follow the campaign's rule page "Rage and Frenzy"."""
