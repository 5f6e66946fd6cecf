"""A change's wording names the rolls that it is for, and that name is found on a sheet here."""

from bot.rules.base.text import slug
from bot.rules.sheets.effects import RollKind

_OTHER_NAMES = {
    **dict.fromkeys(("every", "everything", "any", "allactions", "allpools"), RollKind.ALL),
    **dict.fromkeys(("defense", "defenses", "defending"), RollKind.DEFENCE),
    **{"frenzy": RollKind.RAGE, "shifting": RollKind.SHIFT, "sidestepping": RollKind.SIDESTEP},
    **{"close": RollKind.CLOSE, "ranged": RollKind.RANGED, "natural": RollKind.NATURAL},
    **{"naturalweapons": RollKind.NATURAL, "gift": RollKind.POWER, "gifts": RollKind.POWER},
}
_BY_NAME = {slug(kind) + ending: kind for kind in RollKind for ending in ("", "s")} | _OTHER_NAMES


def roll_kind_called(name: str) -> RollKind | None:
    return _BY_NAME.get(slug(name))
