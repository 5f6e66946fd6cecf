"""A GM can save a combat's foes as an encounter, and open another combat with them."""

from hashlib import sha256
from typing import ClassVar

from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal, checked_name
from bot.rules.base.mentions import mention_character
from bot.rules.base.model import Frozen
from bot.rules.base.text import count, fold, quoted
from bot.rules.common.combat import Join
from bot.rules.engine.events import Event
from bot.rules.engine.play import Step
from bot.rules.sheets.character import PARTY, Character
from bot.rules.sheets.orders import Orders
from bot.rules.sheets.sheet import AnySheet
from bot.store import codec
from bot.store.repositories.encounters import Encounter, Outline, SavedFoe
from bot.table.commands.characters import check_room, create
from bot.table.commands.combat import StartCombat, admit, begin, board, current, fighters
from bot.table.commands.crossing import arriving_beside, players_present
from bot.table.commands.joining import free_names, fresh_copy
from bot.table.commands.request import Receipt, Request, confirm
from bot.table.history.entry import Category
from bot.table.history.recorder import Recorder
from bot.table.stored_settings import encounter_key
from bot.table.unit_of_work import UnitOfWork

MOST_ENCOUNTERS = 25


def saved_encounters(uow: UnitOfWork) -> list[Outline]:
    uow.rights.require_gm("see saved encounters")
    return uow.store.encounters.outlines()


def _key_of(uow: UnitOfWork, name: str) -> str:
    """A key is a digest, since the log's index keeps it even after an erasure."""
    named = (each.key for each in saved_encounters(uow) if fold(each.name) == fold(name))
    return next(named, sha256(fold(name).encode()).hexdigest()[:16])


def _saved(uow: UnitOfWork, name: str) -> tuple[str, Encounter]:
    if not (found := uow.store.encounters.one(key := _key_of(uow, name))):
        raise Refusal(
            f"There is no encounter called {quoted(name)}. With no name, /combat save lists them."
        )
    return key, found


def _keep(uow: UnitOfWork, request: Request, key: str, now: Encounter | None, text: str) -> Receipt:
    uow.changes.put_setting(encounter_key(key), now and codec.as_json(now))
    recorder = Recorder(uow, request.options.replace(secret=True))
    recorder.events.append(Event(title="Encounter", text=text, audience=Audience.GMS))
    return Receipt(recorder.record(request.ask, Category.SETTING), private=True)


class SaveEncounter(Request):
    ask: ClassVar = "combat save"
    name: str
    combat: int | None = None
    confirmed: bool = False

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("save an encounter")
        name, combat = checked_name(self.name), current(uow, self.combat)
        foes = tuple(
            SavedFoe(
                name=each.name,
                side=each.seat.side,
                sheet=fresh_copy(each.sheet),
                orders=each.orders,
                owner=each.owner,
                lasting=None if each.temporary else each.id,
            )
            for each in sorted(fighters(uow, combat), key=lambda each: each.id)
            if each.npc and each.seat and each.seat.side != PARTY
        )
        if not foes:
            raise Refusal("This combat has no foes or neutrals to save. Add some: /combat join.")
        old = uow.store.encounters.one(key := _key_of(uow, name))
        if old and not self.confirmed:
            question = f"That replaces {quoted(old.name)}, with its {count(len(old.foes), 'NPC')}."
            raise confirm(f"{question} Go on?", self.replace(combat=combat.id, confirmed=True))
        if not old and len(saved_encounters(uow)) >= MOST_ENCOUNTERS:
            raise Refusal(
                f"A server can keep {MOST_ENCOUNTERS} encounters. "
                "Make room with the remove option of /combat save."
            )
        text = f"Saved {quoted(name)}, with {count(len(foes), 'NPC')}"
        return _keep(
            uow, self, key, Encounter(name=name, saved_by=uow.caller.user, foes=foes), text
        )


class RemoveEncounter(Request):
    ask: ClassVar = "combat save remove"
    name: str

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("remove an encounter")
        if not self.name:
            raise Refusal("Say which encounter to remove, in the name option.")
        key, encounter = _saved(uow, self.name)
        return _keep(uow, self, key, None, f"Removed {quoted(encounter.name)}")


class Returning(Frozen):
    """A lasting NPC comes back as itself."""

    who: int
    side: str


class Remade(Frozen):
    """Anyone else is made anew."""

    name: str
    side: str
    sheet: AnySheet
    orders: Orders = Orders()
    stands_in: bool = False  # The lasting NPC that was saved could not come.


class StartEncounter(Request):
    """Work out who comes back. The log keeps that, and never the encounter's name."""

    ask: ClassVar = "combat start encounter"
    name: str

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("start a combat")
        foes = _saved(uow, self.name)[1].foes
        lasting = uow.changes.characters([foe.lasting for foe in foes if foe.lasting])
        free = {each.id for each in lasting if each.npc and not each.fighting}
        returning = (Returning(who=f.lasting, side=f.side) for f in foes if f.lasting in free)
        others = [foe for foe in foes if foe.lasting not in free]
        names = _untaken(uow, [foe.name for foe in others])
        remade = (
            Remade(name=n, side=f.side, sheet=f.sheet, orders=f.orders, stands_in=bool(f.lasting))
            for n, f in zip(names, others, strict=True)
        )
        start = StartWithFoes(returning=tuple(returning), remade=tuple(remade))
        return start.replace(beside=players_present(uow), options=self.options).apply(uow)


def _untaken(uow: UnitOfWork, wanted: list[str]) -> list[str]:
    """Keep each name that is free, and give the others a number that is."""
    names: list[str] = []
    for name in wanted:
        if uow.changes.named(name):
            stem, held = name.rstrip(" 0123456789") or name, {*map(fold, (*wanted, *names))}
            spare = free_names(uow, stem, len(held) + 1, numbered=True)
            name = next(each for each in spare if fold(each) not in held)
        names.append(name)
    return names


class StartWithFoes(Request):
    ask: ClassVar = "combat start with foes"
    returning: tuple[Returning, ...] = ()
    remade: tuple[Remade, ...] = ()
    beside: tuple[int, ...] = ()  # The remade arrive on their side of the Gauntlet.

    def apply(self, uow: UnitOfWork) -> Receipt:
        recorder = self.recorder(uow)
        combat = begin(recorder)
        check_room(uow, uow.caller.user, len(self.remade))
        joiners = [*self._returning(recorder), *self._remade(recorder)]
        uow.require_playable(*joiners)
        admit(recorder, combat, joiners)
        sides = [each.side for each in self.returning] + [each.side for each in self.remade]
        steps = [
            Step(who=joiner.id, action=Join(side=side, secret=self.options.secret))
            for joiner, side in zip(joiners, sides, strict=True)
        ]
        cast = recorder.run(joiners, steps, uow.situation(combat)).cast
        return Receipt(recorder.record(StartCombat.ask), board=board(uow, combat, cast.values()))

    def _returning(self, recorder: Recorder) -> list[Character]:
        npcs = [recorder.uow.find(each.who) for each in self.returning]
        for npc in npcs:
            if npc.sheet.damage_taken():
                _tell_gms(recorder, npc, "is a lasting NPC, and is still hurt")
        return npcs

    def _remade(self, recorder: Recorder) -> list[Character]:
        uow, made = recorder.uow, []
        # A rewrite can bring back characters who had these names.
        names = _untaken(uow, [each.name for each in self.remade])
        for name, foe in zip(names, self.remade, strict=True):
            sheet = arriving_beside(uow, self.beside, foe.sheet)
            made.append(create(uow, name, sheet, npc=True, temporary=True, orders=foe.orders))
            if foe.stands_in:
                _tell_gms(recorder, made[-1], "is a copy, since the NPC itself is gone or busy")
        return made


def _tell_gms(recorder: Recorder, npc: Character, what: str) -> None:
    text = f"{mention_character(npc.id)} {what}."
    recorder.events.append(Event(text=text, audience=Audience.GMS))
