"""Users may type these fields. Each one's description becomes its slash option's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args

from pydantic import BaseModel, Field
from pydantic.fields import FieldInfo

T = TypeVar("T")

DESCRIPTION_LIMIT = 100  # Discord allows no more.

Values = Mapping[str, str]  # This maps each value that an option takes to its displayed name.
Typed = Mapping[str, str | int | bool]  # This holds a command's options as they were typed.
Rounds = Annotated[int, Field(ge=0, le=999)]
Tally = Annotated[int, Field(ge=0, le=9_999)]


@dataclass(frozen=True)
class Usual:
    """A legal figure outside this range is probably a slip."""

    low: int
    high: int


@dataclass(frozen=True)
class Suggested:
    """Autocomplete offers these values, but the field also takes others."""

    values: Values


@dataclass(frozen=True)
class Choices(Suggested):
    """The field takes only these values."""

    aliases: Values  # These other spellings are accepted, but not listed.


class NamesCharacter:
    """A field with this marker autocompletes with the names of characters."""


def number_field(about: str, low: int, high: int, **field: Any) -> Any:
    return Field(description=about, ge=low, le=high, **field)


def rating_field(about: str, low: int, high: int, usual: tuple[int, int], **field: Any) -> Any:
    """Declare a number on a sheet. The bot asks before it accepts one outside `usual`."""
    return _marked(number_field(about, low, high, **field), Usual(*usual))


def dots_field(about: str, default: int = 0, usual: int = 6) -> Any:
    return rating_field(about, 0, 10, (0, usual), default=default)


def text_field(about: str, longest: int | None = 100, **field: Any) -> Any:
    return Field(description=about, max_length=longest, **field)


def choice_field(about: str, values: Values, aliases: Values | None = None, **field: Any) -> Any:
    """Declare a field that takes one of a few words, or that word's displayed name."""
    return _marked(text_field(about, **field), Choices(values, aliases or {}))


def word_field(about: str, values: Values, default: object) -> Any:
    """Declare a choice whose type is a `Word`."""
    return choice_field(about, values, longest=None, default=default)


def character_field(about: str) -> Any:
    return _marked(text_field(about, default=None), NamesCharacter())


def flag_field(about: str, *, default: bool = False) -> Any:
    return Field(description=about, default=default)


def _marked(field: FieldInfo, marker: object) -> FieldInfo:
    field.metadata.append(marker)
    return field


def marker_of(field: FieldInfo, kind: type[T]) -> T | None:
    return next((each for each in field.metadata if isinstance(each, kind)), None)


def type_of(field: FieldInfo) -> Any:
    """Return the field's type without None, so that `int | None` gives `int`."""
    kinds = get_args(field.annotation) or [field.annotation]
    return next(kind for kind in kinds if kind is not NoneType)


def typed_fields(model: type[BaseModel]) -> dict[str, FieldInfo]:
    """Users can type only the fields that have a description."""
    return {name: field for name, field in model.model_fields.items() if field.description}


def describe_together(descriptions: Iterable[str]) -> str:
    """Join the systems' descriptions of an option that they share, as many as fit."""
    first, *rest = dict.fromkeys(descriptions)
    for other in rest:
        if len(both := f"{first} / {other}") <= DESCRIPTION_LIMIT:
            first = both
    return first


def without_idle(typed: Typed, own: type[BaseModel], every: Sequence[type[BaseModel]]) -> Typed:
    """Drop another system's option if it asks for nothing, as `silver:False` does."""

    def idle(name: str) -> bool:
        fields = (model.model_fields.get(name) for model in every)
        neutral = isinstance(typed[name], bool) or not typed[name]
        return neutral and any(field and field.default == typed[name] for field in fields)

    return {name: v for name, v in typed.items() if name in own.model_fields or not idle(name)}
