"""This module holds a sheet of traits in dots, which are rolled by name."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from bot.rules.base.errors import Refusal, checked_name
from bot.rules.base.text import fold, label_of, near_matches, quoted, slug, unlabelled
from bot.rules.sheets.belongings import MOST_POWERS, Line, Power, PowerKind
from bot.rules.sheets.display import Row, Section
from bot.rules.sheets.effects import Change, Part, total_of
from bot.rules.sheets.sheet import Experienced

MOST_DOTS = 10
MOST_OWN_TRAITS = 50


TraitName = Annotated[str, AfterValidator(checked_name)]


@lru_cache(maxsize=64)
def _by_slug(keys: tuple[str, ...]) -> Mapping[str, str]:
    return {slug(key): key for key in keys}


class TraitSheet(Experienced):
    groups: ClassVar[Mapping[str, tuple[str, ...]]]  # This lists the fields under each heading.
    rolled_too: ClassVar[tuple[str, ...]] = ()  # These can be rolled, but are in no group.

    own_traits: dict[TraitName, Annotated[int, Field(ge=0, le=MOST_DOTS)]] = Field(
        default_factory=dict, max_length=MOST_OWN_TRAITS
    )
    specialties: dict[str, Annotated[Line, Field(max_length=100)]] = Field(default_factory=dict)
    powers: Annotated[tuple[Power, ...], Field(max_length=MOST_POWERS)] = ()

    @property
    def costs(self) -> tuple[str, ...]:
        """List what a power can be paid with."""
        raise NotImplementedError

    def check(self) -> None:
        fields = {slug(name) for name in self.editable()}
        own = [slug(name) for name in self.own_traits]
        for name in self.own_traits:
            if slug(name) in fields or own.count(slug(name)) > 1 or not slug(name)[:1].isalpha():
                raise Refusal(f"{quoted(name)} cannot be a trait of the character's own.")
        if unknown := self.specialties.keys() - self.trait_names().keys():
            raise Refusal(f"specialties: there is no trait {quoted(min(unknown))}.")
        if len({fold(power.name) for power in self.powers}) < len(self.powers):
            raise Refusal("Two powers have the same name. Keep one.")

    def trait_names(self) -> dict[str, str]:
        """Map the key of everything that can be rolled to its label."""
        return {key: self.label(key) for key in self._trait_keys()}

    def _trait_keys(self) -> tuple[str, ...]:
        return (*chain(*self.groups.values()), *self.rolled_too, *self.own_traits)

    def label(self, key: str) -> str:
        return key if key in self.own_traits else label_of(key)

    def traits_called(self, typed: str) -> list[str]:
        """Find the trait with this name, or else every trait whose name begins with it."""
        wanted = slug(self.other_names.get(slug(typed), typed))
        keys = _by_slug(self._trait_keys())
        if wanted in keys:
            return [keys[wanted]]
        return [key for each, key in keys.items() if wanted and each.startswith(wanted)]

    def traits_like(self, typed: str) -> list[str]:
        keys = _by_slug(self._trait_keys())
        return [keys[each] for each in near_matches(slug(typed), keys, 3, 0.7)]

    def base_rating(self, key: str) -> int:
        if key in self.own_traits:
            return self.own_traits[key]
        rating: int = getattr(self, f"{key}_max", None) or getattr(self, key)
        return rating

    def parts_of(self, key: str) -> list[Part]:
        """List a trait's rating, and everything that changes it now."""
        return [
            Part(self.base_rating(key), self.label(key), rating=True),
            *self.changes_to("trait", [key]),
        ]

    def rating(self, key: str) -> int:
        return total_of(self.parts_of(key))

    def counts(self, change: Change) -> bool:
        return not change.on or change.on in self.with_groups(self.trait_names())

    def with_groups(self, traits: Collection[str]) -> Collection[str]:
        """Add the name of each group that one of the traits is in, such as "social"."""
        groups = (name.lower() for name, keys in self.groups.items() if set(keys) & set(traits))
        return {*traits, *groups}

    def specialties_in(self, traits: Collection[str]) -> list[str]:
        return [self.specialties[key] for key in traits if self.specialties.get(key)]

    def power_called(self, typed: str) -> Power | None:
        powers = {fold(power.name): power for power in self.powers}
        begun = [power for name, power in powers.items() if f" {fold(typed)}" in f" {name}"]
        named = powers.get(fold(typed)) or powers.get(fold(unlabelled(typed)))
        return named or (begun[0] if len(begun) == 1 else None)

    def trait_rows(self, keys: Collection[str]) -> list[Row]:
        rows = []
        for key in keys:
            base, now = self.base_rating(key), self.rating(key)
            notes = [self.specialties.get(key, ""), f"now {now}" if now != base else ""]
            if base or now or key in self.specialties:
                rows.append(Row(self.label(key), base, "; ".join(filter(None, notes))))
        return rows

    def trait_sections(self) -> Iterator[Section]:
        for title, keys in {**self.groups, "Other traits": tuple(self.own_traits)}.items():
            yield Section(title, self.trait_rows(keys))
        for kind, title in _POWER_HEADINGS.items():
            powers = (power for power in self.powers if power.kind is kind)
            yield Section(title, [Row(power.name, note=power.summary()) for power in powers])


_POWER_HEADINGS = {
    PowerKind.GIFT: "Gifts and powers",
    PowerKind.RITE: "Rites",
    PowerKind.FETISH: "Fetishes",
    PowerKind.ROLL: "Saved rolls",
}
