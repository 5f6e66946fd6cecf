"""These types for slash options tidy what people type, and autocomplete it."""

from collections.abc import Callable
from typing import Any

from discord import AppCommandOptionType, ChannelType, app_commands

from bot.rules.base.errors import Refusal, validated
from bot.rules.base.fields import Values, typed_fields
from bot.rules.base.text import tidy
from bot.table.history.recorder import PlayOptions
from bot.table.queries import autocomplete
from bot.table.unit_of_work import UnitOfWork
from bot.ui.dispatcher import CHOICE_LIMIT, DispatchingBot, matching
from cogs.base import Interaction

# A look says what to offer, given the text typed so far and the options already filled in.
Look = Callable[[UnitOfWork, str, app_commands.Namespace], Values]

SentChannel = app_commands.AppCommandChannel | app_commands.AppCommandThread

ABOUT_CHARACTER = "Default: your active character"
ABOUT_PLAY_OPTION = {name: f.description or "" for name, f in typed_fields(PlayOptions).items()}


class _TooLong(Refusal, app_commands.AppCommandError):
    """discord.py would hide the message of any other kind of error from a transformer."""


class _AsSent(app_commands.Transformer[DispatchingBot]):
    """A channel is taken as Discord sent it, since the bot's cache may not hold a thread."""

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        # discord.py would list media channels too, which Discord's API no longer names.
        left_out = (ChannelType.private, ChannelType.group, ChannelType.media)
        return [each for each in ChannelType if each not in left_out]

    async def transform(self, interaction: Interaction, value: SentChannel) -> SentChannel:
        return value


AnyChannel = app_commands.Transform[SentChannel, _AsSent]


class Tidied(app_commands.Transformer[DispatchingBot]):
    longest = 2_000

    async def transform(self, interaction: Interaction, value: str) -> str:
        if len(value) > self.longest:
            raise _TooLong(f"That option can have at most {self.longest:,} characters.")
        return tidy(value)


class LookedUp(Tidied):
    """This option autocompletes from the database."""

    longest = 200

    def __init__(self, look: Look) -> None:
        self._look = look

    async def autocomplete(self, interaction: Interaction, value: Any) -> list[Any]:
        if len(typed := str(value)) > CHOICE_LIMIT:  # No choice is long enough to match.
            return []
        return await interaction.client.dispatcher.suggest(
            interaction, typed, lambda uow: self._look(uow, typed, interaction.namespace)
        )


class Listed(Tidied):
    """This option autocompletes from a fixed list."""

    def __init__(self, values: Values) -> None:
        self._values = values

    async def autocomplete(self, interaction: Interaction, value: Any) -> list[Any]:
        return matching(self._values, str(value))


def character_in(filled: app_commands.Namespace) -> str | None:
    return tidy(filled.character or "") or None


def choices(values: Values) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=value) for value, label in values.items()]


def play_options(note: str = "", faces: str = "", *, secret: bool = False) -> PlayOptions:
    return validated(PlayOptions, {"note": note, "faces": faces, "secret": secret})


OWN_CHARACTERS = LookedUp(lambda uow, typed, _: autocomplete.characters(uow, typed, anyones=False))
ALL_CHARACTERS = LookedUp(lambda uow, typed, _: autocomplete.characters(uow, typed, anyones=True))
FIGHTERS = LookedUp(lambda uow, typed, _: autocomplete.targets(uow, typed))

Text = app_commands.Transform[str, Tidied]
OwnCharacter = app_commands.Transform[str, OWN_CHARACTERS]
AnyCharacter = app_commands.Transform[str, ALL_CHARACTERS]
FighterName = app_commands.Transform[str, FIGHTERS]
