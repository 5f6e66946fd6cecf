"""Renown is temporary or permanent, and each auspice needs its own amounts for each Rank."""

from collections.abc import Sequence
from math import ceil

from bot.rules.base.text import label_of
from bot.rules.sheets.full_sheet import Awarded
from bot.rules.systems.apocalypse.traits import RENOWN, TEMPORARY, Traits
from bot.rules.systems.garou.nature import Auspice

RANKS = ("Cub", "Cliath", "Fostern", "Adren", "Athro", "Elder", "Legend")
TEMPORARY_TO_A_POINT = 10
# For Ranks 1 to 5. A Ragabash needs only a total, and the rest Glory, Honor and Wisdom.
_RAGABASH = (3, 7, 13, 19, 25)
_NEEDED = {
    Auspice.THEURGE: ((0, 0, 3), (1, 0, 5), (2, 1, 7), (4, 2, 9), (4, 9, 10)),
    Auspice.PHILODOX: ((0, 3, 0), (1, 4, 1), (2, 6, 2), (3, 8, 4), (4, 10, 9)),
    Auspice.GALLIARD: ((2, 0, 1), (4, 0, 2), (4, 2, 4), (7, 2, 6), (9, 5, 9)),
    Auspice.AHROUN: ((2, 1, 0), (4, 1, 1), (6, 3, 1), (9, 4, 2), (10, 9, 4)),
}


def renown_lacking(auspice: Auspice | None, rank: int, renown: Sequence[int]) -> list[str] | None:
    """List the Renown still needed for the next Rank, or return None if there is no such Rank."""
    if not auspice or rank >= len(_RAGABASH):
        return None
    if auspice is Auspice.RAGABASH:
        short = {"Renown": _RAGABASH[rank] - sum(renown)}
    else:
        needed = zip(RENOWN, _NEEDED[auspice][rank], renown, strict=True)
        short = {name.title(): need - has for name, need, has in needed}
    return [f"{amount} {name}" for name, amount in short.items() if amount > 0]


def rank_title(rank: int) -> str:
    return f"Rank {rank}, {RANKS[rank]}"


def temporary_award(sheet: Traits, name: str, amount: int) -> Awarded:
    """A loss that temporary Renown cannot cover breaks a permanent point into ten."""
    field, rating, was = TEMPORARY[name], sheet.base_rating(name), sheet.temporary(name)
    broken = min(rating, ceil(max(0, -amount - was) / TEMPORARY_TO_A_POINT))
    was += broken * TEMPORARY_TO_A_POINT
    now = max(0, min(sheet.bounds_of(field)[1], was + amount))
    changes = {name: rating - broken, field: now}
    return Awarded(changes, now - was, f"temporary {label_of(name)}", broken)
