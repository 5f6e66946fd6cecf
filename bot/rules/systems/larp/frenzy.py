"""The frenzy test, its retest, and coming out again."""

from bot.rules.action import Action
from bot.rules.character import Button
from bot.rules.commands import Control, Frenzy, Willpower
from bot.rules.garou.pools import keep_breed_form
from bot.rules.happenings import Round, TimePasses
from bot.rules.model import Span
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone, either
from bot.rules.system import State, switch, timer
from bot.rules.systems.larp.sheet import Larp
from bot.rules.systems.larp.system import system
from bot.rules.systems.larp.throws import challenge
from bot.rules.turn import Turn

ENTERING = either("Holds on", "Frenzy")
LEAVING = either("Out of frenzy", "Still in frenzy")


class Retest(Action):
    do: str = "larp frenzy retest"
    leaving: bool


def _test(turn: Turn[Larp], *, leaving: bool, retest: bool = False) -> None:
    willpower, rage = turn.sheet.willpower, turn.sheet.rage
    title = ("Test to leave frenzy" if leaving else "Frenzy test") + " · retest" * retest
    sides = f"Willpower {willpower} against Rage {rage}"
    if challenge(turn, title, LEAVING if leaving else ENTERING, willpower, rage, sides):
        calm(turn)
        return
    turn.update(frenzy=True)
    turn.say("The Beast is in charge. 1 Willpower buys a round of control.")
    if willpower and not retest:
        turn.offer("retest", Button(label="Retest (1 Willpower)", action=Retest(leaving=leaving)))
    _offer_control(turn)


def _offer_control(turn: Turn[Larp]) -> None:
    if turn.sheet.willpower:
        control = Button(label="Control (1 Willpower)", action=Willpower(use="control"))
        turn.offer("frenzy", control, Button(label="Test to leave frenzy", action=Control()))


def calm(turn: Turn[Larp]) -> None:
    turn.update(frenzy=False, in_control=0)
    turn.withdraw("retest", "frenzy")


def provoke(turn: Turn[Larp]) -> None:
    """Someone with Rage and no Willpower gets no test."""
    turn.update(frenzy=True)
    turn.announce("Frenzy test", "Frenzy", Tone.BAD)
    turn.say("With no Willpower left, there is no test.")


@system.on(Frenzy, "Test Willpower against Rage")
def frenzy(turn: Turn[Larp], action: Frenzy) -> None:
    if turn.sheet.frenzy:
        raise Refusal(f"{turn.name} is already in frenzy. Use /control to test for a way out.")
    if turn.sheet.wolf_lost:
        raise Refusal(f"{turn.name} has lost the wolf, and has no Rage to frenzy with.")
    turn.withdraw("test")
    if turn.sheet.willpower:
        _test(turn, leaving=False)
    else:
        provoke(turn)


@system.on(Retest)
def retest(turn: Turn[Larp], action: Retest) -> None:
    turn.spend("willpower", 1)
    _test(turn, leaving=action.leaving, retest=True)


@system.on(Control, "Test to leave frenzy", goal={"end": "End the frenzy"})
def control(turn: Turn[Larp], action: Control) -> None:
    if not turn.sheet.frenzy:
        raise Refusal(f"{turn.name} is not in frenzy. Use /frenzy to test for one.")
    if not turn.sheet.willpower:
        raise Refusal(f"{turn.name} has no Willpower to test. Regain some, or wait out the scene.")
    turn.once("leave frenzy", Span.ROUND, "The test to leave frenzy is made")
    turn.withdraw("retest")
    _test(turn, leaving=True)


@system.on(Round)
def next_round(turn: Turn[Larp], action: Round) -> None:
    turn.count_down("in_control", "The Beast takes over again.")
    turn.count_down("ignoring_wounds", "Wound penalties apply again.")
    if turn.sheet.frenzy:
        _offer_control(turn)


@system.on(TimePasses)
def time_passes(turn: Turn[Larp], action: TimePasses) -> None:
    turn.update(in_control=0, ignoring_wounds=0)
    if action.span >= Span.SCENE:
        if turn.sheet.frenzy:
            turn.say("The frenzy has burnt itself out.")
        calm(turn)
        turn.update(derangement_suppressed=False)
    if action.span is Span.SESSION:
        turn.update(urge_used=0)


def settle(turn: Turn[Larp]) -> None:
    keep_breed_form(turn)
    if turn.sheet.wolf_lost and turn.sheet.frenzy:
        calm(turn)
        turn.say("With the wolf lost, the frenzy dies away.")


system.settle = settle
system.states |= {
    "frenzy": State("Frenzy", lambda s: s.frenzy, lambda t, _: t.update(frenzy=True), calm),
    "control": timer("In control", "in_control"),
    "derangement": switch("Derangement suppressed", "derangement_suppressed"),
}
