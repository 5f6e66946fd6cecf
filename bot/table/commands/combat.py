"""These requests open a channel's combat, move its rounds on and end it."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import fold, series
from bot.rules.common.moon import phase_at
from bot.rules.engine.play import Step
from bot.rules.engine.situation import Combat, Round, TimePasses
from bot.rules.sheets.character import FOES, NEUTRAL, PARTY, Character
from bot.table.changes import in_order, roster_of
from bot.table.commands.characters import actor
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.history.boards import Board
from bot.table.history.reading import log_of
from bot.table.history.recorder import Recorder
from bot.table.history.seen_characters import button_labels
from bot.table.oversight import check_may_fight
from bot.table.unit_of_work import UnitOfWork, Who

MAX_FIGHTERS = 60
_MOST_DEBTS_NAMED = 5
SIDES = {PARTY: "party", FOES: "foes", NEUTRAL: "neutral (bystanders)"}
_SIDE_SYNONYMS = {
    **dict.fromkeys(("ally", "allies", "friend", "friends", "players"), PARTY),
    **dict.fromkeys(("foe", "enemy", "enemies"), FOES),
    **dict.fromkeys(("neutrals", "bystander", "bystanders", SIDES[NEUTRAL]), NEUTRAL),
}
_NO_COMBAT = "There is no combat in this channel. A GM opens one with /combat start."


def side_called(typed: str | None) -> str | None:
    return _SIDE_SYNONYMS.get(side := fold(typed or ""), side) or None


def current(uow: UnitOfWork, expected: int | None = None) -> Combat:
    """Find the channel's combat, or refuse. A button passes the id of the one it was made for."""
    combat = uow.changes.combat(uow.caller.channel)
    if expected is not None and (not combat or combat.id != expected):
        raise Refusal("That button belongs to a combat that is over. Use /combat status.")
    if not combat:
        raise TableQuestion(_NO_COMBAT, [Answer("Start one", StartCombat())] if uow.gm else [])
    return combat


def fighters(uow: UnitOfWork, combat: Combat) -> list[Character]:
    return [character for character in uow.changes.seated(combat.channel) if character.fighting]


def board(uow: UnitOfWork, combat: Combat, seated: Iterable[Character] | None = None) -> Board:
    standing = (
        fighters(uow, combat) if seated is None else in_order(c for c in seated if c.fighting)
    )
    present = [uow.present(character) for character in standing]
    moon = uow.moon(combat) if uow.games.has_a_moon else None
    return Board(combat, uow.table, moon, present, uow.names_in(button_labels(present)))


def _title(uow: UnitOfWork, combat: Combat) -> str:
    return f"Combat · {uow.moon(combat)} moon" if uow.games.has_a_moon else "Combat"


def open_combat(recorder: Recorder) -> Combat:
    uow = recorder.uow
    combat = Combat(
        id=uow.number,
        channel=uow.caller.channel,
        run_by_gm=uow.gm,
        sky=phase_at(uow.at),
        house=uow.settings.house,
    )
    uow.changes.put_combat(combat.channel, combat)
    return combat


def open_if_needed(recorder: Recorder) -> Combat:
    if combat := recorder.uow.changes.combat(recorder.uow.caller.channel):
        return combat
    recorder.say("A combat opens here, at round 1.")
    return open_combat(recorder)


def admit(recorder: Recorder, combat: Combat, newcomers: Sequence[Character]) -> None:
    for newcomer in newcomers:
        check_may_fight(recorder.uow, newcomer)
        if newcomer.fighting:
            raise Refusal(
                f"{newcomer.name} is in another channel's combat. Use /combat leave first."
            )
    if len(recorder.roster(combat)) + len(newcomers) > MAX_FIGHTERS:
        raise Refusal(f"A combat holds at most {MAX_FIGHTERS}. Make room with /combat leave.")
    recorder.rely_on_combat(combat.channel)


def leads(uow: UnitOfWork, combat: Combat) -> bool:
    """Say whether the caller is a GM, or is the member whose action opened the combat."""
    if uow.gm:
        return True
    opening = log_of(uow).heading(combat.id)
    return bool(opening and opening.user_id == uow.caller.user)


def _require_lead(uow: UnitOfWork, combat: Combat, doing: str) -> None:
    if not leads(uow, combat):
        uow.rights.require_gm(doing)


def begin(recorder: Recorder) -> Combat:
    """Open a combat at a GM's word, or refuse."""
    uow = recorder.uow
    uow.rights.require_gm("start a combat")
    if uow.changes.combat(uow.caller.channel):
        raise Refusal("A combat is already under way here. Use /combat status or /combat end.")
    combat = open_combat(recorder)
    recorder.announce(_title(uow, combat), "Round 1")
    return combat


class StartCombat(Request):
    ask: ClassVar = "combat start"

    def apply(self, uow: UnitOfWork) -> Receipt:
        recorder = self.recorder(uow)
        combat = begin(recorder)
        return Receipt(recorder.record(self.ask), board=board(uow, combat, []))


class NextRound(Request):
    ask: ClassVar = "round"
    who: Who = None
    # A button gives the combat and the round that it was made in.
    after: tuple[int, int] | None = None
    alone: bool = False  # It is one character's round, and must not move a combat on.
    together: bool = False  # It is the combat's round, and must not become one character's.

    def apply(self, uow: UnitOfWork) -> Receipt:
        if self.after and (now := current(uow, self.after[0]).round) != self.after[1]:
            raise Refusal(f"That button is from round {self.after[1]}; it is now round {now}.")
        combat = current(uow) if self.together else uow.changes.combat(uow.caller.channel)
        leading = combat and leads(uow, combat)
        own = actor(uow, self.who) if self.who is not None or not combat else None
        if combat and not leading and not self.after:
            own = own or uow.active
        # Leaving a combat is no way to get a round of one's own beside it.
        if own and not own.fighting and not (own.seat and own.seat.channel == uow.caller.channel):
            return self._alone(uow, own)
        if own and self.alone:
            raise Refusal(f"{own.name} is in a combat now, and its /round moves everyone on.")
        if own and (not combat or uow.combat_of(own) != combat):
            raise Refusal(f"{own.name} is in another channel's combat, which moves on from there.")
        assert combat
        _require_lead(uow, combat, "start the next round of a combat")
        return self._for_all(uow, combat.replace(round=combat.round + 1))

    def _alone(self, uow: UnitOfWork, character: Character) -> Receipt:
        uow.require_playable(character)
        recorder = self.recorder(uow, who=character.id, after=None, alone=True)
        recorder.run([character], [Step(who=character.id, action=Round())], uow.situation())
        if not any(event.title for event in recorder.events):
            recorder.announce("Round", "A round passes", character.id)
        return Receipt(recorder.record(self.ask))

    def _for_all(self, uow: UnitOfWork, combat: Combat) -> Receipt:
        recorder = self.recorder(uow, who=None, after=None, together=True)
        present = uow.changes.seated(combat.channel)
        uow.changes.put_combat(combat.channel, combat)
        recorder.announce(_title(uow, combat), f"Round {combat.round}")
        situation = uow.situation(combat).replace(roster=roster_of(present))
        result = recorder.run(present, [Step(who=c.id, action=Round()) for c in present], situation)
        return Receipt(recorder.record(self.ask), board=board(uow, combat, result.cast.values()))


def _unsettled_blows(seated: Iterable[Character]) -> str:
    owing = (f"{c.name} owes {p.owed}" for c in seated for p in c.prompts if p.is_a_blow)
    debts = [*dict.fromkeys(owing)]
    more = ["there is more"] if debts[_MOST_DEBTS_NAMED:] else []
    return series([*debts[:_MOST_DEBTS_NAMED], *more], "and") if debts else ""


class EndCombat(Request):
    ask: ClassVar = "combat end"
    combat: int | None = None
    confirmed: bool = False

    def apply(self, uow: UnitOfWork) -> Receipt:
        combat = current(uow, self.combat)
        _require_lead(uow, combat, "end a combat")
        seated = uow.changes.seated(combat.channel)
        if not self.confirmed and (debts := _unsettled_blows(map(uow.present, seated))):
            anyway = Answer("End it anyway", self.replace(combat=combat.id, confirmed=True))
            raise TableQuestion(f"{debts}. End the combat?", [anyway])
        recorder = self.recorder(uow, combat=None, confirmed=True)
        recorder.announce("Combat", f"The combat ends in round {combat.round}")
        staying = [character for character in seated if not character.temporary]
        steps = [Step(who=c.id, action=TimePasses(span=Span.COMBAT)) for c in staying]
        recorder.run(staying, steps, uow.situation(combat))
        for character in seated:
            if character.temporary:
                uow.changes.put_character(character.id, None)
        uow.changes.put_combat(combat.channel, None)
        return Receipt(recorder.record(self.ask))
