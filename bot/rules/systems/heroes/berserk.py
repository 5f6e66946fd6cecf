"""A hero goes berserk, pays for it, and may collapse afterwards."""

from bot.rules.base.action import Button
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import count, term
from bot.rules.common.arrival import Arrive
from bot.rules.common.attacks import TARGETS, Attacked, others_standing
from bot.rules.common.commands import BerserkQuery
from bot.rules.common.rest import leave_healing_to_the_table
from bot.rules.common.turns import ACTIONS
from bot.rules.dice.dice import D6, Sum
from bot.rules.dice.outcomes import Tone, either
from bot.rules.engine.context import RuleContext, State
from bot.rules.engine.forecast import Case, Chart
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import PromptKind, wait_for_round, withdraw
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.engine.system import field_state
from bot.rules.sheets.house_rules import HouseRule
from bot.rules.systems.heroes.commands import Attack, Berserk, Control
from bot.rules.systems.heroes.sheet import Hero, Stage

RULE = HouseRule(
    "berserk",
    "Which berserk rule is used",
    ("basic", "advanced", "iq"),
    held_in_combat=True,
)
ATTACK = Button(label="Attack", action=Attack())
IQ_ROLL = either("Berserk", "Keeps their head", failing=Tone.PLAIN)
NEXT = PromptKind("next")
IQ = Limit("iq", Span.ROUND, "The roll to go berserk is made")
SPELL = Limit("spell", Span.ROUND)


def calm(ctx: RuleContext[Hero]) -> None:
    ctx.update(stage=Stage.CALM, turns=0, provoked=False)
    withdraw(ctx, NEXT, TARGETS)


def drain(ctx: RuleContext[Hero], amount: int) -> None:
    """Damage and berserk turns both take EN first, then ST."""
    from_en = min(amount, ctx.sheet.en)
    ctx.update(en=ctx.sheet.en - from_en, st=max(0, ctx.sheet.st - (amount - from_en)))


def berserk(ctx: RuleContext[Hero], action: Berserk) -> None:
    if not ctx.sheet.berserker:
        raise Refusal(f"{ctx.name} is not a berserker. Use /attack.")
    if ctx.sheet.stage in (Stage.BASIC, Stage.BERSERK):
        raise Refusal(f"{ctx.name} is already berserk. Use /attack.", [ATTACK])
    if SPELL.used(ctx):
        raise wait_for_round(ctx, f"{ctx.name} has cast a spell this turn, in place of attacking.")
    rule = ctx.house_rule(RULE)
    if action.bonus and rule != "iq":
        raise Refusal(f"The {rule} berserk rule has no roll to add a bonus to. Leave bonus out.")
    if rule == "basic":
        ctx.update(stage=Stage.BASIC)
        ctx.announce("Berserk", "Goes berserk", Tone.TENSE)
        ctx.say("Two attacks, on one foe or two adjacent. No defense or AR until your next turn.")
        NEXT.offer(ctx, ATTACK)
    elif rule == "advanced":
        if ACTIONS.used(ctx):
            raise Refusal(f"Focusing takes a whole turn, and {ctx.name} has acted in this one.")
        ctx.update(stage=Stage.FOCUSING)
        ctx.announce("Berserk", "Focusing", Tone.TENSE)
        ctx.say("No moving or acting. The berserk begins next round.")
    else:
        _roll_above_iq(ctx, action.bonus)


def _roll_above_iq(ctx: RuleContext[Hero], bonus: int) -> None:
    IQ.use_once(ctx)
    iq, bonus = ctx.sheet.iq, ctx.adjustable("berserk", "modifier", bonus, -20, 99)
    explanation = f"{term(bonus, 'bonus') if bonus else ''} · needs more than {iq} (IQ)".strip()
    roll = ctx.roll(
        "berserk",
        "Going berserk",
        Sum(3, 6),
        lambda n: n + bonus > iq,
        IQ_ROLL,
        lambda _: explanation,
    )
    if roll.outcome:
        _begin(ctx)


def _begin(ctx: RuleContext[Hero], turns: int | None = None) -> None:
    turns = turns or ctx.roll_amount("duration", "Berserk for", Sum(1, 6, 1), "turn")
    ctx.update(stage=Stage.BERSERK, turns=turns)
    _pay_for_turn(ctx)


def _pay_for_turn(ctx: RuleContext[Hero]) -> None:
    cost = "1 EN" if ctx.sheet.en else "1 ST"
    drain(ctx, 1)
    ctx.say("A berserk turn: two attacks, up to half move.", f"costs {cost}")
    enemies, neutrals, allies = others_standing(ctx)
    if not enemies and neutrals + allies:
        ctx.say("No foe is standing: turns on the closest friend.")
    NEXT.offer(ctx, ATTACK)


def _collapse(ctx: RuleContext[Hero], turns: int | None = None) -> None:
    calm(ctx)
    ctx.update(
        stage=Stage.COLLAPSED,
        turns=turns or ctx.roll_amount("collapse", "Collapses for", D6, "turn"),
    )
    ctx.say("Stunned: no actions, no moving, no speaking.")


def attacked(ctx: RuleContext[Hero], action: Attacked) -> None:
    if ctx.sheet.stage is Stage.FOCUSING and not (ctx.sheet.provoked or ctx.down):
        ctx.update(provoked=True)
        ctx.say("Attacked while focusing: +1 damage for the whole berserk.")


def control(ctx: RuleContext[Hero], action: Control) -> None:
    if ctx.sheet.stage is Stage.BERSERK:
        left = count(ctx.sheet.turns, "turn")
        raise wait_for_round(ctx, f"This berserk cannot be called off. It has {left} to run.")
    if not ctx.sheet.berserk:
        raise Refusal(f"{ctx.name} is not berserk. Use /berserk to begin.")
    if ctx.sheet.stage is Stage.BASIC and ctx.combat:
        raise wait_for_round(ctx, f"The berserk lasts until {ctx.name}'s next turn.")
    calm(ctx)
    ctx.announce("Berserk", "The berserk ends", Tone.GOOD)


def next_round(ctx: RuleContext[Hero], action: Round) -> None:
    stage, turns = ctx.sheet.stage, ctx.sheet.turns
    if stage is Stage.FOCUSING and not ctx.down:
        _begin(ctx)
    elif stage is Stage.BASIC and ctx.combat:
        ctx.update(stage=Stage.EXPOSED)
        ctx.say("No defense or AR until their turn. Then the berserk ends, or begins again.")
        again = Button(label="Berserk again", action=Berserk())
        NEXT.offer(ctx, again, Button(label="End the berserk", action=Control()))
    elif turns > 1:
        ctx.update(turns=turns - 1)
        if stage is Stage.BERSERK and not ctx.down:
            _pay_for_turn(ctx)
    elif stage is Stage.BERSERK:
        _collapse(ctx)
    elif stage is not Stage.CALM:
        calm(ctx)
        ctx.say("The collapse is over." if stage is Stage.COLLAPSED else "The berserk ends.")


def time_passes(ctx: RuleContext[Hero], action: TimePasses) -> None:
    stage = ctx.sheet.stage
    if stage in (Stage.BERSERK, Stage.COLLAPSED) and action.span is Span.COMBAT:
        ctx.say("Not over yet: it runs on, a round at a time.")
    elif stage is not Stage.CALM:
        if stage is Stage.BERSERK:
            drain(ctx, max(0, ctx.sheet.turns - 1))
        calm(ctx)
        ctx.say("The berserk has run its course.")
    leave_healing_to_the_table(ctx, action)


def settle(ctx: RuleContext[Hero]) -> None:
    stage = ctx.sheet.stage
    if ctx.sheet.standing or stage in (Stage.CALM, Stage.COLLAPSED):
        return
    ctx.say(f"Knocked out, which ends the {'focus' if stage is Stage.FOCUSING else 'berserk'}.")
    if stage is Stage.BERSERK:
        _collapse(ctx)
    else:
        calm(ctx)


def arrive(ctx: RuleContext[Hero], action: Arrive) -> None:
    if ctx.sheet.berserk:
        NEXT.offer(ctx, ATTACK)


def berserk_odds(case: Case, query: BerserkQuery) -> list[Chart]:
    return [case.chart(Berserk(bonus=query.modifier))]


STATES: dict[str, State[Hero]] = {
    "focusing": State(
        "Focusing",
        lambda sheet: sheet.stage is Stage.FOCUSING,
        lambda ctx, _: ctx.update(stage=Stage.FOCUSING, turns=0),
        calm,
    ),
    "berserk": State("Berserk", lambda sheet: sheet.berserk, _begin, calm),
    "collapse": State("Collapsed", lambda sheet: sheet.stage is Stage.COLLAPSED, _collapse, calm),
    "provoked": field_state("+1 damage", "provoked"),
}
