"""Heroes stat blocks write some figures in their own way."""

import re
from typing import Any

from bot.rules.sheets.dialect import Dialect


def _damage_in(line: str) -> tuple[dict[str, Any], str]:
    """Read the damage from a weapon written as `Broadsword 2d6`."""
    weapon = re.search(r"(?<![^\W\d])((?:[^\W\d]++:? ){1,3})\(?(\d?d6(?: ?[+-] ?\d)?)\)?", line)
    if not weapon:
        return {}, line
    is_a_list = re.match(r"(?i)(?:weapons?|gear|equipment):", line)  # Its names are worth keeping.
    name = re.sub(r"(?i)\b(?:damage|dmg)\b", "", weapon[1]).strip(": ")
    rest = line.replace(weapon[0], name and f", {name}")  # A sheet has no field for the name.
    return {"damage": weapon[2]}, line if is_a_list else rest


DIALECT = Dialect(figures_in=_damage_in)
