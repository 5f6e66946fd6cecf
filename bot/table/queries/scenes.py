"""These queries list who is in a channel's scene, and who could be."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.base.fields import Values
from bot.rules.base.text import fold
from bot.rules.sheets.character import Character
from bot.table.commands.scenes import EVERYONE
from bot.table.queries import autocomplete
from bot.table.scene import in_the_scene
from bot.table.unit_of_work import UnitOfWork


class Cast(NamedTuple):
    characters: Sequence[Character]
    played: set[int]  # Their own players have played these here this session.
    has_own_table: bool
    day: int


def cast(uow: UnitOfWork) -> Cast:
    uow.rights.require_gm("see who is in a scene")
    here = uow.caller.channel
    present = sorted(in_the_scene(uow), key=lambda each: fold(each.name))
    played = set(uow.store.scenes.played_since(here, uow.clock.session))
    return Cast(present, played, uow.table == here, uow.clock.day)


def to_add(uow: UnitOfWork, typed: str) -> Values:
    uow.rights.require_gm("change who is in a scene")
    here = _present(uow, typed)
    anyone = autocomplete.characters(uow, typed.rpartition(",")[2].strip(), anyones=True)
    absent = {name: label for name, label in anyone.items() if name not in here}
    return _continuing(typed, absent, "everyone who is active at this table")


def to_remove(uow: UnitOfWork, typed: str) -> Values:
    uow.rights.require_gm("change who is in a scene")
    return _continuing(typed, _present(uow, typed), "everyone in this scene")


def _present(uow: UnitOfWork, typed: str) -> Values:
    """Name those in the scene who fit the last name that is being typed."""
    last = fold(typed.rpartition(",")[2])
    fitting = (each for each in in_the_scene(uow) if last in fold(each.name))
    return {name: name for name in map(uow.names.label_of, fitting)}


def _continuing(typed: str, names: Values, everyone: str) -> Values:
    """Offer the next name of a list, after those that are typed already."""
    if not (earlier := typed.rpartition(",")[0]):
        return {EVERYONE: everyone, **names}
    listed = {fold(name) for name in earlier.split(",")}
    return {f"{earlier}, {n}": f"{earlier}, {n}" for n in names if fold(n) not in listed}
