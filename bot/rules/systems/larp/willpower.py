"""What Willpower buys, and how it comes back."""

from bot.rules.commands import Pool, Willpower
from bot.rules.garou import pools
from bot.rules.garou.nature import of_tribe
from bot.rules.model import Span
from bot.rules.pool import roll_pool, typed_pool
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone
from bot.rules.systems.larp import frenzy
from bot.rules.systems.larp.sheet import Larp
from bot.rules.systems.larp.system import system
from bot.rules.turn import Turn

USES = {
    "control": "A round of control in frenzy",
    "physical": "Refresh Physical Traits",
    "social": "Refresh Social Traits",
    "mental": "Refresh Mental Traits",
    "retest": "A retest against control",
    "wounds": "Ignore wound penalties",
    "gift": "Fuel a Gift",
    "derangement": "Suppress a derangement",
    "ability": "Simulate an Ability",
    "death": "A meaningful death",
    "taint": "Resist Taint",
    "regain": "Regain Willpower",
}
SOURCES = {
    "nature": "a goal true to their Nature",
    "gift": "a Gift",
    "meditation": "meditation at a holy site",
}
EFFECTS = {
    "control": "In control for this round",
    "physical": "All lost Physical Traits are back",
    "social": "All lost Social Traits are back",
    "mental": "All lost Mental Traits are back",
    "retest": "Retests a lost challenge against their will, mind or emotions",
    "gift": "Fuels a Gift",
    "derangement": "The derangement is suppressed for this scene",
    "ability": "Attempts the challenge without the Ability, and with no Ability retest",
    "death": "A last act or last words, which no power can block",
    "taint": "Resists the temptations of Taint",
}


@system.on(Willpower, "Spend or regain Willpower", use=USES, amount=None, source=SOURCES)
def willpower(turn: Turn[Larp], action: Willpower) -> None:
    if action.use == "regain":
        if action.source == "meditation" and not of_tribe(turn.sheet.tribe, "blackfur"):
            raise Refusal("Only Black Furies regain Willpower at a holy site. Use another source.")
        pools.regain(turn, "willpower", action.amount, SOURCES.get(action.source or ""))
        return
    if action.use != "gift":
        pools.just_one(action, "Willpower")
    if action.use == "retest" and (lost_test := turn.offered(frenzy.Retest)):
        turn.withdraw(lost_test[0])
        frenzy.retest(turn, lost_test[1])
    else:
        turn.spend("willpower", action.amount or 1)
        _buy(turn, action.use)
    if not turn.sheet.willpower:
        turn.say("Out of Willpower: highly suggestible. Play your Nature, not your Demeanor.")


def _buy(turn: Turn[Larp], use: str) -> None:
    if use == "wounds":
        pools.ignore_wounds(turn, "Willpower spent")
        return
    if use == "control":
        if not turn.sheet.frenzy:
            raise Refusal(f"{turn.name} is not in frenzy, so has no control to buy.")
        turn.once("control", Span.ROUND, "Control is bought")
        turn.update(in_control=1)
    elif use == "derangement":
        if turn.sheet.derangement_suppressed:
            raise Refusal("The derangement is already suppressed until the scene ends.")
        turn.update(derangement_suppressed=True)
    elif use in ("physical", "social", "mental"):
        turn.once(use, Span.SESSION, f"Willpower refreshes {use.title()} Traits")
    turn.announce("Willpower spent", EFFECTS[use], Tone.GOOD)


@system.on(Pool, size=None, difficulty=None, specialty=None, willpower=None, penalties=None)
def pool(turn: Turn[Larp], action: Pool) -> None:
    turn.spend("willpower", action.willpower)
    roll_pool(turn, "Dice pool", typed_pool(turn.now, action, action.size))
