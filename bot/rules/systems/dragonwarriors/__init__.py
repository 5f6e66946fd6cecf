"""Dragon Warriors berserkers, after Wayne Imlach's article in Casket of Fays 4."""

from bot.rules.systems.dragonwarriors import berserk, blows, forecasts, health

__all__ = ["berserk", "blows", "forecasts", "health"]
