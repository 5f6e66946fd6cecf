"""A weapon is found by the name that a player typed, which may not be its listed one."""

from collections.abc import Callable, Collection, Mapping
from typing import Generic, NamedTuple, Protocol, TypeVar

from bot.rules.base.errors import Refusal
from bot.rules.base.text import quoted, series, slug
from bot.rules.sheets.effects import RollKind


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


W = TypeVar("W", bound=_HasName)

OTHER_WEAPON_NAMES = {"claws": "claw", "fist": "punch", "fists": "punch", "teeth": "bite"}
OTHER_WEAPON_NAMES |= {"fangs": "bite", "bites": "bite", "punches": "punch", "kicks": "kick"}
_MOST_SUGGESTED = 8


class Armoury(NamedTuple, Generic[W]):
    """This holds every weapon that one character could mean by a name. Each key is a slug."""

    ready: Mapping[str, W]  # What they can use now.
    listed: Mapping[str, W]  # The game's standard weapons.
    unusable: Collection[str]  # What they have or the game lists, but this body cannot use.
    body: str  # It finishes the sentence "That cannot be used …".

    @staticmethod
    def key_of(typed: str, ready: Collection[str]) -> str:
        """An edited autocomplete choice arrives as its whole label, such as "Claw: Strength +1"."""
        key = slug(typed) if slug(typed) in ready else slug(typed.partition(": ")[0])
        return key if key in ready else OTHER_WEAPON_NAMES.get(key, key)

    def find(self, typed: str) -> W:
        key = self.key_of(typed, self.ready)
        if key in self.ready:
            return self.ready[key]
        choices = series([each.name for each in self.ready.values()][:_MOST_SUGGESTED])
        if key in self.unusable:
            raise Refusal(f"{quoted(typed)} cannot be used {self.body}. Use {choices}.")
        if len(begun := [each for each in self.ready if key and key in each]) == 1:
            return self.ready[begun[0]]
        if key in self.listed:
            return self.listed[key]
        raise Refusal(f"{quoted(typed)} is not a weapon or manoeuvre. Use {choices}, or /gear add.")


def kinds_of_attack(name: str, *, ranged: bool, natural: bool) -> tuple[str, ...]:
    """List what a change can name to reach this attack. A Silver Klaive is also a klaive."""
    kinds = (RollKind.ATTACK, RollKind.RANGED if ranged else RollKind.CLOSE)
    names = (slug(name), slug(name.rpartition(" ")[2]))
    return (*map(str, kinds), *names, *([RollKind.NATURAL.value] if natural else []))


def best_first(
    weapons: Mapping[str, W], remembered: str, worth: Callable[[W], float]
) -> dict[str, W]:
    """An NPC uses the weapon that the GM last chose for it, or else the one that does most harm."""
    chosen = slug(remembered)
    first = chosen if chosen in weapons else max(weapons, key=lambda key: worth(weapons[key]))
    return {first: weapons[first], **weapons}
