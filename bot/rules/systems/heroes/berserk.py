"""Going berserk, paying for it, and the collapse."""

from bot.rules.character import Button
from bot.rules.commands import Berserk, Control
from bot.rules.dice import D6, Sum
from bot.rules.fighting import ATTACK, offer_next_round, others
from bot.rules.happenings import Attacked, Round, TimePasses
from bot.rules.model import Span
from bot.rules.odds import Forecast
from bot.rules.refusal import Refusal, validated
from bot.rules.scale import Tone, either
from bot.rules.system import State, switch
from bot.rules.systems.heroes.sheet import Hero, Stage
from bot.rules.systems.heroes.system import RULE, system
from bot.rules.turn import Turn
from bot.rules.words import count, term

IQ_ROLL = either("Berserk", "Keeps their head", failing=Tone.PLAIN)


def check_can_act(turn: Turn[Hero]) -> None:
    if not turn.sheet.standing:
        raise Refusal(f"{turn.name} is knocked out. Use /heal first.")
    if turn.sheet.stage is Stage.COLLAPSED:
        left = count(turn.sheet.turns, "more turn")
        raise Refusal(f"{turn.name} has collapsed, and can do nothing for {left}. Use /round.")
    if turn.sheet.stage is Stage.FOCUSING:
        raise Refusal(f"{turn.name} is focusing, and can do nothing else until the next /round.")


def calm(turn: Turn[Hero]) -> None:
    turn.update(stage=Stage.CALM, turns=0, provoked=False)
    turn.withdraw("next", "target")


def drain(turn: Turn[Hero], amount: int) -> None:
    """Damage and berserk turns both take EN first, then ST."""
    from_en = min(amount, turn.sheet.en)
    turn.update(en=turn.sheet.en - from_en, st=max(0, turn.sheet.st - (amount - from_en)))


@system.on(Berserk, "Go berserk", bonus=None)
def berserk(turn: Turn[Hero], action: Berserk) -> None:
    check_can_act(turn)
    if turn.sheet.stage in (Stage.BASIC, Stage.BERSERK):
        raise Refusal(f"{turn.name} is already berserk. Use /attack.", [ATTACK])
    rule = RULE.of(turn.combat.house if turn.combat else turn.now.house)
    if action.bonus and rule != "iq":
        raise Refusal(f"The {rule} berserk rule has no roll to add a bonus to. Leave bonus out.")
    if rule == "basic":
        turn.update(stage=Stage.BASIC)
        turn.announce("Berserk", "Goes berserk", Tone.TENSE)
        turn.say("Two attacks, on one foe or two adjacent. No defense or AR until your next turn.")
        turn.offer("next", ATTACK)
    elif rule == "advanced":
        if turn.used("attacks"):
            raise Refusal(f"Focusing takes a whole turn, and {turn.name} has attacked in this one.")
        turn.update(stage=Stage.FOCUSING)
        turn.announce("Berserk", "Focusing", Tone.TENSE)
        turn.say("No moving or acting. The berserk begins at the next /round.")
        offer_next_round(turn)
    else:
        _roll_above_iq(turn, action.bonus)


def _roll_above_iq(turn: Turn[Hero], bonus: int) -> None:
    turn.once("iq", Span.ROUND, "The roll to go berserk is made")
    iq = turn.sheet.iq
    explanation = f"{term(bonus, 'bonus') if bonus else ''} · needs more than {iq} (IQ)".strip()
    if turn.check(
        "Going berserk", Sum(3, 6), lambda n: n + bonus > iq, IQ_ROLL, lambda _: explanation
    ):
        _begin(turn)


def _begin(turn: Turn[Hero], turns: int | None = None) -> None:
    turns = turns or turn.amount("Berserk for", Sum(1, 6, 1), "turn")
    turn.update(stage=Stage.BERSERK, turns=turns)
    offer_next_round(turn)
    _pay_for_turn(turn)


def _pay_for_turn(turn: Turn[Hero]) -> None:
    cost = "1 EN" if turn.sheet.en else "1 ST"
    drain(turn, 1)
    turn.say("A berserk turn: two attacks, up to half move.", f"costs {cost}")
    enemies, neutrals, allies = others(turn)
    if not enemies and neutrals + allies:
        turn.say("No foe is standing: turns on the closest friend.")
    turn.offer("next", ATTACK)


def _collapse(turn: Turn[Hero], turns: int | None = None) -> None:
    calm(turn)
    turn.update(stage=Stage.COLLAPSED, turns=turns or turn.amount("Collapses for", D6, "turn"))
    turn.say("Stunned: no actions, no moving, no speaking.")
    offer_next_round(turn)


@system.on(Attacked)
def attacked(turn: Turn[Hero], action: Attacked) -> None:
    if turn.sheet.stage is Stage.FOCUSING and not turn.sheet.provoked:
        turn.update(provoked=True)
        turn.say("Attacked while focusing: +1 damage for the whole berserk.")


@system.on(Control, "End a basic berserk", goal={"end": "End the berserk"})
def control(turn: Turn[Hero], action: Control) -> None:
    check_can_act(turn)
    if turn.sheet.stage is Stage.BERSERK:
        left = count(turn.sheet.turns, "turn")
        raise Refusal(f"This berserk cannot be called off. It has {left} to run: use /round.")
    if not turn.sheet.berserk:
        raise Refusal(f"{turn.name} is not berserk. Use /berserk to begin.")
    if turn.sheet.stage is Stage.BASIC and turn.combat:
        raise Refusal(f"The berserk lasts until {turn.name}'s next turn, after the next /round.")
    calm(turn)
    turn.announce("Berserk", "The berserk ends", Tone.GOOD)


@system.on(Round)
def next_round(turn: Turn[Hero], action: Round) -> None:
    stage, turns = turn.sheet.stage, turn.sheet.turns
    if stage is Stage.FOCUSING:
        _begin(turn)
    elif stage is Stage.BASIC and turn.combat:
        turn.update(stage=Stage.EXPOSED)
        turn.say("No defense or AR until their turn. Then the berserk ends, or begins again.")
        again = Button(label="Berserk again", action=Berserk())
        turn.offer("next", again, Button(label="End the berserk", action=Control()))
    elif turns > 1:
        turn.update(turns=turns - 1)
        offer_next_round(turn)
        if stage is Stage.BERSERK:
            _pay_for_turn(turn)
    elif stage is Stage.BERSERK:
        _collapse(turn)
    elif stage is not Stage.CALM:
        calm(turn)
        turn.say("Can act normally again." if stage is Stage.COLLAPSED else "The berserk ends.")


@system.on(TimePasses)
def time_passes(turn: Turn[Hero], action: TimePasses) -> None:
    stage = turn.sheet.stage
    if stage in (Stage.BERSERK, Stage.COLLAPSED) and action.span is Span.COMBAT:
        turn.say("Not over yet: /round runs the rest of it.")
        offer_next_round(turn)
    elif stage is not Stage.CALM:
        if stage is Stage.BERSERK:
            drain(turn, max(0, turn.sheet.turns - 1))
        calm(turn)
        turn.say("The berserk has run its course.")


def settle(turn: Turn[Hero]) -> None:
    if not turn.sheet.standing and turn.sheet.stage is not Stage.CALM:
        calm(turn)
        turn.say("Knocked out, which ends the berserk.")


system.settle = settle
system.forecasts["berserk"] = Forecast(
    "Going berserk",
    lambda case: [case.chart(validated(Berserk, {"bonus": case.query.modifier}))],
    ("modifier",),
)
system.states |= {
    "focusing": State(
        "Focusing",
        lambda sheet: sheet.stage is Stage.FOCUSING,
        lambda turn, _: turn.update(stage=Stage.FOCUSING, turns=0),
        calm,
    ),
    "berserk": State("Berserk", lambda sheet: sheet.berserk, _begin, calm),
    "collapse": State("Collapsed", lambda sheet: sheet.stage is Stage.COLLAPSED, _collapse, calm),
    "provoked": switch("+1 damage", "provoked"),
}
