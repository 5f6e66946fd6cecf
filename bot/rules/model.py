"""The immutable base of everything that the rules read, return or have stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic.fields import FieldInfo

from bot.rules.words import slug


class Frozen(BaseModel):
    # An unknown key is an error: dropping it would lose stored data without a word.
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """`model_copy(update=changes)` at a third of the cost: every step of a rule comes here."""
        changed = object.__new__(type(self))
        changed.__setstate__(
            {
                "__dict__": self.__dict__ | changes,
                "__pydantic_fields_set__": self.model_fields_set,
                "__pydantic_extra__": None,
                "__pydantic_private__": None,
            }
        )
        return changed


class Kinds:
    """A family of models, each named by the default of one field, so that JSON can say which."""

    def __init__(self, field: str) -> None:
        self._field = field
        self.by_name: dict[str, type[Any]] = {}

    def add(self, kind: type[Frozen]) -> None:
        if isinstance(name := kind.model_fields[self._field].default, str):
            self.by_name[name] = kind

    def revive(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return self.by_name[value[self._field]].model_validate(value)


class Word(StrEnum):
    """A value that people type, in any letter case."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((word for word in cls if slug(word) == slug(str(value))), None)

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()

    @classmethod
    def labels(cls) -> dict[str, str]:
        return {word.value: word.label for word in cls}


class Span(IntEnum):
    """A step of story time, shortest first."""

    ROUND = 1
    COMBAT = 2
    SCENE = 3
    HOUR = 4
    NIGHT = 5
    SESSION = 6

    @property
    def word(self) -> str:
        return self.name.lower()


@dataclass(frozen=True)
class Usual:
    """The range outside which a legal figure is probably a slip."""

    low: int
    high: int


@dataclass(frozen=True)
class Suggested:
    """Values to autocomplete for a field that also takes others."""

    values: Mapping[str, str]


def number(about: str, low: int, high: int, **field: Any) -> Any:
    """A bounded number that users may type. Its description becomes the option's."""
    return Field(description=about, ge=low, le=high, **field)


def figure(about: str, low: int, high: int, usual: tuple[int, int], **field: Any) -> Any:
    """A number on a sheet, which is queried when it falls outside `usual`."""
    info: FieldInfo = number(about, low, high, **field)
    info.metadata.append(Usual(*usual))
    return info


def typed(about: str, longest: int | None = 100, **field: Any) -> Any:
    """Text, or one of a few words, that users may type."""
    return Field(description=about, max_length=longest, **field)


def flag(about: str, *, default: bool = False) -> Any:
    return Field(description=about, default=default)


Rounds = Annotated[int, Field(ge=0, le=999)]
Tally = Annotated[int, Field(ge=0, le=9_999)]
