"""This module counts a new sheet against the rules for making a character."""

from bot.rules.sheets.creation import Creation

CREATION = Creation()
