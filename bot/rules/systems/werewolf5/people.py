"""Not everyone is a Garou, and an NPC may have a few whole pools in place of Attributes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from pydantic import model_validator

from bot.rules.base.errors import Missing, pick
from bot.rules.base.fields import number_field, text_field
from bot.rules.base.model import Word
from bot.rules.base.text import label_of, series, slug
from bot.rules.sheets.display import Row, Section
from bot.rules.sheets.effects import Part
from bot.rules.sheets.traits import MOST_DOTS
from bot.rules.systems.garou.nature import Auspice
from bot.rules.systems.werewolf5.traits import (
    ATTRIBUTES,
    EVERY_ATTRIBUTE,
    EVERY_SKILL,
    LARGEST_POOL,
    RENOWN,
    SKILLS,
    Traits,
    group_of,
)

POWER = "power"
_STANDARD = tuple(group.lower() for group in ATTRIBUTES)
_OTHER_NAMES = {"kinfolk": "kin", "mortal": "human", "fomori": "fomor", "werewolf": "garou"}


class Creature(Word):
    GAROU = "garou"
    HUMAN = "human"
    KIN = "kin"
    FOMOR = "fomor"
    ANIMAL = "animal"
    SPIRIT = "spirit"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return super()._missing_(_OTHER_NAMES.get(slug(str(value)), value))

    @classmethod
    def called(cls, text: object) -> Self | None:
        return cls._missing_(text)


_NO_AUSPICE = f"A Garou needs an auspice. For anyone else, give kind: {series([*Creature][1:])}."


def _pool(about: str) -> Any:
    return number_field(about, 1, LARGEST_POOL, default=None)


def _difficulty(about: str) -> Any:
    return number_field(f"An NPC's General Difficulty, {about}", 1, 10, default=None)


class Person(Traits):
    """On a sheet with standard pools, a Skill's rating is its whole exceptional pool."""

    kind: Creature = text_field("A Garou, if left out", None, default=Creature.GAROU)
    auspice: Auspice | None = text_field("The moon a Garou was born under", None, default=None)
    physical_pool: int | None = _pool("An NPC's standard Physical pool, in place of Attributes")
    social_pool: int | None = _pool("An NPC's standard Social pool, in place of Attributes")
    mental_pool: int | None = _pool("An NPC's standard Mental pool, in place of Attributes")
    spirit_power: int | None = _pool("A spirit's Power, which it rolls for everything")
    general_difficulty: int | None = _difficulty("at what they are good at")
    lesser_difficulty: int | None = _difficulty("at anything else")

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.is_garou and not self.auspice:
            raise ValueError(_NO_AUSPICE)
        for skill in () if self.standard_pools else EVERY_SKILL:
            if getattr(self, skill) > MOST_DOTS:
                why = f"should be at most {MOST_DOTS}, unless the sheet has standard pools."
                raise ValueError(f"{label_of(skill)} {why}")
        return self

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        typed = given.get("kind", Creature.GAROU)
        kind = Creature.called(typed) or pick(str(typed), Creature.labels(), "kind")
        if kind == Creature.GAROU and not given.get("auspice"):
            raise Missing(_NO_AUSPICE, "auspice", "kind")
        return {}

    def remarks_on(self, given: Mapping[str, Any]) -> list[str]:
        remarks = super().remarks_on(given)
        if self.kind is Creature.SPIRIT and not self.standard_pools:
            remarks.append("It has no Power, so rolls Attributes. /sheet set spirit_power adds it.")
        for key, dice in self.standard_pools.items():
            if key != POWER and not getattr(self, f"{key}_pool"):
                remarks.append(f"No {label_of(key)} pool was given, so it is the lowest: {dice}.")
        return remarks

    def implausible(self) -> Iterator[tuple[str, str]]:
        pools = EVERY_SKILL if self.standard_pools else ()
        return (doubt for doubt in super().implausible() if doubt[0] not in pools)

    @property
    def is_garou(self) -> bool:
        return self.kind is Creature.GAROU

    def has_use_for(self, field: str) -> bool:
        if field in RENOWN:
            return self.is_garou
        replaced = self.standard_pools and field in EVERY_ATTRIBUTE
        return not replaced and super().has_use_for(field)

    @property
    def standard_pools(self) -> dict[str, int]:
        """It is empty for someone who rolls Attributes."""
        if self.spirit_power:
            return {POWER: self.spirit_power}
        pools = {key: getattr(self, f"{key}_pool") for key in _STANDARD}
        lowest = min(filter(None, pools.values()), default=0)
        return {key: dice or lowest for key, dice in pools.items()} if lowest else {}

    def _trait_keys(self) -> tuple[str, ...]:
        keys = super()._trait_keys()
        if not self.is_garou:
            keys = tuple(key for key in keys if key not in RENOWN)
        if pools := self.standard_pools:
            return (*dict.fromkeys([*pools, *_STANDARD]), *keys)
        return keys

    def base_rating(self, key: str) -> int:
        pools = self.standard_pools
        if pools and key not in self.own_traits and key in (POWER, *_STANDARD):
            return pools.get(POWER) or pools[key]
        return super().base_rating(key)

    def rolled_as(self, traits: Sequence[str]) -> tuple[str, ...]:
        """Put the standard pool first. The Skill chooses it, so that shooting is Physical."""
        named = [key for key in traits if key in _STANDARD]
        group = group_of(traits, SKILLS, ATTRIBUTES).lower()
        first = named[:1] or [group] if self.standard_pools else []
        return (*filter(None, first), *traits)

    def dice_in(self, traits: Sequence[str]) -> list[Part]:
        """One standard or exceptional pool stands for all the traits that a test names."""
        pools = self.standard_pools
        standard = POWER if POWER in pools else next((k for k in traits if k in pools), None)
        if not (traits and standard):
            return [part for key in traits for part in self.parts_of(key)]
        exceptional = [key for key in traits if key in EVERY_SKILL or key in self.own_traits]
        best = max([standard, *exceptional], key=self.base_rating)
        return [
            Part(self.base_rating(best), self.label(best), rating=True),
            *self.changes_to("trait", [standard, *traits]),
        ]

    def trait_sections(self) -> Iterator[Section]:
        pools = self.standard_pools
        if pools:
            yield Section("Standard pools", self._pool_rows([*pools]))
            yield Section("Exceptional pools", self._pool_rows([*EVERY_SKILL, *self.own_traits]))
        for section in super().trait_sections():
            if self.is_garou if section.title == "Renown" else not pools:
                yield section
        difficulties = filter(None, (self.general_difficulty, self.lesser_difficulty))
        if shown := "/".join(map(str, difficulties)):
            yield Section("General Difficulty", [Row(shown)])

    def _pool_rows(self, keys: Sequence[str]) -> list[Row]:
        return [Row(f"{r.label} {r.dots}", note=r.note) for r in self.trait_rows(keys) if r.dots]
