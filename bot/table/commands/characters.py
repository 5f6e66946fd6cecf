"""These requests make, choose, rename, hand over and delete characters."""

from collections.abc import Mapping
from typing import ClassVar, Self

from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal, checked_name
from bot.rules.catalog import RULEBOOK
from bot.rules.common.arrival import Arrive
from bot.rules.common.powers.checking import check_typed
from bot.rules.engine.events import Event
from bot.rules.engine.play import Step
from bot.rules.sheets.approval import DRAFT, Approval
from bot.rules.sheets.character import Character
from bot.rules.sheets.orders import Orders
from bot.rules.sheets.sheet import AnySheet, Sheet
from bot.store.repositories.scenes import Presence
from bot.store.repositories.servers import ActiveChoice
from bot.table.changes import name_is_taken
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion, confirm
from bot.table.history.entry import Category
from bot.table.history.recorder import Recorder
from bot.table.oversight import Oversight, oversight_of
from bot.table.scene import in_the_scene
from bot.table.unit_of_work import NO_CHARACTER, UnitOfWork, Who

MAX_CHARACTER_BUTTONS = 10
MAX_PER_MEMBER = 500


def check_room(uow: UnitOfWork, owner: int, more: int = 1) -> None:
    if not uow.is_rerun and uow.store.characters.count_owned(owner) + more > MAX_PER_MEMBER:
        raise Refusal(
            f"A member can have at most {MAX_PER_MEMBER} characters in a server. "
            "Delete some with /sheet delete."
        )


def check_may_make(uow: UnitOfWork, *, npc: bool) -> None:
    uow.rights.require_sheet_rights()
    if npc:
        uow.rights.require_gm("make an NPC")
    check_room(uow, uow.caller.user)


def create(
    uow: UnitOfWork,
    name: str,
    sheet: Sheet,
    *,
    npc: bool,
    temporary: bool = False,
    orders: Orders | None = None,
) -> Character:
    character = Character(
        id=uow.new_character_id(),
        name=name,
        owner=uow.caller.user,
        npc=npc,
        temporary=temporary,
        sheet=sheet,
        orders=orders or Orders(),
        as_of=uow.number,
        table=uow.table,
        day=uow.clock.day,
        sessions=uow.clock.sessions,
    )
    uow.changes.add_character(character)
    return character


def activate(
    uow: UnitOfWork,
    character: Character,
    user: int,
    *,
    as_fallback: bool = False,
    here: bool = False,
) -> None:
    """Make a character active. A channel's choice beats the table's, until a new one there."""
    if uow.is_rerun:  # Whom a member plays is no part of the history that is being rewritten.
        return
    chosen, channel = 0 if as_fallback else uow.number, uow.caller.channel
    if not as_fallback and channel != uow.table:
        uow.store.members.unchoose(user, channel)
    choice = ActiveChoice(
        channel if here else uow.table, character.id, chosen, character.owner != user
    )
    uow.store.members.choose(user, choice)


class NewSheet(Request):
    ask: ClassVar = "sheet new"
    name: str
    sheet: AnySheet
    npc: bool = False
    imported: bool = False
    remarks: tuple[str, ...] = ()
    confirmed: bool = False
    oversight: Oversight = Oversight.NONE  # The log keeps this, as it rests on other tables' rules.

    def apply(self, uow: UnitOfWork) -> Receipt:
        check_may_make(uow, npc=self.npc)
        if not uow.games.runs(self.sheet):
            raise Refusal(f"That is a character for {uow.not_offered(self.sheet.system)}")
        name, system = checked_name(self.name), RULEBOOK.system_of(self.sheet)
        if taken := uow.names.known_as(name):
            answers = [Answer("Give a name", self, ("name",))] if self.imported else []
            raise TableQuestion(
                f"This server already has a {taken[0].name}. Give another name.", answers
            )
        check_typed(self.sheet)
        if not self.confirmed and (doubts := [why for _, why in self.sheet.implausible()]):
            raise confirm(f"Is that right? {' '.join(doubts)}", self.replace(confirmed=True))
        oversight = self._oversight(uow)
        character = create(uow, name, self.sheet, npc=self.npc)
        if oversight is not Oversight.NONE:
            character = character.replace(approval=DRAFT)
        recorder = self.recorder(uow, confirmed=True, oversight=oversight)
        title = "Imported" if self.imported else "New NPC" if self.npc else "New character"
        recorder.announce(title, system.title, character.id)
        if not self.npc:
            activate(uow, character, uow.caller.user)
            recorder.scene[character.id] = Presence.CHOSEN
            recorder.say("Now your active character. /help lists what they can do.", character.id)
        if oversight is Oversight.FULL:
            recorder.say("A draft. Once it is ready, /sheet submit asks a GM.", character.id)
        recorder.events += (
            Event(who=character.id, text=each, audience=Audience.OWNER) for each in self.remarks
        )
        arrive = Arrive(first_roll=None if self.npc else system.first_roll)
        arrived = recorder.run(
            [character], [Step(who=character.id, action=arrive)], uow.situation()
        )
        kind = "sheet import" if self.imported else self.ask
        recorder.hide_unmet_npcs()
        recorder.confidential = True
        return Receipt(recorder.record(kind, Category.SHEET), sheet=arrived.cast[character.id])

    def _oversight(self, uow: UnitOfWork) -> Oversight:
        if uow.is_rerun:
            return self.oversight
        return Oversight.NONE if uow.gm else oversight_of(uow)

    def filled_in(self, typed: Mapping[str, str]) -> Self:
        return self.replace(name=typed.get("name", self.name))


class UseSheet(Request):
    ask: ClassVar = "sheet use"
    who: Who
    here: bool = False

    def apply(self, uow: UnitOfWork) -> Receipt:
        if self.who is None:
            raise which_character(uow, "Who do you want to play?", here=self.here)
        character, recorder = uow.mine(self.who), Recorder(uow, self.options.replace(secret=True))
        uow.require_playable(character)
        activate(uow, character, uow.caller.user, here=self.here)
        recorder.file_under(character.id)
        if character.owner == uow.caller.user and not character.npc:
            own = (c for c in in_the_scene(uow) if c.owner == character.owner and not c.npc)
            recorder.scene = {each.id: Presence.REMOVED for each in own}
            recorder.scene[character.id] = Presence.CHOSEN
        recorder.announce(
            "Active character", f"Your commands {'here ' if self.here else ''}now act as them"
        )
        return Receipt(recorder.record(self.ask, Category.SETTING), private=True)


def playable_characters(uow: UnitOfWork) -> list[Character]:
    """List the first few of the member's own, without those whose games are turned off."""
    ids = [each.id for each in uow.own_characters(MAX_CHARACTER_BUTTONS)]
    return sorted(uow.playable(uow.changes.characters(ids)), key=lambda each: ids.index(each.id))


def which_character(uow: UnitOfWork, question: str, *, here: bool = False) -> TableQuestion:
    if not (owned := playable_characters(uow)):
        if not uow.own_characters(1):
            return TableQuestion(NO_CHARACTER, ())
        way = "Name one in the character option, or make one for this bot's games with /sheet new."
        return TableQuestion(f"{question} {way}", ())
    return TableQuestion(
        f"{question} Choose, or name one in the character option.",
        (Answer(f"Play {each.name}", UseSheet(who=each.id, here=here)) for each in owned),
    )


def actor(uow: UnitOfWork, who: Who) -> Character:
    """Find the character to act as. If none is named or active, ask the member to choose one."""
    if who is None and not uow.active:
        raise which_character(uow, "You have no active character at this table.")
    return uow.mine(who)


def player(uow: UnitOfWork, who: Who) -> Character:
    """Find the character to act as, whose game must be one that the host offers."""
    uow.require_playable(character := actor(uow, who))
    return character


class DeleteSheet(Request):
    ask: ClassVar = "sheet delete"
    who: Who
    confirmed: bool = False

    def apply(self, uow: UnitOfWork) -> Receipt:
        character = actor(uow, self.who)
        uow.rights.require_sheet_rights(character)
        if not self.confirmed:
            name = uow.names.label_of(character)
            question = f"Delete {name}? A GM can bring them back with /gm undo."
            raise confirm(question, self.replace(who=character.id, confirmed=True))
        recorder = self.recorder(uow, who=character.id)
        if character.seat:
            recorder.rely_on_combat(character.seat.channel)
        uow.changes.put_character(character.id, None)
        recorder.announce("Sheet", "Deleted", character.id)
        recorder.hide_unmet_npcs()
        recorder.confidential = character.npc
        return Receipt(recorder.record(self.ask, Category.SHEET))


class Rename(Request):
    ask: ClassVar = "gm rename"
    who: Who
    name: str

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("rename a character")
        character = uow.find(self.who)
        recorder = self.recorder(uow, who=character.id)
        name = checked_name(self.name)
        if any(each.id != character.id for each in uow.names.known_as(name)):
            raise name_is_taken(name)
        uow.changes.put_character(character.id, character.replace(name=name))
        recorder.announce("Renamed", f"Was {character.name}", character.id)
        recorder.hide_unmet_npcs()
        recorder.confidential = character.npc
        return Receipt(recorder.record(self.ask, Category.SHEET))


class Give(Request):
    ask: ClassVar = "gm give"
    who: Who
    to: int
    name: str = ""  # This is the new owner's name.
    npc: bool | None = None

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("hand a character over")
        character = uow.find(self.who)
        recorder = self.recorder(uow, who=character.id)
        if character.temporary:
            raise Refusal(f"{character.name} lasts only for this combat, so cannot be handed over.")
        check_room(uow, self.to, more=character.owner != self.to)
        if character.npc and self.npc is None:
            pinned = self.replace(who=character.id)
            kinds = [
                Answer(label="As a player character", request=pinned.replace(npc=False)),
                Answer(label="As an NPC", request=pinned.replace(npc=True)),
            ]
            raise TableQuestion(
                f"{character.name} is an NPC. A player character's numbers are public.", kinds
            )
        given = character.replace(owner=self.to, npc=bool(self.npc))
        if given.npc:
            given = given.replace(approval=Approval())
        uow.changes.put_character(given.id, given)
        if not given.npc:
            activate(uow, given, self.to, as_fallback=True)
        member = recorder.mention_member(self.to, self.name or "another member")
        recorder.announce("Handed over", f"Now belongs to {member}", given.id)
        recorder.hide_unmet_npcs()
        return Receipt(recorder.record(self.ask, Category.SHEET))
