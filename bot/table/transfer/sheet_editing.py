"""`/sheet edit` shows a sheet as a stat block, and saves what the player changed in it."""

from typing import NamedTuple

from bot.rules.base.errors import Refusal, check_size
from bot.rules.base.text import clip, fold
from bot.rules.catalog import RULEBOOK
from bot.rules.common.editing import Rewrite
from bot.rules.sheets.character import Character
from bot.rules.sheets.reader.exact import read_edited
from bot.rules.sheets.reader.lines import LONGEST_BLOCK
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.writing import lasting_fields, stat_block, template
from bot.table.commands.acting import Play
from bot.table.commands.characters import actor
from bot.table.commands.request import Request
from bot.table.making import is_being_made
from bot.table.unit_of_work import UnitOfWork, Who

_MOST_UNREAD = 600


class Unchanged(Refusal):
    """The text says what the sheet already does, so there is nothing in it to hand back."""


class Draft(NamedTuple):
    """A draft is a sheet written out as text, ready to be edited."""

    character: int
    version: int
    name: str
    text: str


def draft_of(uow: UnitOfWork, who: Who) -> Draft | None:
    """Write a sheet out to edit. Return None if the member has none, so they can paste one."""
    character = None if who is None and not uow.own_characters(1) else actor(uow, who)
    uow.rights.require_sheet_rights(character)
    if not character:
        return None
    version = uow.store.characters.present_version(character.id)
    return Draft(character.id, version, character.name, _written_out(character))


def _written_out(character: Character) -> str:
    name, sheet = character.name, character.sheet
    if (creation := RULEBOOK.system_of(sheet).creation) and is_being_made(character):
        return template(name, sheet, creation)
    return stat_block(name, sheet)


class Opened(NamedTuple):
    """An edit is compared with the character's sheet as it was when the form was opened."""

    character: Character
    sheet: Sheet


def opened_for_editing(uow: UnitOfWork, who: int, version: int) -> Opened:
    character = uow.mine(who)
    then = uow.store.characters.at_versions([version]).get(version)
    return Opened(character, (then if then and then.id == character.id else character).sheet)


def read_edit(text: str, opened: Opened) -> Request:
    """Only what differs from the opened version changes, so an edit made meanwhile stands."""
    character, was = opened
    check_size("A stat block", len(text), LONGEST_BLOCK)
    dialect = RULEBOOK.system_of(was).dialect
    reading = read_edited(text, was, dialect)
    if not reading.values and not reading.fault:
        raise Refusal("There are no traits in that, so nothing was changed.")
    if reading.passed_over and not reading.fault:  # A slip would reset its field.
        unread = clip("; ".join(reading.passed_over), _MOST_UNREAD)
        raise Refusal(f"Nothing was changed, since this cannot be read: {unread}.")
    # An edit may leave out a resource that a new sheet would have to give.
    kept = {
        r.field: r.maximum(was)
        for r in was.spendable
        if type(was).model_fields[r.max_field].is_required()
    }
    given = reading.values.keys() | reading.current.keys()
    reading.values = kept | reading.values
    new = reading.sheet(type(was))
    played = given & set(was.changing_fields()) - {r.field for r in was.spendable}
    fields = [*lasting_fields(was), *played, *reading.current]
    changed = {field for field in fields if getattr(new, field) != getattr(was, field)}
    remarks = [*reading.remarks]
    if reading.name and fold(reading.name) != fold(character.name):
        remarks.append("The name stays: a GM changes one with /gm rename.")
    if not changed:
        raise (Refusal if remarks else Unchanged)(" ".join(["Nothing was changed.", *remarks]))
    values = new.model_dump(mode="json", include=changed)
    rewrite = Rewrite(values=values, remarks=tuple(remarks))
    return Play(action=rewrite, who=character.id)
