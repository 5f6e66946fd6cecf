"""This game's stat blocks write some things in their own way."""

from bot.rules.sheets.dialect import Dialect

DIALECT = Dialect()
