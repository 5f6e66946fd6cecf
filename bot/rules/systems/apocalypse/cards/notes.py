"""A note in one of the wordings that the cards came with is moved into the card's columns."""

import re
from collections.abc import Mapping
from typing import Any

from bot.rules.base.text import fold
from bot.rules.sheets.effects import MOST_CHANGES
from bot.rules.systems.apocalypse.cards.riders import Lasts

LONGEST_TEXT = 200
_NO_DODGE = re.compile(r"can(not|'t| not) be dodged")
_COLUMNS = {
    "needs a weapon": ("needs", "weapon"),
    "needs a klaive": ("needs", "klaive"),
    "you shift to crinos": ("shifts_to", "crinos"),
    "aggravated against a target in crinos": ("aggravated_against", "crinos"),
}
_RIDERS = {
    "the wound cannot be healed this round": ("effect", "cannot heal", Lasts.THIS_ROUND),
    "target loses one piece of equipment": ("effect", "disarmed", None),
    "also dodges this round's attacks": ("effect", "you dodge every attack", Lasts.THIS_ROUND),
    "also dodges one attack": ("effect", "you dodge 1 attack", Lasts.THIS_ROUND),
    "target is blind next round": ("effect", "blinded", Lasts.NEXT_ROUND),
    "you cannot defend this round": ("effect", "you cannot defend", Lasts.THIS_ROUND),
    "target loses next round's action": ("effect", "cannot act", Lasts.NEXT_ROUND),
    "target cannot act until healed": ("effect", "cannot act", Lasts.UNTIL_HEALED),
    "target is down to 1 die for the combat": ("effect", "down to 1 die", Lasts.COMBAT),
    "target is down to 1 die next round": ("effect", "down to 1 die", Lasts.NEXT_ROUND),
    "you lose next round's action": ("effect", "you cannot act", Lasts.NEXT_ROUND),
    "if dodged you lose next round's action": ("if_dodged", "you cannot act", Lasts.NEXT_ROUND),
}


def with_note_read(given: Mapping[str, Any]) -> dict[str, Any]:
    """Whatever is not known, or does not fit, stays in the note for the GM."""
    values, note = dict(given), given.get("note")
    if not (note and isinstance(note, str)) or len(note) > LONGEST_TEXT:
        return values
    if _NO_DODGE.search(fold(note)):
        values["no_dodge"] = True
    parts = re.split(r"(?<=[;.])(?=\s)|(?<=;)", note)
    left = [part for part in parts if not _moved(fold(part).strip(" ;.").replace(",", ""), values)]
    if left != parts:
        values["note"] = "".join(left).strip(" ;")
    return values


def _moved(words: str, values: dict[str, Any]) -> bool:
    if words in _COLUMNS:
        column, value = _COLUMNS[words]
        values[column] = values.get(column) or value
        return fold(str(values[column])) == value
    if words not in _RIDERS:
        return bool(_NO_DODGE.fullmatch(words))
    column, rider, lasts = _RIDERS[words]
    timed = ("lasts", "target_dice", "own_dice", "effect", "if_dodged")
    if not any(map(values.get, timed)):
        values |= {column: rider, "lasts": lasts}
        return True
    parts = [*filter(None, map(str.strip, re.split("[,;]", str(values.get(column) or ""))))]
    rider = f"{rider} {lasts.phrase}" if lasts else rider
    text = ", ".join(dict.fromkeys([*parts, rider]))
    if fits := len(parts) < MOST_CHANGES and len(text) <= LONGEST_TEXT:
        values[column] = text
    return fits
