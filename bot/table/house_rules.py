"""The house rules are the systems' own, together with those about the bot."""

from bot.rules.catalog import RULEBOOK
from bot.rules.engine.registry import Rulebook
from bot.rules.sheets.house_rules import HouseRule

OFF = "off"
PLAYER_FACES = HouseRule("player_faces", "Players may enter their own dice", (OFF, "on"))
APPROVED = "approved"
SHEETS = HouseRule(
    "sheets", "Who may make, edit, import or delete sheets", ("everyone", "gm", APPROVED)
)
PLAIN_TEXT = HouseRule("plain_text", "Replies are plain text, for screen readers", (OFF, "on"))
AUDIT_CHANNEL = HouseRule(
    "audit_channel", "A channel that gets a copy of each override, undo and sheet edit", (OFF,)
)


def house_rules_of(games: Rulebook) -> dict[str, HouseRule]:
    about_the_bot = (PLAYER_FACES, SHEETS, PLAIN_TEXT, AUDIT_CHANNEL)
    return games.house_rules | {rule.name: rule for rule in about_the_bot}


def about_rule(games: Rulebook, rule: HouseRule) -> str:
    """Say what a house rule decides. Among several games, say whose it is."""
    whose = [game.short_title for game in games.playable.values() if rule in game.house_rules]
    return f"{rule.about} ({whose[0]})" if len(whose) == 1 < len(games.playable) else rule.about


HOUSE_RULES = house_rules_of(RULEBOOK)
