"""An interaction says where it was typed, even if the bot cannot see that channel."""

from typing import Protocol, cast

import discord

HIDDEN = "___hidden___"  # Discord gives this name to any channel that the bot cannot view.


class _KnowsCategories(Protocol):
    categories: dict[int, int]


def places_of(interaction: discord.Interaction) -> tuple[int, ...]:
    """Return the ids of the channel, a thread's parent and the category, in that order."""
    channel = interaction.channel
    places: tuple[int | None, ...]
    if not isinstance(channel, discord.Thread):
        places = (getattr(channel, "category_id", None),)
    elif channel.parent:
        places = (channel.parent_id, channel.parent.category_id)
    else:
        learnt = cast(_KnowsCategories, interaction.client).categories
        places = (channel.parent_id, learnt.get(channel.parent_id))
    return tuple(filter(None, (interaction.channel_id, *places)))


def categories_shown(interaction: discord.Interaction) -> dict[int, int]:
    """Map the channel typed in, and each one picked in an option, to its category or 0."""
    picked = (value for _, value in interaction.namespace)
    return {
        channel.id: channel.category_id or 0
        for channel in (interaction.channel, *picked)
        if isinstance(channel, discord.abc.GuildChannel | discord.app_commands.AppCommandChannel)
    }


def name_of(channel: object, otherwise: str) -> str:
    name = getattr(channel, "name", HIDDEN)
    return otherwise if name == HIDDEN else f"#{name}"
