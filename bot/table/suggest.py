"""What autocomplete offers. Each function maps values to their displayed names."""

from collections.abc import Mapping

from bot.rules.action import Action
from bot.rules.play import glance
from bot.rules.system import Values, system_of
from bot.rules.universal import states_of
from bot.rules.words import fold, keyword_in
from bot.store import queries
from bot.table import combat, views
from bot.table.desk import Desk, Who
from bot.table.house import AUDIT_CHANNEL, HOUSE_RULES
from bot.table.override import overridable

MOST = 25


def characters(desk: Desk, typed: str, *, anyones: bool) -> Values:
    owner = None if anyones or desk.gm else desk.caller.user
    rows = queries.character_names(
        desk.rows, containing=fold(typed), owner=owner, hidden=desk.gm, limit=MOST
    )
    return {row.name: row.name + " (NPC)" * row.npc for row in rows}


def targets(desk: Desk, typed: str) -> Values:
    here = combat.sides_of(desk.ledger.seated(desk.caller.channel))
    near = {c.name: f"{c.name} ({side}{', down' * (not c.standing)})" for c, side in here}
    return near | {k: v for k, v in characters(desk, typed, anyones=True).items() if k not in near}


def sides(desk: Desk) -> Values:
    here = combat.sides_of(desk.ledger.seated(desk.caller.channel))
    return {side: side for _, side in here} | combat.SIDES


def option_values(desk: Desk, who: Who, action: type[Action], option: str) -> Values:
    character = desk.mine(who)
    handler = system_of(character.sheet).handlers.get(action)
    values = handler.options.get(option) if handler else None
    if values is None or isinstance(values, Mapping):
        return values or {}
    now = desk.situation(desk.combat_of(character))
    return values(
        glance(character, now.but(cards=views.all_cards(desk) if action.reads_cards else {}))
    )


def fields(desk: Desk, who: Who) -> Values:
    sheet = desk.mine(who).sheet
    return {name: f"{name}: {getattr(sheet, name)}" for name in sheet.editable()}


def states(desk: Desk, who: Who, *, held: bool) -> Values:
    desk.require_gm("see states")
    turn = glance(desk.find(who), desk.situation())
    return {n: s.label for n, s in states_of(turn).items() if bool(s.holds(turn.sheet)) == held}


def rolls(desk: Desk, action: int | None) -> Values:
    desk.require_gm("see rolls")
    entry = overridable(desk, action, None, by_faces=True)
    return {str(n): f"{n}. {entry.describe(roll)}" for n, roll in enumerate(entry.rolls, 1)}


def outcomes(desk: Desk, action: int | None) -> Values:
    desk.require_gm("see rolls")
    entry = overridable(desk, action, None, by_faces=False)
    throws = [roll.throw for roll in sorted(entry.rolls, key=lambda r: not r.major) if roll.throw]
    return {option: option for throw in throws for option in throw.options}


def rule_values(name: str | None) -> Values:
    rule = HOUSE_RULES.get(keyword_in(name or ""))
    values = (*rule.values, *["here"] * (rule is AUDIT_CHANNEL)) if rule else ()
    return {value: value for value in values}
