"""Heroes stat blocks write some figures in their own way."""

import re
from typing import Any

from bot.rules.sheets.dialect import Dialect


def _damage_in(line: str) -> tuple[dict[str, Any], str]:
    """Read the damage from a weapon written as `Broadsword 2d6`."""
    weapon = re.search(r"(?<![^\W\d])(?:[^\W\d]++:? ){1,3}\(?(\d?d6(?: ?[+-] ?\d)?)\)?", line)
    if not weapon:
        return {}, line
    is_a_list = re.match(r"(?i)(?:weapons?|gear|equipment):", line)  # Its names are worth keeping.
    return {"damage": weapon[1]}, line if is_a_list else line.replace(weapon[0], "")


DIALECT = Dialect(figures_in=_damage_in)
