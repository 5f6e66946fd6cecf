"""A GM can put characters in a channel's scene, and take them out of it."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from bot.rules.base.errors import Refusal, check_size
from bot.rules.base.mentions import mention_character
from bot.rules.base.text import fold, series
from bot.rules.sheets.character import Character
from bot.store.repositories.scenes import Presence
from bot.table.commands.request import Receipt, Request
from bot.table.history.entry import Category
from bot.table.scene import MOST_AT_HAND, active_at_table, in_the_scene
from bot.table.unit_of_work import UnitOfWork

EVERYONE = "everyone"
_MEANS_EVERYONE = (EVERYONE, "all", "party", "the party")
MOST_SCENES = 50  # An NPC can be in this many at once.


class SetScene(Request):
    """Work out whom the typed names mean."""

    ask: ClassVar = "set scene"
    add: str = ""
    remove: str = ""

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("change who is in a scene")
        cast = in_the_scene(uow)
        here = {each.id for each in cast}
        coming = _named(uow, self.add, lambda: active_at_table(uow))
        members = uow.store.scenes.members(uow.caller.channel)
        going = _named(uow, self.remove, lambda: _free_to_leave(uow, members))
        going = [each for each in going if all(each.id != other.id for other in coming)]
        for each in going:
            if each.id not in here and each.id not in members:
                raise Refusal(f"{each.name} is not in this scene. /gm scene lists who is.")
            if _fights_here(uow, each):
                raise Refusal(f"{each.name} is in the combat here. Use /combat leave first.")
        # A fighter is in the scene only while the combat lasts, unless they are added.
        staying = here.intersection(members)
        new = [each for each in coming if each.id not in staying]
        if not (new or going):
            raise Refusal(self._why_nothing_changes(coming))
        if new:  # Those who came in by playing make room, so only a GM's additions can fill it.
            added = uow.store.scenes.count_added(uow.caller.channel) + len(new) - len(going)
            check_size("A scene", added, MOST_AT_HAND, "characters")
        change = ChangeScene(add=_ids(new), remove=_ids(going), options=self.options)
        return change.apply(uow)

    def _why_nothing_changes(self, coming: Sequence[Character]) -> str:
        if coming:
            return f"{'They are' if coming[1:] else f'{coming[0].name} is'} in this scene already."
        if self.add:
            return "No player has an active character at this table. Name them in add."
        return "There is no one to take out of this scene."


def _ids(characters: Sequence[Character]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(each.id for each in characters))


def _fights_here(uow: UnitOfWork, character: Character) -> bool:
    return bool(character.fighting and character.fighting.channel == uow.caller.channel)


def _free_to_leave(uow: UnitOfWork, members: Sequence[int]) -> list[Character]:
    """This includes those whom a full scene has no room for, or they would come back into it."""
    present = (each for each in uow.changes.characters(sorted(members)) if uow.is_met_here(each))
    return uow.playable(each for each in present if not _fights_here(uow, each))


def _named(uow: UnitOfWork, typed: str, everyone: Callable[[], list[Character]]) -> list[Character]:
    if typed and (one := uow.names.called(typed)):  # A name can have a comma in it.
        return [one]
    found: list[Character] = []
    for name in filter(None, map(str.strip, typed.split(","))):
        is_everyone = fold(name) in _MEANS_EVERYONE and not uow.names.called(name)
        found += everyone() if is_everyone else [uow.find(name)]
    return found


class ChangeScene(Request):
    ask: ClassVar = "gm scene"
    add: tuple[int, ...] = ()
    remove: tuple[int, ...] = ()

    def apply(self, uow: UnitOfWork) -> Receipt:
        recorder, here = self.recorder(uow), uow.caller.channel
        # Those whom the leavers had replaced would otherwise come back.
        replaced = uow.store.scenes.replaced_by(here, self.remove) if self.remove else ()
        recorder.scene = dict.fromkeys(replaced, Presence.REMOVED)
        sides = ((self.add, Presence.ADDED, "enter"), (self.remove, Presence.REMOVED, "leave"))
        for ids, presence, verb in sides:
            if not (cast := uow.changes.characters(ids)):
                continue
            for each in cast:
                met_in = [channel for channel in each.met_in if channel != here]
                met_in += [here] if each.npc and presence is Presence.ADDED else []
                if met_in[MOST_SCENES:]:
                    raise Refusal(f"An NPC can be in at most {MOST_SCENES} scenes at once.")
                uow.changes.put_character(each.id, each.replace(met_in=tuple(met_in)))
                recorder.scene[each.id] = presence
            names = series([mention_character(each.id) for each in cast], "and")
            recorder.announce("Scene", f"{names} {verb}{'' if cast[1:] else 's'}")
        if not recorder.events:
            raise Refusal("Those characters are gone.")
        return Receipt(recorder.record(self.ask, Category.SHEET))
