"""A format-2 action, as it stands on a button, in a step of the log, or behind a question."""

from migrations.format_2.sheets import Json, upgraded_effect

_CARD_TIMERS = {"next round": "card_round", "combat": "card_combat", "until healed": "card_wound"}
REROLLS = ("werewolf5 reroll", "werewolf5 reroll clash")


def upgraded_action(old: Json) -> Json:
    new, do = dict(old), old["do"]
    if do == "accept effect":
        new["effect"] = upgraded_effect(old["effect"])
    if do in ("reduce damage", *REROLLS):
        del new["key"]
        new.pop("asked", None)
    if "clash" in old:
        sides = {s: _side(old["clash"][s]) for s in ("attack", "defence") if s in old["clash"]}
        new["clash"] = old["clash"] | sides
    if do in ("apocalypse take card", "apocalypse dodge card") and (effect := _card_effect(old)):
        new["effect"] = effect
    return new


def _side(old: Json) -> Json:
    return {"weapon" if name == "arm" else name: value for name, value in old.items()}


def _card_effect(action: Json) -> Json | None:
    """Format 2 worked this out when the card was taken, and format 3 does when it is played."""
    card = action["card"]
    if not (card.get("target_dice") and card.get("lasts")):
        return None
    old = {
        "timer": _CARD_TIMERS[card["lasts"]],
        "source": card["name"],
        "dice": card["target_dice"],
    }
    timing = {"rounds": 1, "waiting": True} if card["lasts"] == "next round" else {}
    return upgraded_effect(old) | timing | ({"audience": "gms"} if action.get("secret") else {})
