"""A typed name may be a full name, a short one, or a slip of the thumb."""

from collections import Counter
from collections.abc import Callable, Sequence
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
_KINDS = ("npc", "player")


def _kind_of(who: Character | Identity) -> str:
    return "NPC" if who.npc else "player"


def told_apart(characters: Sequence[Character | Identity]) -> dict[int, str]:
    """Give what to type for each, by id. Namesakes are "Rolf (player)" and "Rolf (NPC)"."""
    bearers = Counter(fold(each.name) for each in characters)

    def is_unclear(name: str) -> bool:
        return bearers[fold(name)] > 1 or fold(_bare_and_tag(name)[1]) in _KINDS

    return {c.id: f"{c.name} ({_kind_of(c)})" if is_unclear(c.name) else c.name for c in characters}


def _bare_and_tag(name: str) -> tuple[str, str]:
    """Split a label such as "Orc (foes, down)" into "Orc" and "foes"."""
    bare, bracket, tag = name.removesuffix(")").removesuffix(", down").rpartition(" (")
    return (bare, tag) if bracket else ("", "")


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
        if len(in_full := self.in_full(name)) == 1:
            return in_full[0]
        key, fits = fold(name), in_full or self.answering_to(name)
        fits = [each for each in fits if not (struck_by and each.id == struck_by.id)]
        fits = fits if in_full else _chosen_first(key, fits)
        here = [c for c in fits if c.fighting and c.fighting.channel == self.channel]
        if len(fits := here or fits) != 1:
            return None
        is_sure = here or in_full or not struck_by or short_names_of(fits[0]).is_surely(key)
        return fits[0] if is_sure else None

    def fitting(self, name: str) -> list[Character]:
        """List those with this full name or, if there are none, with this short one."""
        return self.in_full(name) or self.answering_to(name)

    def answering_to(self, name: str) -> list[Character]:
        """List those that a short name may mean. To a player, an unmet NPC's name is no one's."""
        return [each for each in self.changes.answering_to(name) if self.knows_of(each)]

    def meant_by(self, name: str, *, rather_owned_by: int | None) -> Character | None:
        """Find a character by full or short name, and refuse a name that fits several."""
        in_full = self.in_full(name)
        fits = in_full or self.answering_to(name)
        fits = [each for each in fits if each.owner == rather_owned_by] or fits
        fits = fits if in_full else _chosen_first(fold(name), fits)
        if fits[1:]:
            names = [*told_apart(fits).values()][:MOST_LISTED]
            more = ["someone else"] if fits[MOST_LISTED:] else []
            raise Refusal(f"{quoted(name)} could be {series(names + more)}. Give the full name.")
        return fits[0] if fits else None

    def like(self, name: str) -> dict[int, str]:
        """Name the characters that a mistyped name may have meant, by id."""
        known = self.store.characters.search(met_in=self.met_in, limit=MOST_NAMES_COMPARED)
        keys, typed = dict.fromkeys(fold(each.name) for each in known), fold(name)
        short = [fold(each.name) for each in self.fitting(name)]
        partly = [key for key in keys if 1 < len(typed) <= len(key) and f" {typed}" in f" {key}"]
        likely = [*dict.fromkeys([*short, *partly, *near_matches(typed, keys, 3, 0.72)])]
        return told_apart([c for key in likely[:MOST_LISTED] for c in self.known_as(key)])

    def known_as(self, name: str) -> list[Character]:
        """List those with just this name. A player's character and an NPC can share one."""
        return [each for each in self.changes.named(name) if self.knows_of(each)]

    def in_full(self, name: str) -> list[Character]:
        """Find characters by full name, or by an autocomplete label such as "Orc (foes)"."""
        bare, tag = _bare_and_tag(name)
        tagged = (
            [each for each in self.known_as(bare) if fold(tag) in _tags_of(each)] if bare else []
        )
        # Whoever calls a character "Rolf (NPC)" must not catch what is meant for the NPC Rolf.
        return tagged if tagged and fold(tag) in _KINDS else self.known_as(name) or tagged

    def label_of(self, character: Character) -> str:
        return told_apart(self.known_as(character.name)).get(character.id, character.name)


def _tags_of(character: Character) -> list[str]:
    side = character.seat and character.seat.side
    return [fold(tag) for tag in (_kind_of(character), side, short_name_of(character)) if tag]
