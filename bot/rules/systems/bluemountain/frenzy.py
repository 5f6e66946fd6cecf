"""Frenzy: falling into it, choosing its kind, and what time does to it."""

from bot.rules.action import Action
from bot.rules.character import Button
from bot.rules.commands import Control, Frenzy
from bot.rules.dice import Sum
from bot.rules.fighting import ATTACK, offer_next_round
from bot.rules.garou.nature import Form, Kind
from bot.rules.happenings import SetState, TimePasses
from bot.rules.model import Span
from bot.rules.refusal import Refusal
from bot.rules.scale import Tone
from bot.rules.system import State, switch, timer
from bot.rules.systems.bluemountain.levels import Level
from bot.rules.systems.bluemountain.sheet import BlueMountain, InFrenzy, Recheck
from bot.rules.systems.bluemountain.system import system
from bot.rules.turn import Turn

FORMS = {
    None: (Form.GLABRO, Form.CRINOS, Form.HISPO, Form.LUPUS),
    Kind.BERSERK: (Form.GLABRO, Form.CRINOS, Form.HISPO),
    Kind.FOX: (Form.CRINOS, Form.HISPO, Form.LUPUS),
}
END_IT = Button(label="Control roll to end it", action=Control(goal="end"))


class TakeForm(Action):
    do: str = "bluemountain form"
    form: Form


def kind_buttons(frenzy: InFrenzy) -> list[Button]:
    gm = frenzy.level is Level.BLUNDER
    return [Button(label=kind.label, action=Frenzy(kind=kind), gm=gm) for kind in Kind]


def succumb(turn: Turn[BlueMountain], level: Level) -> None:
    frenzy = _begin(turn, level)
    chooser = "The GM chooses" if level is Level.BLUNDER else "Choose"
    turn.say(f"Frenzy! {chooser} Berserk (stay and fight) or Fox (flee). It cannot be changed.")
    _force_form(turn, frenzy)
    turn.offer("kind", *kind_buttons(frenzy), owed="Berserk or Fox", until=None)


def _begin(turn: Turn[BlueMountain], level: Level) -> InFrenzy:
    frenzy = InFrenzy(level=level)
    turn.update(frenzy=frenzy, recheck=None, free_pass=False, strike=None)
    turn.withdraw("recheck", "kind", "frenzy", "form", "target")
    return frenzy


def _force_form(turn: Turn[BlueMountain], frenzy: InFrenzy) -> InFrenzy:
    if turn.sheet.form not in FORMS[frenzy.kind]:
        frenzy = frenzy.but(form_forced=True)
        turn.update(form=Form.CRINOS)
        turn.say("The frenzy forces a change to Crinos.")
    turn.update(frenzy=frenzy)
    return frenzy


def choose(turn: Turn[BlueMountain], kind: Kind) -> None:
    frenzy = turn.sheet.frenzy
    if not frenzy:
        raise Refusal(f"{turn.name} is not in frenzy, so has no kind to choose. Use /rage to roll.")
    if frenzy.kind:
        raise Refusal(f"It is already a {frenzy.kind.label} frenzy, and that cannot be changed.")
    if frenzy.level is Level.BLUNDER and not turn.now.by_gm:
        raise Refusal("After a Blunder, the GM chooses the kind of frenzy. Ask a GM.")
    turn.announce("Frenzy", f"{kind.label} frenzy", Tone.BAD)
    _settle(turn, frenzy.but(kind=kind))


def _settle(turn: Turn[BlueMountain], frenzy: InFrenzy, rounds: int | None = None) -> None:
    turn.withdraw("kind")
    if frenzy.kind is Kind.BERSERK:
        turn.say(whom_to_attack(turn.sheet, frenzy))
        turn.offer("frenzy", ATTACK, *([] if turn.combat else [END_IT]))
    elif frenzy.level is Level.BLUNDER:
        frenzy = frenzy.but(minutes=turn.amount("Flight", Sum(5, 6), "minute"))
        turn.say("Flees for at least that long, until the GM ends it.")
        end = Button(label="End the flight", action=SetState(clear="fox"), gm=True)
        turn.offer("frenzy", end, until=None)
    else:
        dice = Sum(6 if frenzy.level is Level.ABSOLUTE_FAILURE else 3, 6)
        frenzy = frenzy.but(rounds=rounds or turn.amount("Flight", dice, "round"))
        turn.say("Flees at a run. Each /round counts it down.")
        offer_next_round(turn)
    if _force_form(turn, frenzy).form_forced:
        forms = [form for form in FORMS[frenzy.kind] if form is not turn.sheet.form]
        turn.offer("form", *(Button(label=f.label, action=TakeForm(form=f)) for f in forms))


def whom_to_attack(sheet: BlueMountain, frenzy: InFrenzy) -> str:
    if frenzy.blind:
        return "Attacks whoever is closest: friend, foe or bystander."
    reach = f" ({sheet.reach})" if sheet.reach else ""
    return f"Attacks within a half move{reach}: enemies first, then bystanders, then allies."


@system.on(TakeForm)
def take_form(turn: Turn[BlueMountain], action: TakeForm) -> None:
    turn.update(form=action.form)
    turn.announce("Frenzy form", action.form.label)


def end(turn: Turn[BlueMountain]) -> None:
    turn.update(frenzy=None, free_pass=False, strike=None)
    turn.withdraw("kind", "frenzy", "form", "target")


def run_on(turn: Turn[BlueMountain]) -> None:
    frenzy = turn.sheet.frenzy
    if turn.sheet.berserk and turn.sheet.standing and turn.combat:
        turn.offer("frenzy", ATTACK)
    elif frenzy and frenzy.rounds > 1:
        turn.update(frenzy=frenzy.but(rounds=frenzy.rounds - 1))
        offer_next_round(turn)
    elif frenzy and frenzy.rounds:
        end(turn)
        turn.say("Stops running. The Fox frenzy is over.")


@system.on(TimePasses)
def time_passes(turn: Turn[BlueMountain], action: TimePasses) -> None:
    turn.update(recheck=None, roused=False, free_pass=False, strike=None)
    if action.span >= Span.SCENE:
        turn.update(ignoring_wounds=0, active=0)
        if turn.sheet.frenzy and turn.sheet.frenzy.rounds:
            end(turn)
            turn.say("The Fox frenzy is over.")
    if action.span >= Span.HOUR:
        turn.update(control_penalty=0)
    if turn.sheet.berserk:
        turn.say("Still Berserk: only a Control roll ends it.")
        turn.offer("frenzy", END_IT, owed="a Control roll", until=None)


def _kind_state(kind: Kind) -> State[BlueMountain]:
    def impose(turn: Turn[BlueMountain], rounds: int | None) -> None:
        level = turn.sheet.frenzy.level if turn.sheet.frenzy and not rounds else Level.FAILURE
        _settle(turn, _begin(turn, level).but(kind=kind), rounds)

    label = f"{kind.label} frenzy"
    return State(label, lambda sheet: sheet.frenzy and sheet.frenzy.kind is kind, impose, end)


system.states |= {
    "frenzy": State("Frenzy", lambda s: s.frenzy, lambda t, _: succumb(t, Level.FAILURE), end),
    "berserk": _kind_state(Kind.BERSERK),
    "fox": _kind_state(Kind.FOX),
    "recheck": switch("Re-check due", "recheck", Recheck(), None),
    "roused": switch("May spend Rage", "roused"),
    "free_pass": switch("Free pass on Control", "free_pass"),
    "control_penalty": switch("Penalty to Control", "control_penalty", -10, 0),
    "ignoring_wounds": timer("Ignoring wounds", "ignoring_wounds"),
    "active": timer("Remaining active", "active"),
}
