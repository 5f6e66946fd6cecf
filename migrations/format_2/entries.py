"""A format-2 entry of the log, and an open question."""

import re

from migrations.format_2.actions import REROLLS, upgraded_action
from migrations.format_2.sheets import Json, upgraded_sheet

_ROLL_KINDS = ("attack", "dodge", "damage", "soak", "initiative", "power")
_KINDS_BY_TITLE = {"Wound": "wound", "Healing": "healing", "Award": "award"}


def upgraded_entry(old: Json) -> Json:
    new = {"unmet" if name == "veiled" else name: value for name, value in old.items()}
    if "events" in old:
        new["events"] = [_event(each) for each in old["events"]]
    if old["kind"] == "gm refund":  # "Only this" has gone, so its steps cannot be run again.
        new.pop("replay", None)
    elif "replay" in old:
        new["replay"] = old["replay"] | {"steps": [_step(s) for s in old["replay"]["steps"]]}
    return new


def _event(old: Json) -> Json:
    if roll := old.get("roll"):
        id = roll["key"].split(":")[1]
        kind, amount = (
            id if id in _ROLL_KINDS else "roll",
            re.fullmatch(r"(-?\d+)", roll["outcome"]),
        )
    elif kind := _KINDS_BY_TITLE.get(old.get("title", ""), ""):
        amount = re.match(r"Takes (\d+) ", old["text"])
    else:
        return old
    return old | {"kind": kind} | ({"amount": int(amount[1])} if amount else {})


def _step(old: Json) -> Json:
    new = {"incidental" if name == "aside" else name: value for name, value in old.items()}
    new["action"] = upgraded_action(old["action"])
    if old["action"].get("asked"):  # Such a reroll took down its own prompt.
        new["answers"] = old["action"]["key"]
    return new


def upgraded_question(old: Json) -> Json:
    kept = (each for each in old["requests"] if each["ask"] != "gm refund")  # It was always last.
    return old | {"requests": [*map(_request, kept)]}


def _request(old: Json) -> Json:
    if old["ask"] == "sheet new":
        return old | {"sheet": upgraded_sheet(old["sheet"])}
    if old["ask"] in ("gm undo", "gm override"):  # Its Confirm now leads to a fresh preview.
        return {name: value for name, value in old.items() if name != "confirmed"}
    if old["ask"] != "play":
        return old
    action = old["action"]
    if action["do"] in REROLLS:
        chosen = {"do": "werewolf5 chosen dice", "chosen": action["chosen"]}
        return old | {"action": chosen, "answers": action["key"]}
    return old | {"action": upgraded_action(action)}
