"""Gaining Rage, spending it and burning it off."""

from bot.rules.character import Button
from bot.rules.commands import BurnRage, Frenzy, Heal, Rage, Shift, Wound
from bot.rules.fighting import offer_to_join
from bot.rules.garou import nature, pools
from bot.rules.garou.nature import Form, named_triggers, new_form, titled
from bot.rules.happenings import Join
from bot.rules.model import Span
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone
from bot.rules.system import ask
from bot.rules.systems.larp import frenzy
from bot.rules.systems.larp.sheet import Larp
from bot.rules.systems.larp.system import system
from bot.rules.turn import Turn
from bot.rules.words import tidy

TRIGGERS = {name: nature.TRIGGERS[name] for name in ("moon", "combat", "stress", "humiliation")}
MOON_GIVES = (1, 2, 3, 4, 5)
USES = {"action": "Extra action", "gift": "Fuel a Gift", "burnoff": "Burn it off"}
PAYMENTS = {"rage": "1 Rage", "primal_urge": "A level of Primal Urge"}
MOST_DAMAGE = 9_999
TEST = Button(label="Frenzy test", action=Frenzy())

system.under_moon = lambda sheet, moon: pools.describe_moon_gift(sheet, moon, MOON_GIVES)


def _gain(turn: Turn[Larp], trigger: str) -> int:
    if trigger == "moon":
        first = turn.first_time("moon", Span.NIGHT, "The moon gives Rage")
        return turn.regain("rage", first * pools.moon_gift(turn.sheet, turn.now.moon, MOON_GIVES))
    if trigger == "combat" and not turn.first_time("combat", Span.COMBAT, "Combat gives Rage"):
        return 0
    return turn.regain("rage", 1, pools.MOST_TRAITS)


@system.on(Rage, "Gain Rage; bare, see Rage and the Curse", trigger=TRIGGERS, also=TRIGGERS)
def rage(turn: Turn[Larp], action: Rage) -> None:
    if not (triggers := named_triggers(action.trigger, action.also)):
        turn.scene.only_looked = True
        turn.announce("Rage", "Rage and the Curse", working=turn.sheet.curse)
        turn.say("To gain Rage, give /rage a trigger.")
        return
    gained = sum(_gain(turn, trigger) for trigger in triggers)
    text = "Gains Rage" if gained else "No Rage gained"
    turn.announce(titled("Rage", triggers), text, Tone.TENSE, f"+{gained} · {turn.sheet.curse}")
    if {"stress", "humiliation"} & set(triggers) and not turn.sheet.frenzy:
        if turn.sheet.willpower:
            turn.say("The Storyteller may call for a frenzy test.")
            turn.offer("test", TEST)
        else:
            frenzy.provoke(turn)


@system.on(Join)
def enter_combat(turn: Turn[Larp], action: Join) -> None:
    if _gain(turn, "combat"):
        turn.say("Gains Rage on entering combat.", "+1")


@system.on(Wound, "Take damage; the night's first gives Rage", amount=None)
def wound(turn: Turn[Larp], action: Wound) -> None:
    turn.update(damage=min(MOST_DAMAGE, turn.sheet.damage + action.amount))
    turn.announce("Wound", f"Takes {action.amount} damage", Tone.BAD)
    if turn.first_time("damage", Span.NIGHT, "Damage gives Rage") and _gain(turn, "damage"):
        turn.say("Gains Rage from the night's first damage.", "+1")
    if turn.sheet.rage and not turn.sheet.willpower and not turn.sheet.frenzy:
        frenzy.provoke(turn)
    offer_to_join(turn)


@system.on(Heal, "Take damage off the tally", amount=None)
def heal(turn: Turn[Larp], action: Heal) -> None:
    if not turn.sheet.damage:
        raise Refusal(f"{turn.name} is not hurt.")
    turn.update(damage=max(0, turn.sheet.damage - action.amount))
    turn.announce("Healing", "Healed", Tone.GOOD)


@system.on(BurnRage, "Spend Rage, or burn it off", use=USES, amount=None, outburst=None)
def burn_rage(turn: Turn[Larp], action: BurnRage) -> None:
    use, amount = action.use or (action.outburst and "burnoff"), action.amount or 1
    if not use:
        raise ask(f"What does {turn.name} spend Rage on?", action, "use", USES)
    if use == "action":
        pools.extra_actions(turn, amount)
    elif use == "gift":
        pools.spend_rage(turn, amount)
        turn.announce("Rage spent", "Fuels a Gift", Tone.GOOD)
    else:
        _burn_off(turn, amount, tidy(action.outburst or ""))


def _burn_off(turn: Turn[Larp], amount: int, outburst: str) -> None:
    if not outburst:
        raise Refusal("Burning off Rage takes a violent outburst. Describe it in outburst.")
    if amount >= turn.sheet.rage:
        raise Refusal(f"Rage burns off only down to 1, and {turn.name} has {turn.sheet.rage}.")
    pools.spend_rage(turn, amount)
    turn.announce("Outburst", "Burns off Rage", Tone.TENSE, turn.sheet.curse)
    turn.say(f"“{outburst}”")


def use_primal_urge(turn: Turn[Larp]) -> None:
    if not turn.sheet.urge_left:
        raise Refusal(f"{turn.name} has no Primal Urge left until the next session.")
    turn.update(urge_used=turn.sheet.urge_used + 1)


@system.on(Shift, "Change form for Rage or Primal Urge", form=Form.labels(), pay=PAYMENTS)
def shift(turn: Turn[Larp], action: Shift) -> None:
    pools.check_can_shift(turn)
    form = new_form(turn, action.form)
    if action.pay == "primal_urge":
        use_primal_urge(turn)
    elif not turn.sheet.rage and turn.sheet.urge_left:
        urge = Button(label="Use Primal Urge", action=action.but(pay="primal_urge"))
        raise Refusal(f"{turn.name} has no Rage to shift with.", [urge])
    else:
        pools.spend_rage(turn, 1)
    turn.update(form=form)
    turn.announce("Change of form", form.label, working=PAYMENTS[action.pay or "rage"])
