"""Every use of discord.py's private parts is here. Check each when you upgrade discord.py."""

from collections.abc import Callable
from typing import Any

import discord


def role_ids(member: discord.Member) -> frozenset[int]:
    """Return every role's id. The public `roles` drops any role that is not in the cache yet."""
    return frozenset(member._roles)


def forget_original_response(interaction: discord.Interaction) -> None:
    """Clear the cached response, so that `original_response()` asks Discord again."""
    interaction._original_response = None


def event_parsers(client: discord.Client) -> dict[str, Callable[[Any], None]]:
    return client._connection.parsers
