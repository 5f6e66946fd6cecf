"""Each house rule is listed with its value, the other choices and what it means."""

from collections.abc import Mapping

from bot.rules.engine.registry import Rulebook
from bot.table.house_rules import AUDIT_CHANNEL, OFF, about_rule, house_rules_of
from bot.table.service import Reader
from bot.ui.render.markup import escape
from bot.ui.render.reply import Reply


def house_rules(
    games: Rulebook, rules: tuple[Mapping[str, str], Mapping[str, str]], reader: Reader
) -> Reply:
    """`rules` holds the house rules as they are set, and then as they are in force here now."""
    house, in_force = rules
    lines = ["**House rules at this table**"]
    for rule in house_rules_of(games).values():
        value = rule.of(house)
        others = ", ".join(each for each in rule.values if each != value)
        if rule is AUDIT_CHANNEL:
            value, others = (OFF, "here, or a channel") if value == OFF else (f"<#{value}>", OFF)
        lines += [
            f"{escape(rule.name)}: **{value}** (or {others})",
            f"{escape(about_rule(games, rule))}.",
        ]
        if (now := rule.of(in_force)) != rule.of(house):
            lines.append(f"That starts with the next combat. The one here goes on under {now}.")
    return Reply([[*lines, "A GM changes one with /gm rules rule value."]], reader.plain)
