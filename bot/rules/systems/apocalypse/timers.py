"""What rounds and scenes end."""

from bot.rules.cards.card import Lasts
from bot.rules.garou.pools import keep_breed_form
from bot.rules.happenings import Round, TimePasses
from bot.rules.model import Span
from bot.rules.refusal import Refusal
from bot.rules.system import State, timer
from bot.rules.systems.apocalypse import frenzy
from bot.rules.systems.apocalypse.health import drop_healed_effects, offer_regeneration
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.system import system
from bot.rules.turn import Turn


@system.on(Round)
def next_round(turn: Turn[Apocalypse], action: Round) -> None:
    lasting = (e for e in turn.sheet.effects if e.waiting or e.lasts is not Lasts.NEXT_ROUND)
    turn.update(effects=tuple(e.but(waiting=False) for e in lasting), played="")
    turn.count_down("turn_lost", "Can act again.")
    turn.count_down("ignoring_wounds", "Wound penalties apply again.")
    offer_regeneration(turn)
    if turn.sheet.frenzy:
        turn.offer("frenzy", frenzy.LEAVE)


@system.on(TimePasses)
def time_passes(turn: Turn[Apocalypse], action: TimePasses) -> None:
    wounds = tuple(e for e in turn.sheet.effects if e.lasts is Lasts.UNTIL_HEALED)
    turn.update(effects=wounds, played="", turn_lost=0, ignoring_wounds=0)
    if turn.sheet.frenzy and action.span >= Span.SCENE:
        frenzy.calm(turn)
        turn.say("The frenzy has burnt itself out.")
    elif turn.sheet.frenzy:
        turn.say("Still in frenzy.")
        turn.offer("frenzy", frenzy.LEAVE)


def settle(turn: Turn[Apocalypse]) -> None:
    keep_breed_form(turn)
    drop_healed_effects(turn)
    if turn.sheet.frenzy and turn.sheet.wolf_lost:
        frenzy.calm(turn)
        turn.say("With the wolf lost, the frenzy dies away.")


def _impose_effects(turn: Turn[Apocalypse], rounds: int | None) -> None:
    raise Refusal("Dice from a card come only from playing it. Use /card, or modifier on the roll.")


system.settle = settle
system.states |= {
    "turn_lost": timer("Loses the turn", "turn_lost"),
    "cards": State(
        "Dice from cards", lambda s: s.effects, _impose_effects, lambda t: t.update(effects=())
    ),
}
