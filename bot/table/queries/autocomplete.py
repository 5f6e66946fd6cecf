"""Each function here returns what autocomplete offers: values, and their displayed names."""

from collections.abc import Mapping, Sequence
from itertools import islice, zip_longest
from typing import Any

from pydantic.fields import FieldInfo

from bot.rules.base.fields import NamesCharacter, Suggested, Values, marker_of
from bot.rules.base.text import fold, keyword_in
from bot.rules.common.named_pools import suggest_pool
from bot.rules.common.states import states_of
from bot.rules.engine.content import Content
from bot.rules.engine.forecast import Suggester
from bot.rules.sheets.character import Character
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.short_names import short_name_of
from bot.store.repositories.characters import Identity
from bot.table.commands import combat
from bot.table.commands.encounters import saved_encounters
from bot.table.house_rules import AUDIT_CHANNEL, about_rule, house_rules_of
from bot.table.names import told_apart
from bot.table.rewriting.candidates import candidates, numbered
from bot.table.scene import in_the_scene, players_at_hand
from bot.table.stock import stock_foes_of
from bot.table.unit_of_work import UnitOfWork, Who

MOST = 25


def _labelled(found: Sequence[Character | Identity], names: Mapping[int, str]) -> dict[str, str]:
    return {names[c.id]: f"{c.name} (NPC)" if c.npc else names[c.id] for c in found}


def characters(uow: UnitOfWork, typed: str, *, anyones: bool) -> Values:
    owner = None if anyones or uow.gm else uow.caller.user
    found = uow.store.characters.search(fold(typed), owner=owner, met_in=uow.met_in, limit=MOST)
    names = told_apart(found)
    labels = _labelled(found, names)
    # The label shows a short name that was matched, if it is no part of the full name.
    by_short = uow.changes.characters([c.id for c in found if fold(typed) not in fold(c.name)])
    return labels | {names[each.id]: f"{each.name} ({short_name_of(each)})" for each in by_short}


def targets(uow: UnitOfWork, typed: str) -> Values:
    here = [(c, c.fighting.side) for c in uow.changes.seated(uow.caller.channel) if c.fighting]
    names = told_apart([c for c, _ in here])
    near = {
        names[c.id]: f"{c.name} ({side})" if c.standing else f"{c.name} ({side}, down)"
        for c, side in here
        if fold(typed) in fold(c.name) or fold(typed) not in fold(short_name_of(c))
    }
    if not near:
        present = [each for each in in_the_scene(uow) if fold(typed) in fold(each.name)]
        near = _labelled(present, told_apart(present))
    return near | {k: v for k, v in characters(uow, typed, anyones=True).items() if k not in near}


def sides(uow: UnitOfWork) -> Values:
    return {each.side: each.side for each in uow.changes.roster(uow.caller.channel)} | combat.SIDES


def stock(uow: UnitOfWork) -> Values:
    """The games of those in this combat come first, and then those of the table's players."""
    uow.rights.require_gm("see stock foes")
    fighting = {each.sheet.system for each in uow.changes.seated(uow.caller.channel)}
    party = players_at_hand(uow)[:MOST]
    played = {each.sheet.system for each in party}
    foes = sorted(
        stock_foes_of(uow.games).values(),
        key=lambda foe: (foe.system.id not in fighting, foe.system.id not in played),
    )
    several = len(uow.games.playable) > 1
    return {f.title: f"{f.title}: {f.about}" + f" · {f.system.title}" * several for f in foes}


def encounters(uow: UnitOfWork) -> Values:
    return {each.name: each.name for each in saved_encounters(uow)}


def command_option(uow: UnitOfWork, who: Who, command: str, option: str, typed: str) -> Values:
    """Ask the character's own system what to offer for an option of one of its commands."""
    character = uow.mine_if_any(who)
    system = uow.games.system_for(character.sheet if character else None, command)
    own = system.command_named.get(command)
    if own and (field := own.action.model_fields.get(option)):
        return _values(uow, character, field, own.suggest.get(option), typed)
    return targets(uow, typed) if option == "target" else {}


def odds_option(uow: UnitOfWork, who: Who, option: str, typed: str) -> Values:
    character = uow.mine_if_any(who)
    for forecast in uow.games.forecasts_for(character.sheet if character else None).values():
        if field := forecast.query.model_fields.get(option):
            return _values(uow, character, field, forecast.suggest.get(option), typed)
    return {}


def _values(
    uow: UnitOfWork,
    character: Character | None,
    field: FieldInfo,
    suggest: Suggester | None,
    typed: str,
) -> Values:
    if marker_of(field, NamesCharacter):
        return targets(uow, typed)
    if suggest and character:
        return suggest(uow.referee(uow.combat_of(character)).context_for(character), typed)
    listed = marker_of(field, Suggested)
    return listed.values if listed else {}


def own_items(uow: UnitOfWork, content: Content[Any]) -> Values:
    return {item.title: item.title for item in uow.store.content.all(content).values()}


def fields(uow: UnitOfWork, who: Who) -> Values:
    sheet = uow.mine(who).sheet
    values = {name: getattr(sheet, name) for name in sheet.editable()}
    if isinstance(sheet, FullSheet):
        values |= sheet.own_traits
        values |= {
            g.name: f"{g.current}/{g.maximum}" for g in sheet.gauges() if g.name in sheet.own_pools
        }
    return {name: f"{name}: {value}" for name, value in values.items()}


def party_pool(uow: UnitOfWork, typed: str) -> Values:
    uow.rights.require_gm("call for a roll")
    party = players_at_hand(uow)[:MOST]
    referee = uow.referee()
    offers = [suggest_pool(referee.context_for(each), typed) for each in party if not each.npc]
    # Taking one from each in turn leaves room for every game in a mixed party.
    return {pool: pool for row in zip_longest(*offers) for pool in row if pool}


def states(uow: UnitOfWork, who: Who, *, held: bool) -> Values:
    uow.rights.require_gm("see states")
    ctx = uow.referee().context_for(uow.find(who))
    return {n: s.label for n, s in states_of(ctx).items() if bool(s.holds(ctx.sheet)) == held}


def rolls(uow: UnitOfWork, action: int | None) -> Values:
    uow.rights.require_gm("see rolls")
    return numbered(next(candidates(uow, action), []))


def outcomes(uow: UnitOfWork, action: int | None) -> Values:
    uow.rights.require_gm("see rolls")
    made = [roll for group in islice(candidates(uow, action), 3) for roll in group]
    main_first = sorted(made, key=lambda roll: not roll.event.major)
    return {label: label for roll in main_first for label in roll.labels.values()}


def rule_names(uow: UnitOfWork) -> Values:
    return {
        name: f"{name}: {about_rule(uow.games, rule)}"
        for name, rule in house_rules_of(uow.games).items()
    }


def rule_values(uow: UnitOfWork, name: str | None) -> Values:
    if not (rule := house_rules_of(uow.games).get(keyword_in(name or ""))):
        return {}
    values = (*rule.values, "here") if rule is AUDIT_CHANNEL else rule.values
    return {value: value for value in values}
