"""The spreadsheets here hold the figures of this game's powers."""

from functools import cache

from bot.rules.sheets.library import Entries, shipped_in


@cache
def built_in() -> Entries:
    return shipped_in(__name__)
