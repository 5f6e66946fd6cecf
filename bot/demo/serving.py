"""The demo's scene is set in SimCord, a stand-in for Discord, and served as a web page."""

import asyncio
import tempfile
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview._server import PreviewServer

from bot.demo.cast import CAST, HANDS
from bot.demo.guide import GuidedBot
from bot.rules.dice.roller import Chance
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.table.permissions import Caller
from bot.table.service import GameService, fair_face
from bot.table.transfer.stat_blocks import read_stat_block
from bot.ui.emoji import upload_missing

SETTLE_WITHIN_S = 60  # SimCord gives up on a busy bot after 5, which a slow computer can need.
_ADDITIONS = {"/app.js": "following.js", "/preview.css": "phone.css"}


class FollowingServer(PreviewServer):
    """SimCord neither follows new messages nor suits a phone, so its page gets additions."""

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text += files("bot.demo").joinpath(addition).read_text(encoding="utf-8")
        return response


async def demo(
    port: int | None, stop_requested: Callable[[], asyncio.Event], chance: Chance = fair_face
) -> None:
    stopping = stop_requested()
    # SimCord's ids repeat between runs, so nothing can be kept.
    with tempfile.TemporaryDirectory() as folder:
        async with Database(f"sqlite:///{Path(folder, 'demo.db')}") as database:
            await migrate(database)
            bot = GuidedBot(GameService(database, chance), shard_count=1)
            bot.dispatcher.live.queue.paced = False  # The page redraws only when the bot is idle.
            # SimCord counts a refusal as an error. The bot answers those, and logs the real ones.
            async with simcord.run(bot, settle_timeout=SETTLE_WITHIN_S, check_errors=False) as env:
                await upload_missing(bot)
                channel, members = await _set_the_scene(env, bot)
                emoji = {
                    f"{CDN_BASE}/emojis/{id}.png": (f"{id}.png", image)
                    for id, image in bot.emoji_pictures.items()
                }
                page = env.preview(
                    channel, viewers=members, layout="channel", port=port, assets=emoji
                )
                page._server = FollowingServer(page, port or 0)
                async with page:
                    print(f"Open {page.url}\nNothing is kept. Ctrl+C stops it.", flush=True)
                    ends = [asyncio.create_task(c) for c in (page.wait_closed(), stopping.wait())]
                    await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)


async def _set_the_scene(env: simcord.Env, bot: GuidedBot) -> tuple[Any, list[Any]]:
    env.backend.bot_user.name = "Ragebot"
    guild = env.create_guild("The Caern")
    backstage, channel = guild.create_text_channel("backstage"), guild.create_text_channel("table")
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    gm = guild.add_member(env.create_user("GM"), roles=[role])
    players = {name: guild.add_member(env.create_user(name)) for name in CAST}
    for name, blocks in CAST.items():
        caller = Caller(guild.id, players[name].id, (backstage.id,), name=name)
        for block in blocks:
            request = read_stat_block(block, None, None, npc=False).replace(confirmed=True)
            await bot.dispatcher.service.submit(caller, request)
    for character, cards in HANDS.items():
        for card in cards:
            await gm.slash(backstage, "hand add", card=card, character=character)
    await gm.slash(backstage, "gm moon", phase="gibbous")
    await gm.slash(backstage, "shift", form="crinos", character="Mara")
    await gm.slash(channel, "combat start")
    figures = {"attack": 6, "damage": "4", "soak": 3, "health": 7}
    await gm.slash(channel, "combat join", character="Hunter", count=2, **figures)
    for player in players.values():
        await player.slash(channel, "combat join")
    await gm.slash(channel, "combat status")
    await bot.begin_tour(Caller(guild.id, gm.id, (channel.id,), manager=True, name="GM"))
    return channel, [gm, *players.values()]
