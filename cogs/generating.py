"""Slash commands are made from the systems' declarations, so that the two cannot differ."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from discord import app_commands
from pydantic.fields import FieldInfo

from bot.rules.base.errors import validated
from bot.rules.base.fields import (
    Suggested,
    Values,
    marker_of,
    type_of,
    typed_fields,
)
from bot.rules.base.model import Frozen, Word
from bot.rules.base.text import tidy
from bot.table.history.recorder import PlayOptions
from cogs.base import Interaction
from cogs.options import ABOUT_CHARACTER, OWN_CHARACTERS, Listed, choices

Given = dict[str, Any]
SlashCommand = app_commands.Command[Any, ..., None]


@dataclass(frozen=True)
class SlashOption:
    kind: Any  # This is a type or a transformer.
    about: str
    required: bool = False
    choices: Values | None = None


def option_for(field: FieldInfo, *, required: bool | None = None) -> SlashOption:
    """Make the option for a field that only one system has."""
    kind, about = type_of(field), field.description or ""
    required = field.is_required() if required is None else required
    if suggested := marker_of(field, Suggested):
        return SlashOption(Listed(suggested.values), about, required)
    if isinstance(kind, type) and issubclass(kind, Word):
        return SlashOption(str, about, required, kind.labels())
    return SlashOption(_with_range(field) if kind is int else kind, about, required)


def _with_range(field: FieldInfo) -> Any:
    """Discord then stops a number that is out of range while it is still being typed."""
    low, high = (
        next((getattr(each, bound) for each in field.metadata if hasattr(each, bound)), None)
        for bound in ("ge", "le")
    )
    return int if low is None or high is None else app_commands.Range[int, low, high]


def options_of(model: type[Frozen]) -> dict[str, SlashOption]:
    return {name: option_for(field) for name, field in typed_fields(model).items()}


CHARACTER = {"character": SlashOption(OWN_CHARACTERS, ABOUT_CHARACTER)}
PLAY_OPTIONS = options_of(PlayOptions)


def take(given: Given, names: Iterable[str]) -> Given:
    """Remove these options from those given, and return them."""
    return {name: given.pop(name) for name in names if name in given}


def take_play_options(given: Given) -> PlayOptions:
    return validated(PlayOptions, take(given, PLAY_OPTIONS))


def generate(
    name: str,
    about: str,
    options: Mapping[str, SlashOption],
    run: Callable[[Interaction, Given], Awaitable[None]],
) -> SlashCommand:
    """Make a slash command that calls `run` with the options that were filled in."""

    async def callback(interaction: Interaction, **given: Any) -> None:
        tidied = {name: tidy(v) if isinstance(v, str) else v for name, v in given.items()}
        await run(interaction, {name: v for name, v in tidied.items() if v not in (None, "")})

    # discord.py reads a command's options from its callback's signature.
    parameter = inspect.Parameter
    parameters = [parameter("interaction", parameter.POSITIONAL_OR_KEYWORD)]
    for option_name, option in options.items():
        default = parameter.empty if option.required else None
        parameters.append(
            parameter(option_name, parameter.KEYWORD_ONLY, annotation=option.kind, default=default)
        )
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    made: SlashCommand = app_commands.Command(name=name, description=about, callback=callback)
    app_commands.describe(**{name: option.about for name, option in options.items()})(made)
    app_commands.choices(**{n: choices(o.choices) for n, o in options.items() if o.choices})(made)
    return made
