"""Blue Mountain werewolves, after the campaign's rule page "Rage and Frenzy"."""

from bot.rules.systems.bluemountain import control, forecasts, frenzy, rage, spending

__all__ = ["control", "forecasts", "frenzy", "rage", "spending"]
