"""A power can reach several characters. They are found here, and the log keeps their ids."""

from collections.abc import Iterable

from bot.rules.base.errors import Refusal, check_size
from bot.rules.base.text import fold
from bot.rules.sheets.character import Character
from bot.table.scene import everyone_at_hand
from bot.table.unit_of_work import UnitOfWork

MOST_TARGETS = 20


def others_at_hand(uow: UnitOfWork, user: Character) -> list[Character]:
    """List the other fighters here or, outside a combat, the others in the scene."""
    fighters = [each for each in uow.changes.seated(uow.caller.channel) if each.fighting]
    return [each for each in fighters or everyone_at_hand(uow) if each.id != user.id]


def packmates_of(uow: UnitOfWork, user: Character) -> list[Character]:
    return packmates_among(others_at_hand(uow, user), user)


def packmates_among(others: Iterable[Character], user: Character) -> list[Character]:
    """Packmates' sheets name the same pack. Those whose sheets name none go by their side."""

    def pack_of(character: Character) -> str:
        return fold(character.sheet.pack_name).removeprefix("the ")

    def side_of(character: Character) -> str:
        return character.fighting.side if character.fighting else character.default_side

    def is_packmate(other: Character) -> bool:
        sides_matter = not pack_of(user) or bool(other.fighting and user.fighting)
        opposed = sides_matter and side_of(other) != side_of(user)
        return pack_of(other) == pack_of(user) and not opposed

    return [each for each in others if each.id != user.id and is_packmate(each)]


def group_named(uow: UnitOfWork, user: Character, typed: str) -> tuple[int, ...]:
    """Read names with commas between them. The word "pack" stands for the user's packmates."""
    names = [*filter(None, map(str.strip, typed.split(",")))]
    check_size("A power", len(names), MOST_TARGETS, "targets")
    group: list[Character] = []
    for name in names:
        if found := uow.names.called(name):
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
