"""The bot hears from Discord only while discord.py goes on reading the gateway.

discord.py takes for granted some fields that are null or missing in hidden and partial channels,
and an error in reading any one event ends its connection for good.
"""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import discord

from bot.ui.channels import HIDDEN
from bot.ui.discord_private import event_parsers

log = logging.getLogger(__name__)

Payload = dict[str, Any]

# The bot uses none of these values.
_TAKEN_FOR_GRANTED: Payload = {
    "name": HIDDEN,
    "position": 0,
    "permissions": "0",
    "bitrate": 0,
    "user_limit": 0,
    "owner_id": "0",
    "message_count": 0,
    "member_count": 0,
    "thread_metadata": {"archived": False, "auto_archive_duration": 0, "archive_timestamp": None},
}
_OF_ONE_CHANNEL = ("CHANNEL_CREATE", "CHANNEL_UPDATE", "THREAD_CREATE", "THREAD_UPDATE")


def read_tolerantly(client: discord.Client) -> None:
    parsers = event_parsers(client)
    for event, parse in parsers.items():
        parsers[event] = partial(_read, client, event, parse)


def _read(client: discord.Client, event: str, parse: Callable[[Any], None], data: Payload) -> None:
    try:
        for channel in _channels_in(event, data):
            _fill_in(channel)
        if event == "INTERACTION_CREATE":
            _unhide(client, data)
        parse(data)
    except Exception:
        if event == "READY":  # Without it, there is nothing to carry on with.
            raise
        log.exception("Skipped a %s from Discord that could not be read", event)


def _fill_in(channel: Payload) -> None:
    """Drop the nulls first, because discord.py has a default for most fields that are missing."""
    given = {key: value for key, value in channel.items() if value is not None}
    channel.clear()
    channel |= _TAKEN_FOR_GRANTED | given


def _channels_in(event: str, data: Payload) -> Iterator[Payload]:
    if event in _OF_ONE_CHANNEL:
        yield data
    elif event in ("GUILD_CREATE", "GUILD_UPDATE", "THREAD_LIST_SYNC"):
        yield from (*data.get("channels", ()), *data.get("threads", ()))
    elif event == "INTERACTION_CREATE" and "guild_id" in data:
        yield data.get("channel", {})
        yield from data.get("data", {}).get("resolved", {}).get("channels", {}).values()


def _unhide(client: discord.Client, interaction: Payload) -> None:
    """An interaction names its channel, but discord.py prefers its own, hidden, copy."""
    guild, sent = client.get_guild(int(interaction.get("guild_id", 0))), interaction.get("channel")
    if guild and sent and (cached := guild.get_channel_or_thread(int(sent["id"]))):
        cached.name = sent["name"] if cached.name == HIDDEN else cached.name
