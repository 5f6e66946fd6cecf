"""Slash-command options made from the models that check them, so that the two cannot differ."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass
from types import NoneType
from typing import Any, TypeVar, get_args

import discord
from discord import app_commands
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from bot.rules.model import Suggested, Word
from bot.rules.refusal import validated
from bot.rules.system import Values
from bot.rules.words import tidy
from bot.table import suggest
from bot.table.desk import Desk
from bot.table.request import Manner
from bot.ui.front import Choices, Front, matching

M = TypeVar("M", bound=BaseModel)
Given = dict[str, Any]
Suggest = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]


@dataclass(frozen=True)
class Option:
    kind: Any
    about: str
    required: bool = False
    suggest: Suggest | None = None
    choices: Values | None = None

    @classmethod
    def of(cls, field: FieldInfo, *, required: bool | None = None) -> "Option":
        kind = next(
            k for k in get_args(field.annotation) or [field.annotation] if k is not NoneType
        )
        about = field.description or ""
        required = field.is_required() if required is None else required
        if suggested := [each.values for each in field.metadata if isinstance(each, Suggested)]:
            return cls(str, about, required, fixed(suggested[0]))
        if isinstance(kind, type) and issubclass(kind, Word):
            return cls(str, about, required, choices=kind.labels())
        return cls(kind, about, required)

    def fixed_choices(self) -> Choices:
        return [app_commands.Choice(name=n, value=v) for v, n in (self.choices or {}).items()]


def options_of(model: type[BaseModel]) -> dict[str, Option]:
    return {name: Option.of(f) for name, f in model.model_fields.items() if f.description}


def fixed(values: Values) -> Suggest:
    async def offer(interaction: discord.Interaction, typed: str) -> Choices:
        return matching(values, typed)

    return offer


def looked_up(front: Front, look: Callable[[Desk, str, Given], Values]) -> Suggest:
    """`look` gets the text typed so far, and the options already filled in."""

    async def offer(interaction: discord.Interaction, typed: str) -> Choices:
        filled = _cleaned(dict(iter(interaction.namespace)))
        return await front.suggest(interaction, typed, lambda desk: look(desk, typed, filled))

    return offer


def character_option(
    front: Front,
    about: str = "Default: your active character",
    *,
    anyones: bool = False,
    required: bool = False,
) -> dict[str, Option]:
    names = looked_up(
        front, lambda desk, typed, _: suggest.characters(desk, typed, anyones=anyones)
    )
    return {"character": Option(str, about, required, names)}


def play_options(front: Front) -> dict[str, Option]:
    return character_option(front) | options_of(Manner)


def take(model: type[M], given: Given, **more: Any) -> M:
    """Build a model from those of the given options that are its fields."""
    return validated(model, {k: v for k, v in given.items() if k in model.model_fields} | more)


def command(
    name: str,
    about: str | None,
    options: Mapping[str, Option],
    run: Callable[[discord.Interaction, Given], Awaitable[None]],
) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **given: Any) -> None:
        await run(interaction, _cleaned(given))

    parameter = inspect.Parameter
    parameters = [
        parameter(
            option_name,
            parameter.KEYWORD_ONLY,
            annotation=option.kind,
            default=parameter.empty if option.required else None,
        )
        for option_name, option in options.items()
    ]
    first = parameter("interaction", parameter.POSITIONAL_OR_KEYWORD)
    # discord.py reads a command's options from its callback's signature.
    callback.__signature__ = inspect.Signature([first, *parameters])  # type: ignore[attr-defined]
    made: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=(about or "").removesuffix("."), callback=callback
    )
    app_commands.describe(**{name: option.about for name, option in options.items()})(made)
    app_commands.choices(**{name: o.fixed_choices() for name, o in options.items() if o.choices})(
        made
    )
    app_commands.autocomplete(**{name: o.suggest for name, o in options.items() if o.suggest})(made)
    return made


def group(name: str, about: str, *members: Any) -> app_commands.Group:
    made = app_commands.Group(name=name, description=about)
    for member in members:
        made.add_command(member)
    return made


def _cleaned(given: Given) -> Given:
    tidied = {name: tidy(v) if isinstance(v, str) else v for name, v in given.items()}
    return {name: value for name, value in tidied.items() if value is not None and value != ""}
