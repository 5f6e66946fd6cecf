"""What play changes of a format-2 character: its effects, its buttons and its used-up limits."""

import re

from migrations.format_2.actions import REROLLS, upgraded_action
from migrations.format_2.sheets import Json, upgraded_sheet

# A prompt that stood beside others had no kind, so its first button has to tell.
_STACKING_KINDS = {
    "apply damage": "damage",
    "accept effect": "consent",
    "apocalypse damage": "damage roll",
    "apocalypse soak": "soak roll",
    "dragonwarriors wound roll": "wound roll",
    "werewolf5 stand": "reroll",
}
_COUNTED_APART = {
    "card ": "high card",
    **{f"{id} ": id for id in ("extended", "tested", "failed", "faced", "attacked by")},
}
_ACTIONS = ("acted", "attacks", "attacked")


def upgraded_state(old: Json) -> Json:
    new = old | {"sheet": upgraded_sheet(old["sheet"])}
    if "prompts" in old:
        new["prompts"] = [_prompt(each) for each in old["prompts"]]
    if "marks" in old:
        new["marks"] = _marks(old["marks"])
    return new


def _prompt(old: Json) -> Json:
    new = {name: value for name, value in old.items() if name != "key"}
    new["buttons"] = [_button(each) for each in old["buttons"]]
    if not (stacking := re.fullmatch(r"n[0-9]+(?:\.([0-9]+))?", old["key"])):
        return new | {"kind": old["key"]}
    kind = _STACKING_KINDS.get(old["buttons"][0]["action"]["do"], "defence")
    return new | {"kind": kind, "nth": int(stacking[1] or 0)}


def _button(old: Json) -> Json:
    action = upgraded_action(old["action"])
    if action["do"] in REROLLS and action.pop("chosen", None):
        action["failures"] = True
    return old | {"action": action}


def _marks(old: list[Json]) -> list[Json]:
    """Actions were counted under three names, and Blue Mountain's extra action under two."""
    marks = [_mark(each) for each in old if each["name"] not in (*_ACTIONS, "extra action")]
    if acted := [each for each in old if each["name"] in _ACTIONS]:
        most = max(acted, key=lambda each: (each.get("times", 1), each["action"]))
        marks.append(_mark(most | {"name": "actions", "action": max(m["action"] for m in acted)}))
    return marks


def _mark(old: Json) -> Json:
    rest = {name: value for name, value in old.items() if name != "name"}
    for prefix, limit in _COUNTED_APART.items():
        if old["name"].startswith(prefix):
            return rest | {"limit": limit, "about": old["name"].removeprefix(prefix)}
    return rest | {"limit": old["name"]}
