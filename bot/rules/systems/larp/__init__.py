"""Live-action Garou, after a LARP's own page on Rage, Gnosis and Willpower."""

from bot.rules.systems.larp import forecasts, frenzy, gnosis, rage, willpower

__all__ = ["forecasts", "frenzy", "gnosis", "rage", "willpower"]
