"""Dragon Warriors stat blocks write some figures in their own way."""

import re
from typing import Any

from bot.rules.sheets.dialect import Dialect
from bot.rules.systems.dragonwarriors.gear import arms_in


def _figures_in(line: str) -> tuple[dict[str, Any], str]:
    """The books give a rank as `3rd-rank Knight`."""
    if rank := re.search(r"(?i)\b(\d\d?)(?:st|nd|rd|th)[ -]rank\b", line[:60]):
        return {"rank": int(rank[1])}, line if rank.start() == 0 else line.replace(rank[0], "")
    if carried := re.match(r"(?i)(?:equipment|gear|possessions|carrying):(.*)", line):
        return arms_in(f"Equipment:{carried[1]}")[0], line
    return arms_in(line)


DIALECT = Dialect(figures_in=_figures_in)
