"""A channel's combat: opening it, joining it, its rounds and its end."""

from collections.abc import Iterable, Sequence
from itertools import count

from bot.rules.character import FOES, NEUTRAL, PARTY, Character
from bot.rules.extra import Extra
from bot.rules.happenings import Join, Round, TimePasses
from bot.rules.model import Span, number, typed
from bot.rules.moon import phase_at
from bot.rules.play import Step
from bot.rules.refusal import Refusal, checked_name
from bot.rules.sheet import Sheet
from bot.rules.situation import Combat, Fighter, Situation
from bot.rules.words import NAME_LIMIT, fold
from bot.table import cast
from bot.table.desk import Desk, Who
from bot.table.journal import Journal
from bot.table.ledger import in_order
from bot.table.request import Board, Done, Option, Question, Request
from bot.table.sheets import actor

MAX_FIGHTERS = 60
SIDES = {PARTY: "party", FOES: "foes", NEUTRAL: "neutral (bystanders)"}
_SIDE_SYNONYMS = {
    **dict.fromkeys(("ally", "allies", "friend", "friends", "players"), PARTY),
    **dict.fromkeys(("foe", "enemy", "enemies"), FOES),
    **dict.fromkeys(("neutrals", "bystander", "bystanders", SIDES[NEUTRAL]), NEUTRAL),
}
_NO_COMBAT = "There is no combat in this channel. A GM opens one with /combat start."


def current(desk: Desk, expected: int | None = None) -> Combat:
    """The channel's combat. A button names the one that it was made for."""
    combat = desk.ledger.combat(desk.caller.channel)
    if expected is not None and (not combat or combat.id != expected):
        raise Refusal("That button belongs to a combat that is over. Use /combat status.")
    if not combat:
        options = [Option(label="Start one", request=StartCombat())] if desk.gm else []
        raise Question(_NO_COMBAT, options)
    return combat


def fighters(desk: Desk, combat: Combat) -> list[Character]:
    return [character for character in desk.ledger.seated(combat.channel) if character.fighting]


def board(desk: Desk, combat: Combat, seated: Iterable[Character] | None = None) -> Board:
    standing = fighters(desk, combat) if seated is None else in_order(seated)
    return Board(combat, desk.moon(combat), [desk.present(c) for c in standing])


def with_roster(situation: Situation, sides: Iterable[tuple[Character, str]]) -> Situation:
    roster = (Fighter(id=c.id, name=c.name, side=side, standing=c.standing) for c, side in sides)
    return situation.but(roster=tuple(roster))


def sides_of(characters: Iterable[Character]) -> list[tuple[Character, str]]:
    return [(c, c.fighting.side) for c in characters if c.fighting]


def open_combat(journal: Journal) -> Combat:
    desk = journal.desk
    combat = Combat(
        id=desk.number,
        channel=desk.caller.channel,
        opener=desk.caller.user,
        sky=phase_at(desk.at),
        house=desk.settings.house,
    )
    desk.ledger.put_combat(combat.channel, combat)
    return combat


def open_if_needed(journal: Journal) -> Combat:
    if combat := journal.desk.ledger.combat(journal.desk.caller.channel):
        return combat
    journal.say("A combat opens here, at round 1. /round moves it on, and /combat end closes it.")
    return open_combat(journal)


def admit(journal: Journal, combat: Combat, newcomers: Sequence[Character]) -> None:
    for newcomer in newcomers:
        if newcomer.fighting:
            raise Refusal(
                f"{newcomer.name} is in another channel's combat. Use /combat leave first."
            )
    if len(fighters(journal.desk, combat)) + len(newcomers) > MAX_FIGHTERS:
        raise Refusal(f"A combat holds at most {MAX_FIGHTERS}. Make room with /combat leave.")
    journal.rely_on_combat(combat.channel)


def _require_lead(desk: Desk, combat: Combat, doing: str) -> None:
    if desk.caller.user != combat.opener:
        desk.require_gm(doing)


class StartCombat(Request):
    ask: str = "combat start"

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("start a combat")
        if desk.ledger.combat(desk.caller.channel):
            raise Refusal("A combat is already under way here. Use /combat status or /combat end.")
        journal = Journal(desk, self.manner)
        combat = open_combat(journal)
        journal.announce(f"Combat · {desk.moon(combat)} moon", "Round 1")
        return Done(journal.record(self.ask), board=board(desk, combat, []))


class JoinCombat(Request):
    ask: str = "combat join"
    who: Who = None
    side: str | None = typed("party, foes, neutral, or any other name", 30, default=None)
    count: int = number("GM: how many alike", 1, MAX_FIGHTERS, default=1)
    figures: Extra = Extra()
    combat: int | None = None
    offered: Join | None = None  # by a wound, whose button may also open the combat

    def apply(self, desk: Desk) -> Done:
        journal = Journal(desk, self.manner)
        combat = open_if_needed(journal) if self.offered else current(desk, self.combat)
        side = _SIDE_SYNONYMS.get(side := fold(self.side or ""), side) or None
        joiners = self._joiners(journal, combat)
        seat = joiners[0].fighting
        if seat and seat.channel == combat.channel:
            if side in (None, seat.side):
                raise Refusal(
                    f"{joiners[0].name} is already in this combat. Give side to change it."
                )
        else:
            admit(journal, combat, joiners)
        join = (self.offered or Join()).but(side=side, secret=self.manner.secret)
        journal.run(joiners, [Step(who=c.id, action=join) for c in joiners], desk.situation(combat))
        return Done(journal.record(self.ask))

    def _joiners(self, journal: Journal, combat: Combat) -> list[Character]:
        desk = journal.desk
        if desk.gm and isinstance(self.who, str) and self._is_extra(desk, self.who, combat):
            journal.say(f"{checked_name(self.who)} has no sheet, so joins as an extra.")
            return _multiply(desk, checked_name(self.who), self.figures, self.count)
        first = actor(desk, self.who)
        if self.figures != Extra():
            raise Refusal(f"{first.name} has a sheet. Typed figures are for extras, who have none.")
        if self.count == 1:
            return [first]
        if not first.npc:
            raise Refusal(f"Only NPCs and extras come in numbers, and {first.name} is neither.")
        journal.say("The copies last until the combat ends.")
        original = [] if first.fighting else [first]
        sheet = desk.present(first).sheet
        return original + _multiply(desk, first.name, sheet, self.count - len(original))

    def _is_extra(self, desk: Desk, name: str, combat: Combat) -> bool:
        found = desk.ledger.named(name.removesuffix(" (NPC)"))
        if not found or not isinstance(found.sheet, Extra):
            return not found
        # Naming an extra again brings more of them, and another channel's is not this one.
        elsewhere = found.seat and found.seat.channel != combat.channel
        return bool(elsewhere) or self.count > 1 or self.figures != Extra()


def _multiply(desk: Desk, name: str, sheet: Sheet, copies: int) -> list[Character]:
    cast.check_room(desk, desk.caller.user, copies)
    first = 2 if desk.ledger.named(name) else 1 if copies > 1 else 0
    names = (f"{name[: NAME_LIMIT - 5].strip()} {n}" if n else name for n in count(first))
    free = (name for name in names if not desk.ledger.named(name))
    return [cast.create(desk, next(free), sheet, npc=True, temporary=True) for _ in range(copies)]


class NextRound(Request):
    ask: str = "round"
    who: Who = None
    after: tuple[int, int] | None = None  # the combat and round that a button was made in
    alone: bool = False  # from a button made outside any combat

    def apply(self, desk: Desk) -> Done:
        if self.after and (now := current(desk, self.after[0]).round) != self.after[1]:
            raise Refusal(f"That button is from round {self.after[1]}; it is now round {now}.")
        combat = desk.ledger.combat(desk.caller.channel)
        leads = combat and (desk.gm or desk.caller.user == combat.opener)
        own = actor(desk, self.who) if self.who is not None or not combat else None
        if combat and not leads and not self.after:
            own = own or desk.active
        if own and not own.fighting:
            return self._alone(desk, own)
        if own and self.alone:
            raise Refusal(f"{own.name} is in a combat now, and its /round moves everyone on.")
        if own and (not combat or desk.combat_of(own) != combat):
            raise Refusal(f"{own.name} is in another channel's combat, which moves on from there.")
        assert combat
        _require_lead(desk, combat, "start the next round of a combat")
        return self._for_all(desk, combat.but(round=combat.round + 1))

    def _alone(self, desk: Desk, character: Character) -> Done:
        journal = Journal(desk, self.manner)
        journal.run([character], [Step(who=character.id, action=Round())], desk.situation())
        if not any(event.title for event in journal.events):
            journal.announce("Round", "A round passes", character.id)
        return Done(journal.record(self.ask))

    def _for_all(self, desk: Desk, combat: Combat) -> Done:
        journal, present = Journal(desk, self.manner), fighters(desk, combat)
        desk.ledger.put_combat(combat.channel, combat)
        journal.announce(f"Combat · {desk.moon(combat)} moon", f"Round {combat.round}")
        situation = with_roster(desk.situation(combat), sides_of(present))
        result = journal.run(present, [Step(who=c.id, action=Round()) for c in present], situation)
        return Done(journal.record(self.ask), board=board(desk, combat, result.cast.values()))


class EndCombat(Request):
    ask: str = "combat end"
    combat: int | None = None

    def apply(self, desk: Desk) -> Done:
        combat = current(desk, self.combat)
        _require_lead(desk, combat, "end a combat")
        journal, seated = Journal(desk, self.manner), desk.ledger.seated(combat.channel)
        journal.announce("Combat", f"The combat ends in round {combat.round}")
        staying = [character for character in seated if not character.temporary]
        steps = [Step(who=c.id, action=TimePasses(span=Span.COMBAT)) for c in staying]
        journal.run(staying, steps, desk.situation(combat))
        for character in seated:
            if character.temporary:
                desk.ledger.put_character(character.id, None)
        desk.ledger.put_combat(combat.channel, None)
        return Done(journal.record(self.ask))
