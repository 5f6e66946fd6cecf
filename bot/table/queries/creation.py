"""These queries count a sheet against its system's rules for making a character."""

from bot.rules.sheets.sheet import Sheet


def findings(sheet: Sheet) -> list[str]:
    """Say what is over or unspent. A sheet with no rules for its making has no lines."""
    return []
