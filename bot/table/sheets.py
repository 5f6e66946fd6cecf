"""Making, choosing, renaming, handing over and deleting characters."""

from bot.rules.character import FIRST_ROLL, Button, Character, Prompt
from bot.rules.model import Span
from bot.rules.refusal import Refusal, checked_name
from bot.rules.sheet import AnySheet
from bot.rules.system import system_of
from bot.store import queries
from bot.table import cast
from bot.table.desk import NO_CHARACTER, Desk, Who
from bot.table.entry import Category
from bot.table.journal import Journal
from bot.table.request import Done, Option, Question, Request, confirm

MAX_CHARACTER_BUTTONS = 10


class NewSheet(Request):
    ask: str = "sheet new"
    name: str
    sheet: AnySheet
    npc: bool = False
    imported: bool = False
    confirmed: bool = False

    def apply(self, desk: Desk) -> Done:
        desk.require_sheet_rights()
        if self.npc:
            desk.require_gm("make an NPC")
        cast.check_room(desk, desk.caller.user)
        name, system = checked_name(self.name), system_of(self.sheet)
        if taken := desk.ledger.named(name):
            raise Refusal(f"This server already has a {taken.name}. Give another name.")
        if not self.confirmed and (doubts := [why for _, why in self.sheet.implausible()]):
            raise confirm(f"Is that right? {' '.join(doubts)}", self.but(confirmed=True))
        character = cast.create(desk, name, self.sheet, npc=self.npc)
        journal = Journal(desk, self.manner)
        title = "Imported" if self.imported else "New NPC" if self.npc else "New character"
        journal.announce(title, system.title, character.id)
        if not self.npc:
            cast.activate(desk, character, desk.caller.user)
            journal.say("Now your active character. /help lists what they can do.", character.id)
        if system.first_roll and not self.npc:
            first = Button(label=f"Try {system.first_roll.command()}", action=system.first_roll)
            prompt = Prompt(key=FIRST_ROLL, action=desk.number, buttons=(first,), until=Span.ROUND)
            desk.ledger.put_character(character.id, character.but(prompts=(prompt,)))
        kind = "sheet import" if self.imported else self.ask
        return Done(journal.record(kind, Category.SHEET), sheet=character)


class UseSheet(Request):
    ask: str = "sheet use"
    who: Who

    def apply(self, desk: Desk) -> Done:
        if self.who is None:
            raise which_character(desk, "Who do you want to play?")
        character, journal = desk.mine(self.who), Journal(desk, self.manner.but(secret=True))
        cast.activate(desk, character, desk.caller.user)
        journal.name(character)
        journal.announce("Active character", "Your commands now act as them")
        return Done(journal.record(self.ask, Category.SETTING), private=True)


def which_character(desk: Desk, question: str) -> Question:
    owned = queries.character_names(
        desk.rows, owner=desk.caller.user, hidden=desk.gm, limit=MAX_CHARACTER_BUTTONS
    )
    if not owned:
        return Question(NO_CHARACTER, ())
    return Question(
        f"{question} Choose, or name one in the character option.",
        (Option(label=f"Play {row.name}", request=UseSheet(who=row.name)) for row in owned),
    )


def actor(desk: Desk, who: Who) -> Character:
    """Like `desk.mine`, but a member whose characters are at another table is offered them."""
    if who is None and not desk.active:
        raise which_character(desk, "You have no active character at this table.")
    return desk.mine(who)


class DeleteSheet(Request):
    ask: str = "sheet delete"
    who: Who
    confirmed: bool = False

    def apply(self, desk: Desk) -> Done:
        character = desk.mine(self.who)
        desk.require_sheet_rights(character)
        if not self.confirmed:
            question = f"Delete {character.name}? A GM can bring them back with /gm undo."
            raise confirm(question, self.but(who=character.id, confirmed=True))
        journal = Journal(desk, self.manner)
        if character.seat:
            journal.rely_on_combat(character.seat.channel)
        desk.ledger.put_character(character.id, None)
        journal.announce("Sheet", "Deleted", character.id)
        return Done(journal.record(self.ask, Category.SHEET))


class Rename(Request):
    ask: str = "gm rename"
    who: Who
    name: str

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("rename a character")
        character, journal = desk.find(self.who), Journal(desk, self.manner)
        desk.ledger.put_character(character.id, character.but(name=checked_name(self.name)))
        journal.announce("Renamed", f"Was {character.name}", character.id)
        return Done(journal.record(self.ask, Category.SHEET))


class Give(Request):
    ask: str = "gm give"
    who: Who
    to: int
    npc: bool | None = None

    def apply(self, desk: Desk) -> Done:
        desk.require_gm("hand a character over")
        character, journal = desk.find(self.who), Journal(desk, self.manner)
        if character.temporary:
            raise Refusal(f"{character.name} lasts only for this combat, so cannot be handed over.")
        cast.check_room(desk, self.to, more=character.owner != self.to)
        if character.npc and self.npc is None:
            options = [
                Option(label="As a player character", request=self.but(npc=False)),
                Option(label="As an NPC", request=self.but(npc=True)),
            ]
            raise Question(
                f"{character.name} is an NPC. A player character's numbers are public.", options
            )
        given = character.but(owner=self.to, npc=bool(self.npc))
        desk.ledger.put_character(given.id, given)
        if not given.npc:
            cast.activate(desk, given, self.to, as_fallback=True)
        journal.announce("Handed over", "Has a new owner", given.id)
        return Done(journal.record(self.ask, Category.SHEET))
