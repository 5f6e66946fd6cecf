"""These rules run for a character of any system, before any rule of its own."""

from typing import Any

from bot.rules.common import (
    advancement,
    arrival,
    attacks,
    awards,
    combat,
    editing,
    holds,
    setting,
    states,
    time,
    turns,
)
from bot.rules.common.effects import end_healed_effects
from bot.rules.common.powers.actions import AcceptEffect, RefuseEffect
from bot.rules.common.powers.landing import accept_effect, refuse_effect
from bot.rules.common.powers.riding import ApplyWithRiders, apply_with_riders
from bot.rules.engine.context import RuleContext
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.engine.system import Rule
from bot.rules.sheets.conditions import BreakFree, StandUp
from bot.rules.sheets.sheet import Sheet

SHARED_RULES: tuple[Rule[Sheet, Any], ...] = (
    Rule(Round, time.next_round),
    Rule(TimePasses, time.pass_time),
    Rule(combat.Join, combat.join),
    Rule(turns.EndTurn, turns.end_turn),
    Rule(turns.GiveOrders, turns.give_orders),
    Rule(combat.Correct, combat.correct),
    Rule(combat.Leave, combat.leave),
    Rule(combat.MarkDown, combat.mark_down),
    Rule(attacks.ApplyDamage, attacks.apply_damage),
    Rule(ApplyWithRiders, apply_with_riders),
    Rule(attacks.ReduceDamage, attacks.reduce_damage),
    Rule(attacks.Missed, attacks.missed),
    Rule(arrival.Arrive, arrival.arrive),
    Rule(BreakFree, holds.break_free),
    Rule(StandUp, holds.stand_up),
    Rule(states.SetState, states.set_state),
    Rule(editing.Edit, setting.set_field),
    Rule(editing.Rewrite, editing.rewrite),
    Rule(awards.Award, awards.award),
    Rule(advancement.SpendXp, advancement.spend_xp),
    Rule(AcceptEffect, accept_effect),
    Rule(RefuseEffect, refuse_effect),
)


def settle(ctx: RuleContext[Sheet]) -> None:
    """This runs after every action, for each character in it."""
    end_healed_effects(ctx)
    holds.end_slack_holds(ctx)
    time.keep_time(ctx)
