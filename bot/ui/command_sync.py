"""Discord keeps a copy of the commands, which is sent again only if it differs."""

import hashlib
import json
import logging
from collections.abc import Mapping, Sequence
from typing import Any

import discord

from bot.store.database import Database
from bot.store.repositories import upkeep

log = logging.getLogger(__name__)

Payload = Mapping[str, Any]


class SyncRejected(Exception):
    """Discord was reached, and would not take the commands."""


async def sync_if_changed(
    tree: discord.app_commands.CommandTree[Any], ours: Sequence[Payload], database: Database
) -> Sequence[Payload]:
    """Send the commands, and give them back with their ids.

    Discord allows 200 new commands a day, so an unchanged tree is not sent again.
    """
    digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
    key = f"commands of {tree.client.application_id}"
    async with database.alone():
        unchanged = digest == await database.read(lambda c: upkeep.remembered(c, key))
        # A restored database, or another program on this token, can make that stale.
        if unchanged and not out_of_step(live := await live_commands(tree.client), ours):
            return live
        try:
            await tree.sync()
        except discord.DiscordServerError:
            raise
        except discord.HTTPException as error:
            raise SyncRejected(str(error)) from None
        await database.write(0, lambda c: upkeep.remember(c, key, digest))
        log.info("Synced %d commands", len(ours))
        return await live_commands(tree.client)


async def live_commands(client: discord.Client) -> Sequence[Payload]:
    return await client.http.get_global_commands(client.application_id or 0)


def out_of_step(live: Sequence[Payload], ours: Sequence[Payload]) -> list[str]:
    """Name the commands that Discord lacks, should not have, or has with other options."""
    return sorted({shape[0] for shape in {*map(_shape, live)} ^ {*map(_shape, ours)}})


def _shape(node: Payload) -> tuple[Any, ...]:
    options = frozenset(map(_shape, node.get("options") or ()))
    choices = frozenset(choice["value"] for choice in node.get("choices") or ())
    return node["name"], node.get("type", 1), bool(node.get("required")), choices, options
