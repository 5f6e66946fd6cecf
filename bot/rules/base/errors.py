"""A refusal tells the user why the bot says no, and what to do instead."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from bot.rules.base.action import Button
from bot.rules.base.fields import Choices, Typed, Values, marker_of
from bot.rules.base.text import NAME_LIMIT, clip, fold, quoted, series, slug, tidy

M = TypeVar("M", bound=BaseModel)


class Refusal(Exception):
    """The message is shown privately, in plain text, and nothing is changed."""

    def __init__(self, message: str, buttons: Iterable[Button] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.buttons = tuple(buttons)


class Question(Refusal):
    """The action can go on once the user presses a button to say what was meant.

    With `most`, the buttons are shown as a select, in which up to that many can be chosen.
    """

    def __init__(self, message: str, buttons: Iterable[Button] = (), most: int = 0) -> None:
        super().__init__(message, buttons)
        self.most = most


class Missing(Refusal):
    """A new sheet cannot be made until one of these fields is given."""

    def __init__(self, message: str, *fields: str) -> None:
        super().__init__(message)
        self.fields = fields


def check_size(what: str, size: int, most: int, units: str = "characters") -> None:
    if size > most:
        raise Refusal(f"{what} can have at most {most:,} {units}; that has {size:,}.")


def pick(text: str, values: Values, what: str) -> str:
    """Find the value that `text` means, by its own name or its displayed one."""
    if text in values:
        return text
    wanted = slug(text)
    for value, label in values.items():
        if wanted in (slug(value), slug(label)):
            return value
    raise Refusal(f"{quoted(text)} is not one of the choices for {what}. Use {series(values)}.")


def checked_name(text: str) -> str:
    name = tidy(text)
    check_size("A name", len(name), NAME_LIMIT)
    if not fold(name):
        raise Refusal("A name needs at least one visible character.")
    return name


def decoded(data: bytes, if_not_text: str) -> str:
    from ftfy import guess_bytes  # It is slow to load, and only uploads need it.

    # No editor writes these bytes in bulk, and ftfy takes quadratic time over them.
    if len(re.split(rb"\xc0\x80|\xed[\xa0-\xaf]", data, maxsplit=1_000)) > 1_000:
        raise Refusal(if_not_text)
    try:
        text = guess_bytes(data)[0].removeprefix("\ufeff")
    except UnicodeError:
        raise Refusal(if_not_text) from None
    if "\0" in text:
        raise Refusal(if_not_text)
    return text


def validated(
    model: type[M], values: Mapping[str, Any], labels: Mapping[str, str] | None = None
) -> M:
    """Build a model from users' values, or refuse and name the field at fault, by its label."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        faults = {}
        for each in error.errors(include_url=False)[:3]:
            first, *rest = [*map(str, each["loc"])] or [""]
            field = clip(tidy(".".join([(labels or {}).get(first, first), *rest])), 60)
            faults[field] = _fault(field, each)
        raise Refusal(" ".join(faults.values())) from None


def from_options(model: type[M], options: Typed, game: str) -> M:
    """Build a model from a command's options, with each choice spelt as the rules spell it."""
    spelt = dict(options)
    for name, value in options.items():
        if choices := marker_of(model.model_fields[name], Choices):
            value = choices.aliases.get(slug(str(value)), str(value))
            spelt[name] = pick(value, choices.values, f"{name} in {game}")
    return validated(model, spelt)


def _fault(field: str, error: Mapping[str, Any]) -> str:
    if error["type"] == "missing":
        return f"{field} is missing."
    if error["type"] == "extra_forbidden":
        return f"{field} is not a known field."
    if error["type"] == "value_error":
        return f"{field}: {error['ctx']['error']}".removeprefix(": ")
    if error["type"] == "too_long":
        most, given = error["ctx"]["max_length"], error["input"]
        units = "characters" if isinstance(given, str) else "entries"
        return f"{field} can have at most {most:,} {units}; that has {len(given):,}."
    rule = error["msg"].removeprefix("Input ").removeprefix("String ").split(", unable")[0]
    rule = rule.replace("less than or equal to", "at most")
    rule = rule.replace("greater than or equal to", "at least")
    rule = rule.replace("a valid integer", "a whole number").replace("a valid tuple", "a list")
    rule = rule.replace("a valid boolean", "yes or no").replace("'", "")
    return f"{field} {rule}, not {quoted(str(error['input']))}."
