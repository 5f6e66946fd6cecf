"""Pools built from the sheet: what wounds, cards and Willpower do to them."""

from collections.abc import Sequence

from bot.rules.commands import Pool
from bot.rules.dice import D10
from bot.rules.happenings import Join
from bot.rules.pool import D10Pool, roll_pool, typed_pool
from bot.rules.refusal import Refusal
from bot.rules.scale import Counted
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.system import system
from bot.rules.turn import Turn
from bot.rules.words import signed, term

Parts = Sequence[tuple[int, str]]


def check_can_act(turn: Turn[Apocalypse]) -> None:
    if not turn.sheet.standing:
        raise Refusal(f"{turn.name} is Incapacitated. Use /heal, or /burnrage use:active.")


def hindrances(sheet: Apocalypse) -> Parts:
    cards = [(effect.dice, effect.card) for effect in sheet.effects if not effect.waiting]
    return [part for part in [(sheet.wound_penalty, "wounds"), *cards] if part[0]]


def assemble(base: Parts, changes: Parts = ()) -> tuple[int, str]:
    """The number of dice, and how they add up."""
    words = [f"{name} {dice}" for dice, name in base]
    words += [f"{name} {signed(dice)}" for dice, name in changes if dice]
    return max(0, sum(dice for dice, _ in [*base, *changes])), ", ".join(words)


def action_pool(
    turn: Turn[Apocalypse],
    base: Parts,
    *,
    difficulty: int = 6,
    modifier: int = 0,
    willpower: bool = False,
) -> tuple[D10Pool, str]:
    turn.spend("willpower", willpower)
    size, made_of = assemble(base, [*hindrances(turn.sheet), (modifier, "modifier")])
    return D10Pool(size, difficulty, willpower=willpower), made_of


@system.on(
    Pool,
    "Roll d10s, less any penalties",
    size=None,
    difficulty=None,
    specialty=None,
    willpower=None,
    penalties=None,
)
def pool(turn: Turn[Apocalypse], action: Pool) -> None:
    turn.spend("willpower", action.willpower)
    changes = hindrances(turn.sheet) if action.penalties else []
    size, made_of = assemble([(action.size, "pool")], changes)
    roll_pool(turn, "Dice pool", typed_pool(turn.now, action, size), made_of if changes else "")


@system.on(Join)
def initiative(turn: Turn[Apocalypse], action: Join) -> None:
    sheet, seat = turn.sheet, turn.character.seat
    assert seat
    base = sheet.dexterity_now + sheet.wits
    explanation = f"{term(sheet.dexterity_now, 'Dexterity')} {term(sheet.wits, 'Wits')}"
    total = turn.check(
        "Initiative", D10, lambda d10: d10 + base, Counted(0, 99), lambda _: explanation, minor=True
    )
    turn.become(seat=seat.but(initiative=total))
