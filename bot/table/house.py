"""A table's settings, and the house rules that are not any one system's."""

from functools import lru_cache

from pydantic import Field

from bot.rules.catalog import PLAYABLE
from bot.rules.house import HouseRule
from bot.rules.model import Frozen
from bot.rules.moon import Phase

OFF = "off"
PLAYER_FACES = HouseRule("player_faces", "Players may enter their own dice", (OFF, "on"))
SHEETS = HouseRule("sheets", "Who may make, edit, import or delete sheets", ("everyone", "gm"))
PLAIN_TEXT = HouseRule("plain_text", "Replies are plain text, for screen readers", (OFF, "on"))
AUDIT_CHANNEL = HouseRule(
    "audit_channel", "A channel that gets a copy of each override, undo and sheet edit", (OFF,)
)

HOUSE_RULES = {
    rule.name: rule
    for rule in (
        *(rule for system in PLAYABLE.values() for rule in system.house_rules),
        *(PLAYER_FACES, SHEETS, PLAIN_TEXT, AUDIT_CHANNEL),
    )
}


class TableSettings(Frozen):
    moon: Phase | None = None  # None follows the real sky
    house: dict[str, str] = Field(default_factory=dict)


@lru_cache(maxsize=256)  # most tables have the same few, and every command reads them
def settings_from(doc: str) -> TableSettings:
    return TableSettings.model_validate_json(doc)
