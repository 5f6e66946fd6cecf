"""The Control roll, and the attacks that it holds back."""

from bot.rules.commands import Attack, Control
from bot.rules.dice import Sum
from bot.rules.fighting import deal, engage, offer_targets, others, untargeted, whole_number
from bot.rules.refusal import Refusal
from bot.rules.scale import Counted, Tone
from bot.rules.systems.bluemountain import frenzy
from bot.rules.systems.bluemountain.levels import SUCCESSES, Level, roll_level
from bot.rules.systems.bluemountain.sheet import BlueMountain, InFrenzy
from bot.rules.systems.bluemountain.system import system
from bot.rules.turn import Turn
from bot.rules.words import series, signed

GOALS = {"hold": "Hold back", "end": "End the frenzy"}
PENALTIES = {Level.ABSOLUTE_FAILURE: -10, Level.BLUNDER: -25}
PULLED = {Level.NEAR_SUCCESS: (-50, 50), Level.PARTIAL_SUCCESS: (-25, 75)}  # strike, damage %


def _roll(turn: Turn[BlueMountain], title: str, modifier: int = 0) -> Level:
    terms = [(turn.sheet.control_penalty, "last Control roll"), (modifier, "modifier")]
    level = roll_level(turn, title, [turn.sheet.control_bonus, *(t for t in terms if t[0])])
    turn.update(control_penalty=PENALTIES.get(level, 0))
    if level in PENALTIES:
        turn.say(f"The next Control roll within the hour is at {signed(PENALTIES[level])}.")
    return level


@system.on(Control, "Hold back an action, or end a Berserk frenzy", goal=GOALS, modifier=None)
def control(turn: Turn[BlueMountain], action: Control) -> None:
    if action.goal == "end":
        _end(turn, action.modifier)
    else:
        level = _hold(turn, action.modifier)
        turn.update(strike=None if level in SUCCESSES else level)


def _hold(turn: Turn[BlueMountain], modifier: int = 0) -> Level:
    if turn.sheet.free_pass:
        turn.announce("Control roll", "Success", Tone.GOOD)
        turn.say("Holds back with no roll: the free pass lasts until the situation changes.")
        return Level.SUCCESS
    level = _roll(turn, "Control roll", modifier)
    if level in SUCCESSES:
        turn.say("Holds back, and loses the action.")
    elif level in PULLED:
        strike, percent = PULLED[level]
        damage = "half damage" if percent == 50 else f"{percent}% damage, before protection"
        turn.say(f"Acts, but pulls the blow: {signed(strike)} to strike and {damage}.")
    else:
        turn.say("Goes through with it.")
    if level is Level.ABSOLUTE_SUCCESS:
        turn.update(free_pass=True)
        turn.say("No more Control rolls are needed until the situation changes.")
    return level


def _end(turn: Turn[BlueMountain], modifier: int) -> None:
    if not turn.sheet.berserk:
        raise Refusal(f"A Control roll ends only a Berserk frenzy, and {turn.name} is not in one.")
    if turn.combat and not turn.now.by_gm:
        raise Refusal("In a combat, only the GM can order the roll that ends a frenzy. Ask a GM.")
    if _roll(turn, "Control roll · to end the frenzy", modifier) in SUCCESSES:
        frenzy.end(turn)
        turn.say("The frenzy is over.")
    else:
        turn.say("Still Berserk.")
        turn.offer("frenzy", frenzy.END_IT.but(gm=bool(turn.combat)), until=None)


@system.on(Attack, "Attack, with any Control roll that it takes", target=None, damage=None)
def attack(turn: Turn[BlueMountain], action: Attack) -> None:
    sheet = turn.sheet
    if not sheet.standing:
        raise Refusal(f"{turn.name} is unconscious. Use /burnrage use:active to fight on.")
    if sheet.frenzy and not sheet.frenzy.kind:
        raise Refusal(
            f"First: is it Berserk or Fox for {turn.name}?", frenzy.kind_buttons(sheet.frenzy)
        )
    if sheet.frenzy and not sheet.berserk:
        raise Refusal(f"{turn.name} cannot attack: {sheet.frenzy.describe()}.")
    damage = whole_number(action.damage, "what the blow rolled") if action.damage else 0
    if sheet.berserk and untargeted(turn, action):
        _suggest(turn, sheet.berserk, action)
        return
    level = sheet.strike
    turn.update(strike=None)
    _, neutrals, allies = others(turn)
    regrettable = turn.target and turn.target.who in [f.id for f in neutrals + allies]
    if sheet.berserk and regrettable and not level:
        level = _hold(turn)
    if level not in SUCCESSES:
        _strike(turn, action, PULLED.get(level or Level.FAILURE, (0, 100)), damage)


def _strike(turn: Turn[BlueMountain], action: Attack, pulled: tuple[int, int], damage: int) -> None:
    strike, percent = pulled[0] - 50 * bool(turn.sheet.active), pulled[1]
    effects = [f"{signed(strike)} to strike"] * bool(strike)
    effects += [f"{percent}% damage"] * (percent < 100)
    text = f"Strikes with {series(effects, 'and')}" if effects else "Strikes in full"
    turn.announce(engage(turn, "Attack", action.target), text, Tone.TENSE)
    if damage:
        turn.say(f"If it hits: {damage * percent // 100} damage before protection.")
        deal(turn.target, damage * percent // 100)
    else:
        turn.say("Roll the strike at the table. The target takes what gets through with /wound.")


def _suggest(turn: Turn[BlueMountain], state: InFrenzy, action: Attack) -> None:
    enemies, neutrals, allies = others(turn)
    anyone = enemies + neutrals + allies
    if not anyone:
        turn.announce("Berserk", "No one else in this combat is standing")
        turn.offer("frenzy", frenzy.END_IT.but(gm=True), until=None)
    elif state.blind and len(anyone) > 1:
        names = {n: (fighter.name, Tone.TENSE) for n, fighter in enumerate(anyone, 1)}
        scale = Counted(1, len(anyone), special=names)
        picked = turn.check("Whom the frenzy picks", Sum(1, len(anyone)), int, scale)
        turn.say("That is a random pick. If someone else is closer, attack them instead.")
        offer_targets(turn, [anyone.pop(picked - 1), *anyone], action)
    else:
        first = enemies or neutrals or allies
        turn.announce("Whom the frenzy picks", series(f.name for f in first), Tone.TENSE)
        turn.say(frenzy.whom_to_attack(turn.sheet, state))
        if neutrals or allies:
            turn.say("A bystander or an ally gets the benefit of a Control roll first.")
        offer_targets(turn, anyone, action)
