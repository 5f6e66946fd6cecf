"""The bot starts by bringing its database up to date, and runs until it is told to stop."""

import asyncio
import gc
import logging
from contextlib import suppress
from pathlib import Path

from bot.client import Ragebot, invite_link
from bot.host.settings import Settings
from bot.host.signals import stop_requested
from bot.rules.engine.registry import Rulebook
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.migrate import migrate, revision_of
from bot.store.repositories.messages import live_boards
from bot.table.service import GameService
from bot.table.transfer import retention
from bot.ui.emoji import upload_missing
from bot.ui.render.host import Host
from bot.ui.tracking import BoardKey

log = logging.getLogger(__name__)

DRAIN_S = 25  # This is longer than a write can wait. The compose files allow 30.
LAST_EDITS_S = 3
HEARTBEAT_S = 15
SWEEP_EVERY_S, SWEEP_AGAIN_AFTER_S = 6 * 60 * 60, 60


async def run(settings: Settings, database: Database, games: Rulebook) -> None:
    stopping = stop_requested()
    await migrate(database)
    log.info("Using the database %s", database)
    log.info("Games: %s", ", ".join(games.playable))
    bot = Ragebot(
        GameService(database, games=games),
        Host(str(settings.privacy_url or ""), settings.host_contact),
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
    )
    async with bot:
        serving = asyncio.create_task(_serve(bot, settings.token))
        chores = [
            asyncio.create_task(_heartbeat(bot, settings.health_file)),
            asyncio.create_task(_sweep(bot)),
            asyncio.create_task(_redraw_boards(bot)),
            asyncio.create_task(_upload_dice(bot)),
        ]
        stopped = asyncio.create_task(stopping.wait())
        try:
            await asyncio.wait((serving, stopped), return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                serving.result()
                raise ConnectionError("Discord closed the connection for good")
            log.info("Stopping, once the commands under way are answered")
            await bot.dispatcher.boundary.drain(DRAIN_S)
            with suppress(TimeoutError):
                await asyncio.wait_for(bot.dispatcher.live.finish(), LAST_EDITS_S)
        finally:
            for task in (serving, stopped, *chores):
                task.cancel()
            await asyncio.gather(serving, *chores, return_exceptions=True)
            with suppress(OSError):
                settings.health_file.unlink()


async def _serve(bot: Ragebot, token: str) -> None:
    await bot.login(token)
    print(f"Invite the bot to a server: {invite_link(bot)}", flush=True)
    limits = await bot.fetch_session_start_limits()
    if pause := login_pause(limits.remaining, limits.total, limits.reset_after / 1000):
        log.warning("Restarted very often today. Waiting %d s, or Discord resets the token", pause)
        await asyncio.sleep(pause)
    gc.collect()
    gc.freeze()  # What start-up left is never garbage, so the collector need not look at it.
    await bot.connect()


def login_pause(remaining: int, total: int, reset_after_s: float) -> float:
    """Once half of the day's log-ins are gone, spread the rest over what is left of the day."""
    return 0 if remaining > total / 2 else 2 * reset_after_s / max(remaining, 2)


def _connected(bot: Ragebot) -> bool:
    return bool(bot.shards) and not any(shard.is_closed() for shard in bot.shards.values())


async def _heartbeat(bot: Ragebot, file: Path) -> None:
    """Keep the health file fresh for as long as Discord and the database both answer."""
    while True:
        if not _connected(bot):
            await asyncio.sleep(0.25)
            continue
        try:
            await bot.dispatcher.service.database.read(revision_of)
            await asyncio.to_thread(file.touch)
        except (StoreError, OSError) as error:
            log.error("Unhealthy: %s", error)
        await asyncio.sleep(HEARTBEAT_S)


async def _upload_dice(bot: Ragebot) -> None:
    """Discord may pace the first upload, so play does not wait for it."""
    await bot.wait_until_ready()
    await upload_missing(bot)


async def _redraw_boards(bot: Ragebot) -> None:
    """Redraw every live board, since a crash may have lost an edit."""
    await bot.wait_until_ready()
    with suppress(StoreError):
        for server, channel in await bot.dispatcher.service.database.read(live_boards):
            if bot.get_guild(server):
                bot.dispatcher.live.changed(BoardKey(server, channel))
                await asyncio.sleep(0.2)


async def _sweep(bot: Ragebot) -> None:
    def member_of(server: int) -> bool | None:
        mine = (server >> 22) % (bot.shard_count or 1) in bot.shards
        # A server in an outage is still listed, as unavailable.
        return bot.get_guild(server) is not None if mine and _connected(bot) else None

    await bot.wait_until_ready()
    log.info("Ready in %d servers, on shards %s", len(bot.guilds), sorted(bot.shards))
    service = bot.dispatcher.service
    while True:
        try:
            await retention.note_present(service.database, [guild.id for guild in bot.guilds])
            await service.finish_erasures()
            if erased := await retention.sweep(service.database, service.clock(), member_of):
                log.info("Erased %d servers that removed the bot over 30 days ago", erased)
        except StoreError as error:
            log.error("Could not clear out old data: %s", error)
            await asyncio.sleep(SWEEP_AGAIN_AFTER_S)
        else:
            await asyncio.sleep(SWEEP_EVERY_S)
