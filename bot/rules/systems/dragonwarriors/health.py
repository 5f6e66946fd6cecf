"""Wounds, healing, and what is left when the rage goes."""

from bot.rules.action import Action
from bot.rules.character import Button
from bot.rules.commands import Heal, Wound
from bot.rules.fighting import offer_to_join
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone
from bot.rules.system import State
from bot.rules.systems.dragonwarriors.sheet import DEATH, LOWEST_HP, Barbarian
from bot.rules.systems.dragonwarriors.system import system
from bot.rules.turn import Turn


class WoundRoll(Action):
    do: str = "dragonwarriors wound roll"
    damage: int


def check_standing(turn: Turn[Barbarian]) -> None:
    if turn.sheet.dead:
        raise Refusal(f"{turn.name} is dead. A GM can take that back with /gm undo or /gm state.")
    if not turn.sheet.standing:
        raise Refusal(f"{turn.name} is unconscious. Use /heal first.")


def end_rage(turn: Turn[Barbarian]) -> None:
    turn.update(berserk=False, trade=0, aggressive=0, alone=False)
    turn.withdraw("trade", "calm", "target", "next")


@system.on(Wound, "Take damage, which offers a roll for the rage", amount=None)
def wound(turn: Turn[Barbarian], action: Wound) -> None:
    was_standing = turn.sheet.standing
    turn.update(hp=max(LOWEST_HP, turn.sheet.hp - action.amount))
    turn.announce("Wound", f"Takes {action.amount} damage", Tone.BAD)
    sheet = turn.sheet
    if not sheet.standing:
        if was_standing and sheet.hp > DEATH:
            turn.say("Falls unconscious.")
        return
    if sheet.doomed:
        turn.say("Fights on, but will die on snapping out or falling unless healed first.")
    elif sheet.hp <= 0:
        turn.say("Only the rage keeps them on their feet.")
    elif not sheet.berserk:
        turn.say("The wound gives one roll for the rage, with its damage added.")
        turn.offer(None, Button(label="Rage", action=WoundRoll(damage=action.amount)))
    offer_to_join(turn)


@system.on(Heal, "Recover Health Points", amount=None)
def heal(turn: Turn[Barbarian], action: Heal) -> None:
    if turn.sheet.dead:
        check_standing(turn)
    was_doomed = turn.sheet.doomed
    if not (healed := turn.regain("hp", action.amount)):
        raise Refusal(f"{turn.name} is not hurt.")
    turn.announce("Healing", "Healed", Tone.GOOD, f"+{healed} HP")
    if was_doomed and not turn.sheet.doomed:
        turn.say("Will now survive the end of the rage.")


def settle(turn: Turn[Barbarian]) -> None:
    if turn.sheet.berserk and not turn.sheet.standing:
        end_rage(turn)
        turn.say("The rage ends with the fall.")
    if turn.sheet.hp <= DEATH and not (turn.sheet.berserk or turn.sheet.dead):
        turn.update(dead=True)
        turn.say("Dies of their wounds.")


def _revive(turn: Turn[Barbarian]) -> None:
    turn.update(dead=False, hp=max(turn.sheet.hp, DEATH + 1))


system.settle = settle
system.states["dead"] = State("Dead", lambda s: s.dead, lambda t, _: t.update(dead=True), _revive)
