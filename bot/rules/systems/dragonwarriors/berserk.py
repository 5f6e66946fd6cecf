"""Summoning the rage, trading DEFENCE for ATTACK, and snapping out."""

from bot.rules.action import Action
from bot.rules.character import Button
from bot.rules.commands import Berserk, Control, Terror
from bot.rules.dice import D20, D100
from bot.rules.fighting import ATTACK, others
from bot.rules.happenings import Round, TimePasses
from bot.rules.model import Span
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone, either
from bot.rules.system import State
from bot.rules.systems.dragonwarriors.health import WoundRoll, check_standing, end_rage
from bot.rules.systems.dragonwarriors.sheet import Barbarian
from bot.rules.systems.dragonwarriors.system import system
from bot.rules.turn import Turn
from bot.rules.words import term

SUMMONING = either("Berserk", "The rage does not come", failing=Tone.PLAIN)
CALMING = either("Snaps out of it", "Still berserk")
TERROR = either("Flees in terror", "Stands firm", failing=Tone.PLAIN)


class NoOneLeft(Action):
    do: str = "dragonwarriors no one left"


@system.on(
    Berserk, "Summon the rage; trade DEFENCE for ATTACK", bonus=None, trade=None, aggressive=None
)
def berserk(turn: Turn[Barbarian], action: Berserk) -> None:
    check_standing(turn)
    if turn.sheet.berserk:
        _adjust(turn, action)
    elif action.aggressive is not None and action.trade is None and not action.bonus:
        _check_trade(turn.sheet, 0, action.aggressive, in_rage=False)
        _check_not_attacked(turn)
        turn.update(aggressive=action.aggressive)
        turn.announce("Aggressive style", "Set for this round", Tone.TENSE, _working(turn.sheet))
    else:
        _check_trade(turn.sheet, action.trade or 0, action.aggressive or 0, in_rage=True)
        if turn.used("summon") and (wound := turn.offered(WoundRoll)):
            turn.withdraw(wound[0])
            _summon(turn, action, wound[1].damage)
        else:
            turn.once("summon", Span.ROUND, "Except on a wound, the rage can be summoned")
            _summon(turn, action)


@system.on(WoundRoll)
def wound_roll(turn: Turn[Barbarian], action: WoundRoll) -> None:
    check_standing(turn)
    if turn.sheet.berserk:
        raise Refusal(f"{turn.name} is already berserk.")
    _summon(turn, Berserk(), action.damage)


def _summon(turn: Turn[Barbarian], action: Berserk, damage: int = 0) -> None:
    needed, added = turn.sheet.intelligence, action.bonus + damage
    terms = [term(n, why) for n, why in ((damage, "damage"), (action.bonus, "bonus")) if n]

    def explain(roll: int) -> str:
        total = [f"= {roll + added}"] if terms else []
        return " ".join([*terms, *total, f"· needs {needed} (Intelligence) or more"])

    if turn.check("Summoning the rage", D20, lambda d20: d20 + added >= needed, SUMMONING, explain):
        turn.update(berserk=True, trade=action.trade or 0, aggressive=action.aggressive or 0)
        turn.mark("entered", Span.ROUND)
        turn.say("Must attack the nearest enemy in melee.", " · ".join(turn.sheet.rage_benefits()))
        _offer_next(turn)


def _check_trade(sheet: Barbarian, trade: int, aggressive: int, *, in_rage: bool) -> None:
    if trade < sheet.trade:
        raise Refusal(f"The trade is {sheet.trade}, and cannot be lowered until the rage ends.")
    if trade > max(sheet.most_trade, sheet.trade):
        limits = f"Rank {sheet.rank} and DEFENCE {sheet.defence}"
        raise Refusal(f"With {limits}, trade can be at most {sheet.most_trade}.")
    if aggressive and in_rage and trade < sheet.most_trade:
        raise Refusal(
            f"In a rage, 3 for 1 comes after the full trade. Add trade:{sheet.most_trade}."
        )
    if aggressive and 3 * aggressive > (left := sheet.defence - trade):
        raise Refusal(f"With {left} DEFENCE left, aggressive can be at most {max(0, left) // 3}.")


def _check_not_attacked(turn: Turn[Barbarian]) -> None:
    if turn.used("attacked"):
        raise Refusal(f"That comes before attacking. {turn.name} can do it after the next /round.")


def _adjust(turn: Turn[Barbarian], action: Berserk) -> None:
    sheet = turn.sheet
    if action.trade is None and action.aggressive is None:
        hint = "Give trade or aggressive to change the trade, or use /control to snap out."
        raise Refusal(f"{turn.name} is already berserk. {hint}", _trade_buttons(turn))
    trade = sheet.trade if action.trade is None else action.trade
    aggressive = sheet.aggressive if action.aggressive is None else action.aggressive
    _check_trade(sheet, trade, aggressive, in_rage=True)
    if sheet.trade or not turn.used("entered"):  # a wound's button cannot carry an opening trade
        _check_not_attacked(turn)
    if trade > sheet.trade:
        turn.once("trade", Span.ROUND, "The trade can be raised")
    turn.update(trade=trade, aggressive=aggressive)
    turn.announce("Berserk", "Trades DEFENCE for ATTACK", Tone.TENSE, _working(turn.sheet))
    turn.say("Holds until the rage ends.", " · ".join(turn.sheet.rage_benefits()))
    turn.withdraw("trade")
    turn.offer("next", ATTACK)


def _working(sheet: Barbarian) -> str:
    terms = [(sheet.trade, "1 for 1"), (sheet.aggressive, "3 for 1, this round")]
    return " ".join([f"ATTACK {sheet.attack}", *(term(*t) for t in terms if t[0])])


def _trade_buttons(turn: Turn[Barbarian]) -> list[Button]:
    sheet = turn.sheet
    if turn.character.npc:  # the labels would give its Rank away
        trades = {"Trade all": sheet.most_trade}
    else:
        trades = {f"Trade {n}": n for n in (sheet.most_trade // 2, sheet.most_trade)}
    return [Button(label=k, action=Berserk(trade=n)) for k, n in trades.items() if n > sheet.trade]


def _offer_next(turn: Turn[Barbarian]) -> None:
    turn.offer("trade", *_trade_buttons(turn))
    turn.offer("next", ATTACK)


def offer_calm(turn: Turn[Barbarian]) -> None:
    turn.say("If no one at all is left to fight, the GM confirms it and the roll is forced.")
    turn.offer("calm", Button(label="No one left", action=NoOneLeft(), gm=True), until=Span.SCENE)
    if turn.sheet.doomed:
        turn.say("Snapping out now is death. Heal first.")


@system.on(Control, "Roll to snap out", goal={"end": "Snap out"})
def control(turn: Turn[Barbarian], action: Control) -> None:
    if not turn.sheet.berserk:
        raise Refusal(f"{turn.name} is not berserk. Use /berserk to summon the rage.")
    _check_not_attacked(turn)
    _snap_out(turn, "Snapping out")


def _snap_out(turn: Turn[Barbarian], title: str) -> None:
    turn.once("snap out", Span.ROUND, "Snapping out is tried")
    limit = turn.sheet.intelligence
    explanation = f"· needs {limit} (Intelligence) or less"
    if turn.check(title, D20, lambda d20: d20 <= limit, CALMING, lambda _: explanation):
        end_rage(turn)
    elif turn.sheet.alone:
        turn.say("The roll comes again with each /round.")


@system.on(NoOneLeft)
def no_one_left(turn: Turn[Barbarian], action: NoOneLeft) -> None:
    if not turn.sheet.berserk:
        raise Refusal(f"{turn.name} is not berserk, so has no need to calm down.")
    turn.update(alone=True)
    if turn.used("snap out"):
        turn.announce("Berserk", "Must try to calm down at the next /round")
    else:
        _snap_out(turn, "Snapping out · forced")


@system.on(Round)
def next_round(turn: Turn[Barbarian], action: Round) -> None:
    turn.update(aggressive=0)
    if not turn.sheet.berserk:
        return
    enemies, neutrals, allies = others(turn)
    snap = Button(label="Snap out" + " and die" * turn.sheet.doomed, action=Control())
    if enemies:
        turn.update(alone=False)
        turn.withdraw("calm")
        turn.offer("next", ATTACK, snap)
    elif turn.sheet.alone:
        _snap_out(turn, "Snapping out · forced")
    elif turn.combat and not neutrals + allies:
        offer_calm(turn)
    elif turn.combat:
        turn.say("No enemy is standing: snap out, or attack the nearest friend.")
        turn.offer("next", snap, ATTACK, owed="snap out or attack")


@system.on(TimePasses)
def time_passes(turn: Turn[Barbarian], action: TimePasses) -> None:
    turn.update(aggressive=0)
    if turn.sheet.berserk:
        turn.say("Still berserk.")
        offer_calm(turn)


@system.on(Terror, "See whether an opponent flees", rank=None, ranked=None)
def terror(turn: Turn[Barbarian], action: Terror) -> None:
    if not turn.sheet.berserk:
        raise Refusal(f"Only a berserker terrifies, and {turn.name} is not. Use /berserk first.")
    bonus, resistance = turn.sheet.trade, action.rank * (2 if action.ranked else 1)
    chance = max(0, min(100, (bonus - resistance) * 10))
    rank = f"Rank {action.rank}" + " doubled" * action.ranked
    working = f"{chance}% chance (ATTACK bonus {bonus} against {rank})"
    if chance:
        turn.check("Terror", D100, lambda roll: roll <= chance, TERROR, lambda _: f"· {working}")
    else:
        turn.announce("Terror", TERROR.label(False), working=working)


system.states |= {
    "berserk": State("Berserk", lambda s: s.berserk, lambda t, _: t.update(berserk=True), end_rage),
    "alone": State(
        "No one left to fight",
        lambda sheet: sheet.alone,
        lambda turn, _: no_one_left(turn, NoOneLeft()),
        lambda turn: turn.update(alone=False),
    ),
}
