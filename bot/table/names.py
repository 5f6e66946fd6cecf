"""A typed name may be a full name, a short one, or a slip of the thumb."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold, near_matches, quoted, series
from bot.rules.sheets.character import Character
from bot.rules.sheets.short_names import short_name_of, short_names_of
from bot.store.repositories.characters import Identity
from bot.store.store import Store
from bot.table.changes import Changes

MOST_NAMES_COMPARED = 1_000
MOST_LISTED = 8


def _chosen_first(key: str, fits: list[Character]) -> list[Character]:
    """A short name on a sheet comes before a part of someone else's name."""
    return [each for each in fits if short_names_of(each).chosen == key] or fits


@dataclass(frozen=True)
class Names:
    """Only the characters that the caller knows of can be found by name."""

    store: Store
    changes: Changes
    channel: int
    met_in: int | None  # The caller knows only the NPCs met in this channel, or all if it is None.
    knows_of: Callable[[Character], bool]

    def called(self, name: str, *, struck_by: Character | None = None) -> Character | None:
        """Find the one character that a target's name means, preferring those in the combat.

        A blow may be at someone with no sheet, so there a name's first word is enough only for
        another fighter here.
        """
        if found := self._in_full(name):
            return found
        key = fold(name)
        others = [c for c in self.answering_to(name) if not (struck_by and c.id == struck_by.id)]
        fits = _chosen_first(key, others)
        here = [c for c in fits if c.fighting and c.fighting.channel == self.channel]
        if len(fits := here or fits) != 1:
            return None
        return fits[0] if here or not struck_by or short_names_of(fits[0]).is_surely(key) else None

    def answering_to(self, name: str) -> list[Character]:
        """List those that a short name may mean. To a player, an unmet NPC's name is no one's."""
        return [each for each in self.changes.answering_to(name) if self.knows_of(each)]

    def meant_by(self, name: str, *, rather_owned_by: int | None) -> Character | None:
        """Find a character by full or short name, and refuse a name that fits several."""
        if found := self._in_full(name):
            return found
        fits = self.answering_to(name)
        own = [each for each in fits if each.owner == rather_owned_by]
        fits = _chosen_first(fold(name), own or fits)
        if fits[1:]:
            names = [each.name for each in fits[:MOST_LISTED]]
            more = ["someone else"] if fits[MOST_LISTED:] else []
            raise Refusal(f"{quoted(name)} could be {series(names + more)}. Give the full name.")
        return fits[0] if fits else None

    def like(self, name: str) -> list[Identity]:
        """List the characters that a mistyped name may have meant."""
        known = self.store.characters.search(met_in=self.met_in, limit=MOST_NAMES_COMPARED)
        by_key, typed = {fold(each.name): each for each in known}, fold(name)
        partly = [key for key in by_key if 1 < len(typed) <= len(key) and f" {typed}" in f" {key}"]
        short = {
            fold(c.name): Identity(c.id, c.name, c.owner, c.npc) for c in self.answering_to(name)
        }
        keys = dict.fromkeys([*short, *partly, *near_matches(typed, by_key, 3, 0.72)])
        return [short.get(key) or by_key[key] for key in keys][:MOST_LISTED]

    def _in_full(self, name: str) -> Character | None:
        """Find a character by full name, or by an autocomplete label such as "Orc (foes)"."""
        if found := self._known_as(name):
            return found
        bare, _, tag = name.removesuffix(")").removesuffix(", down").rpartition(" (")
        if not (found := self._known_as(bare)):
            return None
        tags = ("NPC", found.seat and found.seat.side, short_name_of(found))
        return found if tag in tags else None

    def _known_as(self, name: str) -> Character | None:
        found = self.changes.named(name)
        return found if found and self.knows_of(found) else None
