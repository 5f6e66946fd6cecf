"""Tabletop Werewolf: the Apocalypse, with a fan's rules for playing Rage combat cards in it."""

from bot.rules.systems.apocalypse import (
    blows,
    cards,
    forecasts,
    frenzy,
    health,
    rolls,
    spending,
    timers,
)

__all__ = ["blows", "cards", "forecasts", "frenzy", "health", "rolls", "spending", "timers"]
