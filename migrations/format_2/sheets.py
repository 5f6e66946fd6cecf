"""A format-2 sheet's effects, with kinds and ids."""

import re
import unicodedata
from typing import Any

Json = dict[str, Any]

_CARD_TIMERS = {
    "card_round": "next_round",
    "card_combat": "for_combat",
    "card_wound": "until_healed",
}
_LOOKALIKES = str.maketrans("’‘ʼ´“”–—−‐‑", "''''\"\"-----")


def upgraded_sheet(sheet: Json) -> Json:
    """This also reads exports, so it leaves anything malformed for the importer to refuse."""
    if not isinstance(effects := sheet.get("effects"), list):
        return sheet
    return sheet | {"effects": [upgraded_effect(e) if isinstance(e, dict) else e for e in effects]}


def upgraded_effect(old: Json) -> Json:
    new = {name: value for name, value in old.items() if name != "dice"}
    timer, id = str(old.get("timer")), _folded(str(old.get("source", ""))[:200])
    if old.get("dice"):
        new["changes"] = [{"what": "dice", "amount": old["dice"]}]
    if timer in _CARD_TIMERS:
        return new | {"timer": _CARD_TIMERS[timer], "kind": "card", "id": id}
    return new | {"kind": "named", "id": id} if timer.startswith("for_") else new


def _folded(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name.translate(_LOOKALIKES)).casefold()
    return re.sub("[\u200c\u200d\ufe0f]", "", plain).strip()
