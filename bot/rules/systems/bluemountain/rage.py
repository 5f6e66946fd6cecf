"""The Rage roll, and everything that sets one off."""

from bot.rules.character import Button
from bot.rules.commands import BurnRage, Frenzy, Heal, Rage, Shift, Wound
from bot.rules.fighting import offer_to_join
from bot.rules.garou import nature
from bot.rules.garou.nature import Form, Kind, named_triggers, new_form, titled
from bot.rules.happenings import Round
from bot.rules.model import Span
from bot.rules.moon import Phase
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone
from bot.rules.systems.bluemountain import frenzy
from bot.rules.systems.bluemountain.levels import SUCCESSES, UNDECIDED, Level, roll_level
from bot.rules.systems.bluemountain.sheet import BlueMountain, Modifiers, Recheck
from bot.rules.systems.bluemountain.system import system
from bot.rules.turn import Turn
from bot.rules.words import series, signed

TRIGGERS = {name: label for name, label in nature.TRIGGERS.items() if name != "stress"}
ROLL_ONLY_IF_REGAINED = {"combat", "confrontation"}
ALWAYS_GIVE_ONE = {"blunder", "confrontation", "humiliation"}
SHIFT_COSTS = {"1": "1 Rage", "2": "2 Rage", "rage": "Rage (1)"}
LOWEST_HP = -9_999


def rage_roll(turn: Turn[BlueMountain], title: str, new: Modifiers | None = None) -> None:
    """One roll covers the new trigger and any re-check that is due."""
    due, new = turn.sheet.recheck or Recheck(), new or Modifiers()
    modifiers = due.modifiers.but(**new.model_dump(exclude_defaults=True))
    terms = [
        (modifiers.moon, "full moon" if modifiers.moon == moon_penalty(Phase.FULL) else "moon"),
        (-10 * modifiers.silver, "silver"),
        (-10 * due.partial, "Partial Success"),
        (modifiers.gm, "modifier"),
    ]
    level = roll_level(turn, title, [turn.sheet.rage_roll_bonus, *(t for t in terms if t[0])])
    turn.update(roused=True, recheck=None)
    turn.withdraw("recheck")
    if level in SUCCESSES:
        turn.say("In full control.")
        if level is Level.ABSOLUTE_SUCCESS:
            _regain(turn, 1, "mastering the beast")
    elif level in UNDECIDED:
        partial = level is Level.PARTIAL_SUCCESS
        turn.update(recheck=Recheck(modifiers=modifiers, partial=partial))
        turn.say(f"Holds on for now. Check again next round{', at −10' * partial}.")
        if not turn.combat:
            turn.offer("recheck", Button(label="Check again", action=Frenzy()))
    else:
        frenzy.succumb(turn, level)


def moon_penalty(moon: Phase) -> int:
    return -50 if moon is Phase.FULL else -25


def moon_gift(sheet: BlueMountain, moon: Phase) -> int:
    return sheet.rage_max if sheet.auspice.moon is moon else 3 if moon is Phase.FULL else 1


system.under_moon = lambda sheet, moon: (
    f"The night's first sight of it gives back up to {moon_gift(sheet, moon)} Rage. "
    f"Every sight of it means a Rage roll at {signed(moon_penalty(moon))}."
)


def _regain(turn: Turn[BlueMountain], amount: int, source: str) -> int:
    if gained := turn.regain("rage", amount):
        turn.say(f"Regains Rage: {source}.", f"+{gained}")
    return gained


def _gift_of(turn: Turn[BlueMountain], trigger: str) -> int:
    if trigger == "moon" and turn.first_time("moon", Span.NIGHT, "The moon gives Rage"):
        return moon_gift(turn.sheet, turn.now.moon)
    if trigger == "combat" and turn.sheet.rage < turn.sheet.rage_max:
        return int(turn.first_time("combat", Span.COMBAT, "Combat gives Rage"))
    return int(trigger in ALWAYS_GIVE_ONE)


@system.on(
    Rage, "Regain what a trigger gives, then roll", trigger=TRIGGERS, also=TRIGGERS, modifier=None
)
def rage(turn: Turn[BlueMountain], action: Rage) -> None:
    triggers = named_triggers(action.trigger, action.also)
    if turn.sheet.frenzy and not triggers:
        raise _already_in_frenzy(turn)
    gained = sum(_regain(turn, _gift_of(turn, name), TRIGGERS[name]) for name in triggers)
    if turn.sheet.frenzy:
        turn.announce(titled("Rage", triggers), "No roll: already in frenzy")
    elif triggers and not gained and set(triggers) <= ROLL_ONLY_IF_REGAINED:
        turn.announce(titled("Rage", triggers), "No Rage regained, so no roll")
    else:
        moon = moon_penalty(turn.now.moon) if "moon" in triggers else 0
        title = "Rage roll · re-check" if turn.sheet.recheck and not triggers else "Rage roll"
        rage_roll(turn, titled(title, triggers), Modifiers(moon=moon, gm=action.modifier))


def _already_in_frenzy(turn: Turn[BlueMountain]) -> Refusal:
    state = turn.sheet.frenzy
    assert state
    if state.kind is None:
        return Refusal(f"{turn.name} is in frenzy. Berserk or Fox?", frenzy.kind_buttons(state))
    way_out = "/control goal:end" if state.kind is Kind.BERSERK else "/round"
    return Refusal(f"{turn.name} is already in a {state.kind.label} frenzy. Use {way_out}.")


@system.on(Frenzy, "Make the re-check that is due, or choose Berserk or Fox", kind=Kind.labels())
def frenzy_command(turn: Turn[BlueMountain], action: Frenzy) -> None:
    if action.kind:
        frenzy.choose(turn, Kind(action.kind))
    else:
        rage(turn, Rage())


@system.on(Round)
def next_round(turn: Turn[BlueMountain], action: Round) -> None:
    was_in_frenzy = turn.sheet.frenzy
    turn.update(strike=None)
    turn.count_down("ignoring_wounds", "Wound penalties apply again.")
    turn.count_down("active", "Rage no longer keeps them conscious.")
    frenzy.run_on(turn)
    reasons = ["re-check"] if turn.sheet.recheck else []
    if turn.combat and not turn.used("combat"):
        turn.mark("combat", Span.COMBAT)
        reasons += ["Rage regained"] * _regain(turn, 1, "the second round of combat")
    if reasons and not was_in_frenzy:
        rage_roll(turn, f"Rage roll · {', '.join(reasons)}")


@system.on(Shift, "Change form for Rage, and roll", form=Form.labels(), pay=SHIFT_COSTS)
def shift(turn: Turn[BlueMountain], action: Shift) -> None:
    form, state = new_form(turn, action.form), turn.sheet.frenzy
    if state and form not in frenzy.FORMS[state.kind]:
        allowed = series(form.label for form in frenzy.FORMS[state.kind])
        raise Refusal(f"In this frenzy {turn.name} can take only {allowed}.")
    turn.spend("rage", 2 if action.pay == "2" else 1)
    turn.update(form=form)
    turn.withdraw("form")
    turn.announce("Change of form", form.label)
    if not state:
        rage_roll(turn, "Rage roll · changed form")


@system.on(Wound, "Take damage; a combat's first wound means a roll", amount=None, silver=None)
def wound(turn: Turn[BlueMountain], action: Wound) -> None:
    if turn.sheet.hp is not None:
        turn.update(hp=max(LOWEST_HP, turn.sheet.hp - action.amount))
    turn.announce("Wound", f"Takes {action.amount} damage", Tone.BAD)
    if not turn.used("first wound") and not turn.sheet.frenzy:
        rage_roll(turn, "Rage roll · first wound", Modifiers(silver=action.silver))
    turn.mark("first wound", Span.COMBAT)
    if not turn.sheet.standing:
        turn.say("Falls unconscious, unless 1 Rage keeps them active. The GM rules on death.")
        if turn.sheet.rage:
            turn.offer("active", Button(label="Remain active", action=BurnRage(use="active")))
    offer_to_join(turn, already="first wound")


@system.on(Heal, "Recover hit points", amount=None)
def heal(turn: Turn[BlueMountain], action: Heal) -> None:
    if turn.sheet.hp is None:
        raise Refusal(f"{turn.name}'s sheet has no hit points. Add them with /sheet set hp_max.")
    if not (healed := turn.regain("hp", action.amount)):
        raise Refusal(f"{turn.name} is not hurt.")
    if not turn.sheet.out_of_hp:
        turn.update(active=0)
        turn.withdraw("active")
    turn.announce("Healing", "Healed", Tone.GOOD, f"+{healed} HP")
