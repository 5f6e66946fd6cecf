"""A power can reach several characters. They are found here, and the log keeps their ids."""

from bot.rules.base.errors import Refusal, check_size
from bot.rules.base.text import fold
from bot.rules.sheets.character import Character
from bot.table.unit_of_work import UnitOfWork

MOST_TARGETS = 20


def others_at_hand(uow: UnitOfWork, user: Character) -> list[Character]:
    """List the other fighters here, or outside a combat the players' active characters."""
    fighters = [each for each in uow.changes.seated(uow.caller.channel) if each.fighting]
    near = fighters or uow.changes.characters(uow.store.members.active_at(uow.table)[:60])
    return [each for each in near if each.id != user.id]


def packmates_of(uow: UnitOfWork, user: Character) -> list[Character]:
    """They are those on the user's side. If the user's sheet names a pack, theirs must too."""

    def side_of(character: Character) -> str:
        return character.fighting.side if character.fighting else character.default_side

    pack = fold(user.sheet.pack_name)
    allies = (each for each in others_at_hand(uow, user) if side_of(each) == side_of(user))
    return [each for each in allies if not pack or fold(each.sheet.pack_name) == pack]


def group_named(uow: UnitOfWork, user: Character, typed: str) -> tuple[int, ...]:
    """Read names with commas between them. The word "pack" stands for the user's packmates."""
    names = [*filter(None, map(str.strip, typed.split(",")))]
    check_size("A power", len(names), MOST_TARGETS, "targets")
    group: list[Character] = []
    for name in names:
        if found := uow.called(name):
            group.append(found)
        elif fold(name).removeprefix("the ") != "pack":
            group.append(uow.find(name))
        elif not (pack := packmates_of(uow, user)):
            raise Refusal(f"No packmate of {user.name}'s is here.")
        else:
            group += pack
    return ids_of([each for each in group if each.id != user.id])


def ids_of(group: list[Character]) -> tuple[int, ...]:
    ids = tuple(dict.fromkeys(each.id for each in group))
    check_size("A power", len(ids), MOST_TARGETS, "targets")
    return ids
