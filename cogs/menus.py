"""A result's Apps menu offers Override and Undo."""

import re
from collections.abc import Iterator

import discord
from discord import app_commands

from bot.rules.base.errors import Refusal
from bot.table.rewriting.override import Override
from bot.table.rewriting.overruling import NOT_A_RESULT, OverruleMessage
from bot.table.rewriting.undo import Undo
from bot.ui.dispatcher import Dispatcher
from cogs.base import Interaction


def result_menus(dispatcher: Dispatcher) -> Iterator[app_commands.ContextMenu]:
    def menu(name: str, kind: type[Override | Undo]) -> app_commands.ContextMenu:
        async def chosen(interaction: Interaction, message: discord.Message) -> None:
            if message.author != interaction.client.user:
                raise Refusal(NOT_A_RESULT)
            reply_to = message.interaction_metadata
            request = OverruleMessage(
                request=kind(),
                interaction=reply_to.id if reply_to else None,
                shown_number=_shown_number(message),
            )
            await dispatcher.submit(interaction, request)

        return app_commands.ContextMenu(name=name, callback=chosen)

    yield menu("Override", Override)
    yield menu("Undo", Undo)


def _shown_number(message: discord.Message) -> int | None:
    """Read the action's number from a message's foot, which is all that a copy of it has."""
    foot = message.embeds[-1].footer.text if message.embeds else message.content
    for component in message.components:
        for part in getattr(component, "children", [component]):
            foot = part.content if isinstance(part, discord.TextDisplay) else foot
    number = re.match(r"(?:-# )?\\?#([0-9]{1,9})\b", (foot or "").rpartition("\n")[2])
    return int(number[1]) if number else None
