"""A scene is the characters who are present in a channel."""

from bot.rules.sheets.character import Character
from bot.table.unit_of_work import UnitOfWork

MOST_AT_HAND = 100


def in_the_scene(uow: UnitOfWork) -> list[Character]:
    """List who is in this channel's scene. Whoever is fighting here is in it too."""
    here = uow.caller.channel
    # Hundreds may have made their sheets in one channel, and reading them all would hold others up.
    members = uow.changes.characters(uow.store.scenes.members(here)[:MOST_AT_HAND])
    fighters = (each for each in uow.changes.seated(here) if each.fighting)
    found = {each.id: each for each in (*members, *fighters) if uow.is_met_here(each)}
    return uow.playable(found[id] for id in sorted(found))


def players_at_hand(uow: UnitOfWork) -> list[Character]:
    return _players_among(uow, in_the_scene(uow))


def everyone_at_hand(uow: UnitOfWork) -> list[Character]:
    scene = in_the_scene(uow)
    return [*_players_among(uow, scene), *(each for each in scene if each.npc)]


def _players_among(uow: UnitOfWork, scene: list[Character]) -> list[Character]:
    """List the players' characters in the scene or, if it has none, the table's active ones."""
    return [each for each in scene if not each.npc] or active_at_table(uow)


def active_at_table(uow: UnitOfWork) -> list[Character]:
    active = uow.store.members.active_at(uow.table)[:MOST_AT_HAND]
    return uow.playable(uow.changes.characters(active))
