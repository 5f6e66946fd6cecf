"""What every system's sheet has in common."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BeforeValidator, SerializeAsAny, model_validator

from bot.rules.model import Frozen, Kinds, Usual
from bot.rules.refusal import validated
from bot.rules.words import figures

_SHEETS = Kinds("system")


class Gauge(NamedTuple):
    name: str
    current: int
    maximum: int


class Sheet(Frozen):
    """Fields with a description are the ones that `/sheet set` can edit."""

    system: str
    pools: ClassVar[Mapping[str, str]] = {}  # field to label; each has a `_max` beside it
    overflowing: ClassVar[tuple[str, ...]] = ()  # pools that may pass their `_max`

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        _SHEETS.add(cls)

    @model_validator(mode="after")
    def _pools_fit(self) -> Self:
        for pool in self.pools:
            current, maximum = getattr(self, pool), getattr(self, f"{pool}_max")
            if (current is None) != (maximum is None):
                raise ValueError(f"{pool} and {pool}_max go together.")
            if current is not None and current > maximum and pool not in self.overflowing:
                raise ValueError(f"{pool} is {current}, over {pool}_max, which is {maximum}.")
        return self

    @classmethod
    def new(cls, given: Mapping[str, Any]) -> Self:
        """A fresh sheet with full pools, from the options of `/sheet new`."""
        values = cls.defaults(given) | dict(given)
        for pool in cls.pools:
            full = given.get(pool, values.get(f"{pool}_max"))
            values[pool] = values[f"{pool}_max"] = full
        return validated(cls, values)

    @classmethod
    def defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Starting values that depend on other fields."""
        return {}

    @classmethod
    def editable(cls) -> dict[str, str]:
        return {name: f.description for name, f in cls.model_fields.items() if f.description}

    def implausible(self) -> Iterator[tuple[str, str]]:
        """Each field that looks like a slip, and why."""
        for name, field in type(self).model_fields.items():
            value = getattr(self, name)
            for usual in field.metadata:
                if isinstance(usual, Usual) and value and not usual.low <= value <= usual.high:
                    yield name, f"{name} is {figures(value)}; {usual.low} to {usual.high} is usual."

    def gauges(self) -> list[Gauge]:
        return [
            Gauge(label, getattr(self, pool), getattr(self, f"{pool}_max"))
            for pool, label in self.pools.items()
            if getattr(self, pool) is not None
        ]

    def states(self) -> list[str]:
        """What anyone watching can see. Shown for NPCs too, so it holds no ratings."""
        return []

    def in_force(self) -> list[str]:
        """Numbers that every reply repeats."""
        return []

    def details(self) -> list[str]:
        """The rest of the sheet, a line at a time."""
        return []

    def card_names(self) -> list[str]:
        return []

    @property
    def standing(self) -> bool:
        """Still worth attacking."""
        return True


AnySheet = Annotated[SerializeAsAny[Sheet], BeforeValidator(_SHEETS.revive)]
