"""A house rule is a setting that a table can change."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class HouseRule:
    name: str
    about: str
    values: tuple[str, ...]  # The first is the default.
    held_in_combat: bool = False  # A combat finishes under the value that it began with.

    def of(self, house: Mapping[str, str]) -> str:
        return house.get(self.name, self.values[0])
