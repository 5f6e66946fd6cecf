"""Everything that the rules read, return or store is built on these immutable models."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer, ValidationInfo

from bot.rules.base.text import slug

T = TypeVar("T")


class Frozen(BaseModel):
    # An unknown key is an error: dropping it would lose stored data without a word.
    model_config = ConfigDict(frozen=True, extra="forbid")

    def replace(self, **changes: Any) -> Self:
        """Return a changed copy. Its values are not checked until it is stored."""
        if unknown := [name for name in changes if name not in self.__dict__]:
            raise TypeError(f"{type(self).__name__} has no field {', '.join(sorted(unknown))}")
        return self.model_copy(update=changes)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Pydantic deep-copies a default for each new model, which nothing immutable needs."""
        return self


Families = Mapping[str, Mapping[str, type[Frozen]]]
"""For each tag, such as an action's `do`, this maps the tag's values to their classes."""


def read_by(tag: str) -> BeforeValidator:
    """Read a stored model back as its own class. Validation needs `Families` as its context."""

    def revive(value: Any, info: ValidationInfo) -> Any:
        if not isinstance(value, dict):
            return value
        families: Families = info.context or {}
        fields = dict(value)
        return families[tag][fields.pop(tag)].model_validate(fields, context=families)

    return BeforeValidator(revive)


def written_with(tag: str) -> PlainSerializer:
    """Store a model's own fields, with the class variable that names its class."""

    def dump(model: Frozen) -> dict[str, Any]:
        return {tag: getattr(model, tag), **model.model_dump(mode="json", exclude_defaults=True)}

    return PlainSerializer(dump)


def by_unique_name(named: Iterable[tuple[str, T]], what: str) -> dict[str, T]:
    """One thing may be listed twice, but two things may not share a name."""
    found: dict[str, T] = {}
    for name, thing in named:
        if found.setdefault(name, thing) is not thing:
            raise ValueError(f"two {what} are called {name!r}")
    return found


class Word(StrEnum):
    """A word is one of a fixed set of values, which people can type in any letter case."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((word for word in cls if slug(word) == slug(str(value))), None)

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()

    @classmethod
    def labels(cls) -> dict[str, str]:
        return {word.value: word.label for word in cls}
