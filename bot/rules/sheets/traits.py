"""Some sheets rate their traits in dots, and a roll names the traits that it uses."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from typing import Annotated, ClassVar

from pydantic import Field

from bot.rules.base.errors import Refusal
from bot.rules.base.text import quoted, slug
from bot.rules.sheets.belongings import Line
from bot.rules.sheets.display import Row, Section
from bot.rules.sheets.effects import MOST_CHANGE, Change, Part, Source, Stat, total_of
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.plans import Clause, Success
from bot.rules.sheets.scopes import roll_kind_called

MOST_DOTS = 10


class TraitSheet(FullSheet):
    groups: ClassVar[Mapping[str, tuple[str, ...]]]  # This lists the fields under each heading.
    own_ratings: ClassVar = range(MOST_DOTS + 1)

    specialties: dict[str, Annotated[Line, Field(max_length=100)]] = Field(default_factory=dict)

    def check(self) -> None:
        super().check()
        if unknown := self.specialties.keys() - self.trait_names().keys():
            raise Refusal(f"specialties: there is no trait {quoted(min(unknown))}.")

    def _trait_keys(self) -> tuple[str, ...]:
        return (*chain(*self.groups.values()), *super()._trait_keys())

    def raisable(self) -> dict[str, str]:
        numbers, own = super().raisable(), {*self.own_traits, *self.own_pools}
        traits = (key for key in self._trait_keys() if key in numbers)
        return {key: numbers[key] for key in traits if key in own or self.has_use_for(key)}

    def parts_of(self, key: str) -> list[Part]:
        """List a trait's rating, and everything that changes it now."""
        return [
            Part(self.base_rating(key), self.label(key), rating=True),
            *self.changes_to("trait", [key]),
        ]

    def rating(self, key: str) -> int:
        return total_of(self.parts_of(key))

    def counts(self, change: Change) -> bool:
        on = change.on
        return not on or change.what == "cannot" or self.scope_called(on) == on

    def weapon_called(self, name: str) -> str | None:
        """Give the key of the weapon with this name, if the game or the sheet has one."""
        return None

    def scope_called(self, name: str) -> str | None:
        """Find the trait, group, kind of roll or weapon that a change names."""
        traits = self.traits_called(name)
        if traits and slug(traits[0]) == slug(name):
            return traits[0]
        if name in map(str.lower, self.groups):
            return name
        shortened = traits[0] if len(traits) == 1 else None
        return roll_kind_called(name) or self.weapon_called(name) or shortened

    def change_for(self, clause: Clause, amount: int) -> Change:
        assert clause.change
        change = clause.change.replace(amount=max(-MOST_CHANGE, min(MOST_CHANGE, amount)))
        if not change.on or change.what == "cannot":
            return change
        on = self.scope_called(change.on) or change.on
        # In "+1 to all rolls", what goes up is the dice.
        rolls = change.what == "trait" and on not in self.with_groups(self.trait_names())
        weapon = change.on if on == self.weapon_called(change.on) else ""
        return change.replace(on=str(on), weapon=weapon, what="dice" if rolls else change.what)

    def sources_of(self, what: Stat) -> Iterator[Source]:
        yield from super().sources_of(what)
        if not (always_on := self.always_on):
            return
        for stat in (what, "trait") if what == "dice" else (what,):
            for power, clause in always_on.get(stat, ()):
                # A trait's own rating is used, since its changes may be what is being asked for.
                amount = clause.amount.worth(Success(), self._base_rating_called)
                if (change := self.change_for(clause, amount)).what == what:
                    yield Source(id(clause), power.name, change)

    def _base_rating_called(self, name: str) -> int:
        return sum(map(self.base_rating, self.traits_called(name)[:1]))

    def with_groups(self, traits: Collection[str]) -> Collection[str]:
        """Add the name of each group that one of the traits is in, such as "social"."""
        groups = (name.lower() for name, keys in self.groups.items() if set(keys) & set(traits))
        return {*traits, *groups}

    def specialties_in(self, traits: Collection[str]) -> list[str]:
        return [self.specialties[key] for key in traits if self.specialties.get(key)]

    def trait_rows(self, keys: Collection[str], *, unrated_too: bool = False) -> list[Row]:
        rows = []
        for key in keys:
            base, now = self.base_rating(key), self.rating(key)
            notes = [self.specialties.get(key, ""), f"now {now}" if now != base else ""]
            if base or now or key in self.specialties or unrated_too:
                rows.append(Row(self.label(key), base, "; ".join(filter(None, notes))))
        return rows

    def trait_sections(self) -> Iterator[Section]:
        for title, keys in {**self.groups, "Other traits": tuple(self.own_traits)}.items():
            yield Section(title, self.trait_rows(keys))

    def sections_in_full(self, titles: Collection[str]) -> list[Section]:
        """Give the sheet's sections, with every trait under these headings, rated or not."""
        return [
            Section(title, self.trait_rows(self.groups[title], unrated_too=True))
            if title in titles
            else Section(title, rows)
            for title, rows in self.sections()
        ]
