"""What Rage points buy."""

from bot.rules.character import Button
from bot.rules.commands import BurnRage, Rage
from bot.rules.dice import D6
from bot.rules.model import Span
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone
from bot.rules.system import ask
from bot.rules.systems.bluemountain.sheet import BlueMountain
from bot.rules.systems.bluemountain.system import system
from bot.rules.turn import Turn

USES = {
    "action": "Extra action",
    "wounds": "Ignore wound penalties",
    "active": "Remain active",
    "spirit": "Enter the Spirit World",
}


@system.on(BurnRage, "Spend Rage, after a Rage roll", use=USES, amount=None)
def burn_rage(turn: Turn[BlueMountain], action: BurnRage) -> None:
    if not (turn.sheet.roused or turn.sheet.frenzy):
        roll = Button(label="Rage roll", action=Rage())
        raise Refusal("Rage can be spent only after a Rage roll. Use /rage first.", [roll])
    if not action.use:
        raise ask(f"What does {turn.name} spend Rage on?", action, "use", USES)
    if action.use == "spirit":
        if action.amount is None:
            costs = range(1, turn.sheet.rage + 1)
            raise Refusal(
                "The rules set no cost for the Spirit World. What amount does the GM ask?",
                (Button(label=f"{cost} Rage", action=action.but(amount=cost)) for cost in costs),
            )
        turn.spend("rage", action.amount)
        turn.announce("Rage spent", "Enters the Spirit World", Tone.GOOD)
        return
    if action.amount not in (None, 1):
        raise Refusal("That costs exactly 1 Rage, and more buys nothing. Leave amount out.")
    turn.spend("rage", 1)
    {"action": _extra_action, "wounds": _ignore_wounds, "active": _remain_active}[action.use](turn)


def _extra_action(turn: Turn[BlueMountain]) -> None:
    turn.once("extra action", Span.ROUND, "Rage buys an extra action")
    turn.announce("Rage spent", "One extra action", Tone.GOOD)
    turn.say("Another attack, or a half move after attacking.")


def _ignore_wounds(turn: Turn[BlueMountain]) -> None:
    rounds = turn.amount("Ignoring wound penalties", D6, "round", minor=False)
    turn.update(ignoring_wounds=max(rounds, turn.sheet.ignoring_wounds))


def _remain_active(turn: Turn[BlueMountain]) -> None:
    if turn.sheet.hp is not None and not turn.sheet.out_of_hp:
        raise Refusal(f"Remaining active is for 0 HP or less, and {turn.name} has {turn.sheet.hp}.")
    rounds = turn.amount("Remaining active", D6, "round", minor=False)
    turn.update(active=max(rounds, turn.sheet.active))
    turn.withdraw("active")
    turn.say("Stays conscious, with every action at −50.")
