"""Stepping sideways, fetishes, and the rest of Gnosis."""

from bot.rules.action import Action
from bot.rules.character import Button
from bot.rules.commands import Gnosis
from bot.rules.garou import pools
from bot.rules.model import Span
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone, either
from bot.rules.systems.larp.rage import use_primal_urge
from bot.rules.systems.larp.sheet import Larp
from bot.rules.systems.larp.system import system
from bot.rules.systems.larp.throws import challenge, simple_test
from bot.rules.turn import Turn

TESTS = {
    "sidestep": ("Stepping sideways", "Gauntlet", either("Steps sideways", "Does not cross")),
    "fetish": ("Waking a fetish", "rating", either("The fetish wakes", "The fetish sleeps")),
}


class Retest(Action):
    do: str = "larp gnosis retest"
    use: str
    difficulty: int


class AcceptFailure(Action):
    do: str = "larp sidestep fails"


@system.on(Gnosis, pools.GNOSIS_HELP, **pools.GNOSIS_OPTIONS)
def gnosis(turn: Turn[Larp], action: Gnosis) -> None:
    if action.use == "sidestep" and turn.offered(AcceptFailure):
        raise Refusal(f"{turn.name}'s last sidestep is not settled. /sheet show has its buttons.")
    turn.withdraw(action.use)
    if not pools.gnosis_without_a_test(turn, action):
        _test(turn, action.use, pools.difficulty_of(turn, action))


def _test(turn: Turn[Larp], use: str, difficulty: int, *, retest: bool = False) -> None:
    title, obstacle, scale = TESTS[use]
    traits, silver = turn.sheet.usable_gnosis, turn.sheet.silver
    sides = f"Gnosis {traits}{f' (after {silver} for silver)' * bool(silver)}"
    sides += f" against {obstacle} {difficulty}"
    turn.mark(f"tested {use}", Span.ROUND)
    if challenge(turn, title + " · retest" * retest, scale, traits, difficulty, sides):
        return
    again = Button(label="Retest (Primal Urge)", action=Retest(use=use, difficulty=difficulty))
    if retest or not turn.sheet.urge_left:
        if use == "sidestep":
            _risk_sticking(turn)
    elif use == "sidestep":
        turn.say("Retest, or accept it and make two Simple Tests against getting stuck.")
        accept = Button(label="Accept", action=AcceptFailure())
        turn.offer(use, again, accept, owed="a retest, or the Simple Tests", until=Span.SCENE)
    else:
        turn.offer(use, again)


@system.on(Retest)
def retest(turn: Turn[Larp], action: Retest) -> None:
    pools.use_gnosis(turn)
    use_primal_urge(turn)
    _test(turn, action.use, action.difficulty, retest=True)


@system.on(AcceptFailure)
def accept_failure(turn: Turn[Larp], action: AcceptFailure) -> None:
    _risk_sticking(turn)


def _risk_sticking(turn: Turn[Larp]) -> None:
    passed = [simple_test(turn), simple_test(turn)]
    if any(passed):
        turn.announce("The Gauntlet", "Not stuck", Tone.TENSE)
    else:
        pools.get_stuck(turn)
