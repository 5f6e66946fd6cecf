"""A berserker summons the rage, trades DEFENCE for ATTACK, and must then snap out."""

from typing import ClassVar

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.text import numeral, term
from bot.rules.common.arrival import Arrive
from bot.rules.common.attacks import others_standing
from bot.rules.common.rest import leave_healing_to_the_table
from bot.rules.common.turns import ACTIONS
from bot.rules.dice.dice import D20, D100
from bot.rules.dice.outcomes import Tone, either
from bot.rules.engine.context import RuleContext, State
from bot.rules.engine.prompts import wait_for_round, withdraw
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.systems.dragonwarriors import limits, prompts
from bot.rules.systems.dragonwarriors.commands import Attack, Berserk, Control, Terror
from bot.rules.systems.dragonwarriors.health import (
    DEAD,
    WoundRoll,
    end_rage,
    snap_out_button,
    warn_of_death,
)
from bot.rules.systems.dragonwarriors.sheet import Barbarian

ATTACK = Button(label="Attack", action=Attack())
SUMMONING = either("Berserk", "The rage does not come", failing=Tone.PLAIN)
CALMING = either("Snaps out of it", "Still berserk")
TERROR = either("Flees in terror", "Stands firm", failing=Tone.PLAIN)


class NoOneLeft(Action):
    do: ClassVar = "dragonwarriors no one left"


def berserk(ctx: RuleContext[Barbarian], action: Berserk) -> None:
    if ctx.sheet.berserk:
        _adjust(ctx, action)
    elif action.aggressive is not None and action.trade is None and not action.bonus:
        _check_trade(ctx.sheet, 0, action.aggressive, in_rage=False)
        _check_style_is_open(ctx)
        ctx.update(aggressive=action.aggressive)
        ctx.announce("Aggressive style", "Set for this round", Tone.TENSE, _working(ctx.sheet))
    else:
        action = _keeping_style(ctx, action)
        wounds = [
            (button.action.damage, prompt.key, prompt)
            for prompt in ctx.character.prompts
            for button in prompt.buttons
            if isinstance(button.action, WoundRoll)
        ]
        if wounds:  # Each wound gives a roll, so the worst may as well go first.
            damage, _, prompt = max(wounds)
            withdraw(ctx, prompt)
            _summon(ctx, action, damage)
        else:
            limits.SUMMON.use_once(ctx)
            _summon(ctx, action)


def _keeping_style(ctx: RuleContext[Barbarian], action: Berserk) -> Berserk:
    """DEFENCE given up at 3 for 1 stays given up for the round, rage or no rage."""
    sheet, trade = ctx.sheet, action.trade or 0
    if action.aggressive not in (None, sheet.aggressive):
        _check_style_is_open(ctx)
        _check_trade(sheet, trade, action.aggressive or 0, in_rage=True)
        return action
    _check_trade(sheet, trade, 0, in_rage=True)
    if trade > (left := sheet.defence - 3 * sheet.aggressive):
        raise Refusal(
            f"Only {max(0, left)} DEFENCE is left this round, so trade no more than that."
        )
    return action.replace(aggressive=sheet.aggressive)


def wound_roll(ctx: RuleContext[Barbarian], action: WoundRoll) -> None:
    if ctx.sheet.berserk:
        raise Refusal(f"{ctx.name} is already berserk.")
    _summon(ctx, _keeping_style(ctx, Berserk()), action.damage)


def _summon(ctx: RuleContext[Barbarian], action: Berserk, damage: int = 0) -> None:
    if not ctx.sheet.berserker:
        raise Refusal(f"{ctx.name} is not a berserker. The aggressive option needs no rage.")
    bonus = ctx.adjustable("berserk", "modifier", action.bonus, -20, 99)
    needed, added = ctx.sheet.intelligence, bonus + damage
    terms = [term(n, why) for n, why in ((damage, "damage"), (bonus, "bonus")) if n]

    def explain(roll: int) -> str:
        total = [f"= {roll + added}"] if terms else []
        return " ".join([*terms, *total, f"· needs {needed} (Intelligence) or more"])

    roll = ctx.roll(
        "berserk", "Summoning the rage", D20, lambda d20: d20 + added >= needed, SUMMONING, explain
    )
    if roll.outcome:
        ctx.update(berserk=True, trade=action.trade or 0, aggressive=action.aggressive or 0)
        limits.ENTERED.use(ctx)
        ctx.say("Must attack the nearest enemy in melee.", " · ".join(ctx.sheet.rage_benefits()))
        prompts.TRADE.offer(ctx, *_trade_buttons(ctx))
        prompts.NEXT.offer(ctx, ATTACK)


def _check_trade(sheet: Barbarian, trade: int, aggressive: int, *, in_rage: bool) -> None:
    if trade < sheet.trade:
        raise Refusal(f"The trade is {sheet.trade}, and cannot be lowered until the rage ends.")
    if trade > max(sheet.most_trade, sheet.trade):
        limits = f"Rank {sheet.rank} and DEFENCE {sheet.defence}"
        raise Refusal(f"With {limits}, trade can be at most {sheet.most_trade}.")
    if aggressive and in_rage and trade < sheet.most_trade:
        raise Refusal(
            f"In a rage, make the full trade before going aggressive. Add trade:{sheet.most_trade}."
        )
    if aggressive and 3 * aggressive > (left := sheet.defence - trade):
        raise Refusal(f"With {left} DEFENCE left, aggressive can be at most {max(0, left) // 3}.")


def _check_not_attacked(ctx: RuleContext[Barbarian]) -> None:
    if ACTIONS.used(ctx):
        raise wait_for_round(ctx, f"{ctx.name} has attacked, and that must come before attacking.")


def _check_style_is_open(ctx: RuleContext[Barbarian]) -> None:
    _check_not_attacked(ctx)
    if limits.STRUCK_AT.used(ctx):
        raise wait_for_round(ctx, f"{ctx.name} has used their DEFENCE, so cannot now give it up.")


def _adjust(ctx: RuleContext[Barbarian], action: Berserk) -> None:
    sheet = ctx.sheet
    if action.trade is None and action.aggressive is None:
        hint = "Give trade or aggressive to change the trade, or use /control to snap out."
        raise Refusal(f"{ctx.name} is already berserk. {hint}", _trade_buttons(ctx))
    trade = sheet.trade if action.trade is None else action.trade
    aggressive = sheet.aggressive if action.aggressive is None else action.aggressive
    _check_trade(sheet, trade, aggressive, in_rage=aggressive > sheet.aggressive)
    # A wound's button cannot carry a trade, so the first trade may come late.
    opening = limits.ENTERED.used(ctx) and not sheet.trade
    if aggressive != sheet.aggressive:
        _check_style_is_open(ctx)
    if not opening:
        _check_not_attacked(ctx)
    if trade > sheet.trade:
        limits.TRADE.use_once(ctx)
    ctx.update(trade=trade, aggressive=aggressive)
    ctx.announce("Berserk", "Trades DEFENCE for ATTACK", Tone.TENSE, _working(ctx.sheet))
    lasting = ["The 1 for 1 holds until the rage ends."] if trade else []
    if aggressive:
        lasting.append("The 3 for 1 lasts for this round.")
    ctx.say(" ".join(lasting) or "Nothing is traded.", " · ".join(ctx.sheet.rage_benefits()))
    withdraw(ctx, prompts.TRADE)
    prompts.NEXT.offer(ctx, ATTACK)


def _working(sheet: Barbarian) -> str:
    terms = [(sheet.trade, "1 for 1"), (sheet.aggressive, "3 for 1, this round")]
    return " ".join([f"ATTACK {sheet.attack}", *(term(*t) for t in terms if t[0])])


def _trade_buttons(ctx: RuleContext[Barbarian]) -> list[Button]:
    sheet = ctx.sheet
    if ctx.character.npc:  # Numbers in the labels would give its Rank away.
        trades = {"Trade all": sheet.most_trade}
    else:
        trades = {f"Trade {n}": n for n in (sheet.most_trade // 2, sheet.most_trade)}
    return [Button(label=k, action=Berserk(trade=n)) for k, n in trades.items() if n > sheet.trade]


def offer_calm(ctx: RuleContext[Barbarian]) -> None:
    ctx.say("If no one at all is left to fight, the GM confirms it and the roll is forced.")
    prompts.CALM.offer(ctx, Button(label="No one left", action=NoOneLeft(), gm=True))
    if ctx.sheet.doomed:
        warn_of_death(ctx, "Snapping out now is death.")


def control(ctx: RuleContext[Barbarian], action: Control) -> None:
    if not ctx.sheet.berserk:
        raise Refusal(f"{ctx.name} is not berserk. Use /berserk to summon the rage.")
    _check_not_attacked(ctx)
    if ctx.sheet.doomed and not action.to_the_death:
        snap = snap_out_button(ctx.sheet)
        raise Question(
            f"At {numeral(ctx.sheet.hp)} HP, snapping out is death for {ctx.name}.", [snap]
        )
    _snap_out(ctx, "Snapping out")


def _snap_out(ctx: RuleContext[Barbarian], title: str) -> None:
    limits.SNAP_OUT.use_once(ctx)
    limit = ctx.sheet.intelligence
    explanation = f"· needs {limit} (Intelligence) or less"
    if ctx.roll(
        "control", title, D20, lambda d20: d20 <= limit, CALMING, lambda _: explanation
    ).outcome:
        end_rage(ctx)
    elif ctx.sheet.alone:
        ctx.say("The roll comes again with each round.")


def no_one_left(ctx: RuleContext[Barbarian], action: NoOneLeft) -> None:
    if not ctx.sheet.berserk:
        raise Refusal(f"{ctx.name} is not berserk, so has no need to calm down.")
    ctx.update(alone=True)
    if limits.SNAP_OUT.used(ctx):
        ctx.announce("Berserk", "Must try to calm down next round")
    else:
        _snap_out(ctx, "Snapping out · forced")


def next_round(ctx: RuleContext[Barbarian], action: Round) -> None:
    ctx.update(aggressive=0, split=())
    if not ctx.sheet.berserk or ctx.down:
        return
    enemies, neutrals, allies = others_standing(ctx)
    snap = snap_out_button(ctx.sheet)
    if enemies:
        ctx.update(alone=False)
        withdraw(ctx, prompts.CALM)
        prompts.NEXT.offer(ctx, ATTACK, snap)
    elif ctx.sheet.alone:
        _snap_out(ctx, "Snapping out · forced")
    elif ctx.combat and not neutrals + allies:
        offer_calm(ctx)
    elif ctx.combat:
        ctx.say("No enemy is standing: snap out, or attack the nearest friend.")
        prompts.NEXT.offer(ctx, snap, ATTACK, owed="snap out or attack")
    else:
        prompts.NEXT.offer(ctx, ATTACK, snap)


def arrive(ctx: RuleContext[Barbarian], action: Arrive) -> None:
    if ctx.sheet.berserk:
        prompts.NEXT.offer(ctx, ATTACK, snap_out_button(ctx.sheet))


def time_passes(ctx: RuleContext[Barbarian], action: TimePasses) -> None:
    ctx.update(aggressive=0, split=())
    if ctx.sheet.berserk:
        ctx.say("Still berserk.")
        offer_calm(ctx)
    if not ctx.sheet.dead:
        leave_healing_to_the_table(ctx, action)


def terror(ctx: RuleContext[Barbarian], action: Terror) -> None:
    if not ctx.sheet.berserk:
        raise Refusal(f"{ctx.name} must be berserk to terrify anyone. Use /berserk first.")
    bonus, resistance = ctx.sheet.trade, action.rank * (2 if action.ranked else 1)
    chance = max(0, min(100, (bonus - resistance) * 10))
    rank = f"Rank {action.rank} doubled" if action.ranked else f"Rank {action.rank}"
    working = f"{chance}% chance (ATTACK bonus {bonus} against {rank})"
    if chance:
        ctx.roll(
            "terror", "Terror", D100, lambda roll: roll <= chance, TERROR, lambda _: f"· {working}"
        )
    else:
        ctx.announce("Terror", TERROR.label(False), working=working)


STATES: dict[str, State[Barbarian]] = {
    "dead": DEAD,
    "berserk": State("Berserk", lambda s: s.berserk, lambda t, _: t.update(berserk=True), end_rage),
    "alone": State(
        "No one left to fight",
        lambda sheet: sheet.alone,
        lambda ctx, _: no_one_left(ctx, NoOneLeft()),
        lambda ctx: ctx.update(alone=False),
    ),
}
