"""The Rage roll, frenzy and the Thrall of the Wyrm."""

from bot.rules.character import Button
from bot.rules.commands import Control, Frenzy, Rage, Willpower
from bot.rules.garou import pools
from bot.rules.garou.nature import TRIGGERS, Form, Kind, named_triggers, titled
from bot.rules.model import Span, Word
from bot.rules.moon import Phase
from bot.rules.pool import BOTCH, SUCCESSES, D10Pool, explain
from bot.rules.refusal import Refusal
from bot.rules.scale import Named, Tone, either
from bot.rules.system import State, ask
from bot.rules.systems.apocalypse.sheet import MOST_RAGE, Apocalypse, InFrenzy
from bot.rules.systems.apocalypse.system import system
from bot.rules.turn import Turn
from bot.rules.words import signed

MOON_GIVES = (1, 2, 3, 3, 4)
THRALL_AT = 6
LEAVING = either("Out of frenzy", "Still in frenzy")
LEAVE = Button(label="Roll to leave frenzy", action=Control())
HALT = Button(label="Halt (1 Willpower)", action=Willpower(use="control"))


class Fate(Word):
    CONTROL = "control"
    FRENZY = "frenzy"
    THRALL = "thrall"


FATES = {
    Fate.CONTROL: ("In control", Tone.GOOD),
    Fate.FRENZY: ("Frenzy", Tone.BAD),
    Fate.THRALL: ("Thrall of the Wyrm", Tone.BAD),
}


def rage_difficulty(sheet: Apocalypse, moon: Phase, modifier: int = 0) -> tuple[int, str]:
    eased = "auspice moon" if sheet.auspice.moon is moon else "Crinos" * (sheet.form is Form.CRINOS)
    rank = 2 if sheet.rank >= 4 else int(sheet.rank == 3)
    changes = [(-bool(eased), eased), (rank, f"Rank {sheet.rank}"), (modifier, "modifier")]
    base = 8 - moon.step
    words = [f"{moon} moon {base}", *(f"{why} {signed(n)}" for n, why in changes if n)]
    return max(2, min(10, base + sum(n for n, _ in changes))), ", ".join(words)


system.under_moon = lambda sheet, moon: (
    f"{pools.describe_moon_gift(sheet, moon, MOON_GIVES)} "
    f"Rage rolls are at difficulty {rage_difficulty(sheet, moon)[0]}."
)


def _rage_roll(turn: Turn[Apocalypse], title: str, modifier: int) -> None:
    difficulty, why = rage_difficulty(turn.sheet, turn.now.moon, modifier)
    pool, frenzy_at = D10Pool(turn.sheet.rage_dice, difficulty), max(4, turn.sheet.rank)

    def fate_of(successes: int) -> Fate:
        if successes < frenzy_at:
            return Fate.CONTROL
        return Fate.THRALL if successes >= THRALL_AT else Fate.FRENZY

    def working(successes: int) -> str:
        total = "no successes" if successes == 0 else SUCCESSES.label(successes).lower()
        return f"= {total} {explain(pool, 'Rage')} ({why}) · frenzy takes {frenzy_at}"

    aliases = {str(n): fate_of(n) for n in range(11)} | {fate.value: fate for fate in Fate}
    aliases |= {f"{n}successes": fate_of(n) for n in range(11)} | {"botch": fate_of(BOTCH)}
    fate = turn.check(title, pool, fate_of, Named(FATES, aliases), working)
    turn.withdraw("rage")
    if fate is not Fate.CONTROL:
        succumb(turn, InFrenzy(thrall=fate is Fate.THRALL))


def succumb(turn: Turn[Apocalypse], frenzy: InFrenzy) -> None:
    calm(turn)
    turn.update(frenzy=frenzy)
    if frenzy.thrall:
        turn.say("The Wyrm rides the Beast. Willpower cannot halt it.")
        return
    if not frenzy.kind:
        halt = ", or halt it for 1 Willpower and this turn" if turn.sheet.willpower else ""
        turn.say(f"Choose Berserk (fight) or Fox (flee){halt}.")
        kinds = (Button(label=kind.label, action=Frenzy(kind=kind)) for kind in Kind)
        turn.offer("kind", *kinds, owed="Berserk or Fox", until=None)
    if turn.sheet.willpower:
        turn.offer("frenzy", HALT)


def calm(turn: Turn[Apocalypse]) -> None:
    turn.update(frenzy=None)
    turn.withdraw("kind", "frenzy", "target")


def halt(turn: Turn[Apocalypse]) -> None:
    if not turn.sheet.frenzy:
        raise Refusal(f"{turn.name} is not in frenzy, so has nothing to halt.")
    if turn.sheet.frenzy.thrall:
        raise Refusal("Willpower cannot halt the Thrall of the Wyrm. Use /control to roll out.")
    turn.spend("willpower", 1)
    calm(turn)
    turn.update(turn_lost=int(bool(turn.combat)))
    turn.announce("Willpower spent", "Halts the frenzy", Tone.GOOD)
    turn.say("It takes the whole turn.")


def _gain(turn: Turn[Apocalypse], trigger: str) -> None:
    if trigger == "moon":
        first = turn.first_time("moon", Span.NIGHT, "The moon gives Rage")
        gained = turn.regain("rage", first * pools.moon_gift(turn.sheet, turn.now.moon, MOON_GIVES))
    else:
        due = trigger != "combat" or turn.first_time("combat", Span.COMBAT, "Combat gives Rage")
        gained = turn.regain("rage", 1, MOST_RAGE) if due else 0
    if gained:
        turn.say(f"Regains Rage: {TRIGGERS[trigger]}.", f"+{gained}")


@system.on(
    Rage, "Regain what a trigger gives, then roll", trigger=TRIGGERS, also=TRIGGERS, modifier=None
)
def rage(turn: Turn[Apocalypse], action: Rage) -> None:
    triggers = named_triggers(action.trigger, action.also)
    if abs(action.modifier) > 8:
        raise Refusal("Here modifier changes the difficulty, so it runs from −8 to 8.")
    for trigger in triggers:
        _gain(turn, trigger)
    if turn.sheet.wolf_lost:
        raise Refusal(f"{turn.name} has lost the wolf. Give /rage a trigger to regain some Rage.")
    if not turn.sheet.frenzy:
        _rage_roll(turn, titled("Rage roll", triggers), action.modifier)
    elif triggers:
        turn.announce(titled("Rage", triggers), "No roll: already in frenzy")
    elif turn.sheet.frenzy == InFrenzy():
        raise ask(f"{turn.name} is in frenzy. Berserk or Fox?", Frenzy(), "kind", Kind.labels())
    else:
        raise Refusal(f"{turn.name} is already in frenzy. Use /control to roll out.", [LEAVE])


@system.on(Frenzy, "A Rage roll, or choose Berserk or Fox", kind=Kind.labels())
def frenzy_command(turn: Turn[Apocalypse], action: Frenzy) -> None:
    if not action.kind:
        rage(turn, Rage())
        return
    if turn.sheet.frenzy != InFrenzy():
        raise Refusal(f"{turn.name} has no frenzy whose kind is open. Use /frenzy bare to roll.")
    kind = Kind(action.kind)
    turn.update(frenzy=InFrenzy(kind=kind))
    turn.withdraw("kind")
    turn.announce("Frenzy", f"{kind.label} frenzy", Tone.BAD)
    turn.say("Flees by any way open." if kind is Kind.FOX else "Attacks whatever is in reach.")
    turn.offer("frenzy", LEAVE)


@system.on(Control, "Roll Willpower to leave frenzy", goal={"end": "End the frenzy"})
def control(turn: Turn[Apocalypse], action: Control) -> None:
    if not turn.sheet.frenzy:
        raise Refusal(f"{turn.name} is not in frenzy. Use /rage to roll for one.")
    turn.once("leave frenzy", Span.ROUND, "The roll to leave frenzy is made")
    pool = D10Pool(turn.sheet.willpower_max, max(2, turn.sheet.rage_dice))
    working = f"{explain(pool, 'Willpower')} (own Rage)"
    if turn.check("Roll to leave frenzy", pool, lambda n: n > 0, LEAVING, lambda _: working):
        calm(turn)
    elif not turn.combat:
        turn.offer("frenzy", LEAVE)


def _state(label: str, frenzy: InFrenzy) -> State[Apocalypse]:
    def holds(sheet: Apocalypse) -> object:
        return sheet.frenzy if frenzy == InFrenzy() else sheet.frenzy == frenzy

    return State(label, holds, lambda turn, _: succumb(turn, frenzy), calm)


system.states |= {
    "frenzy": _state("Frenzy", InFrenzy()),
    "berserk": _state("Berserk frenzy", InFrenzy(kind=Kind.BERSERK)),
    "fox": _state("Fox frenzy", InFrenzy(kind=Kind.FOX)),
    "thrall": _state("Thrall of the Wyrm", InFrenzy(thrall=True)),
}
