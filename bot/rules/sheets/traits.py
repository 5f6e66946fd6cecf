"""This module holds a sheet of traits in dots, which are rolled by name."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from typing import Annotated, ClassVar

from pydantic import Field

from bot.rules.base.errors import Refusal
from bot.rules.base.text import quoted
from bot.rules.sheets.belongings import Line
from bot.rules.sheets.display import Row, Section
from bot.rules.sheets.effects import Change, Part, total_of
from bot.rules.sheets.full_sheet import FullSheet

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
