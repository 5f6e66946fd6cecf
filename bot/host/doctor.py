"""`ragebot doctor` says what is wrong with an install, and how to mend it.

It is safe beside a running bot: it stays off the gateway, and neither migrates nor syncs.
"""

import io
from collections.abc import AsyncIterator
from typing import NamedTuple

import discord

from bot.client import Ragebot, invite_link
from bot.host.settings import GET_A_TOKEN, Settings
from bot.rules.base.errors import Refusal
from bot.rules.base.text import series
from bot.rules.catalog import games_named
from bot.rules.engine.registry import Rulebook
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.migrate import examine, known_revisions
from bot.table.service import GameService
from bot.ui.command_sync import live_commands, out_of_step
from bot.ui.delivery import FAILURES, as_edit
from bot.ui.render.reply import Reply, messages

OK, NOTE, MEND = "ok", "note", "MEND"
_FOR_ERROR = {
    10003: "No channel has that id. With Developer Mode on, right-click one and copy its id.",
    50001: "The bot cannot see it. Give it View Channel there, or if it is not in the server, "
    "invite it: {invite}",
    50008: "That is not a channel for messages. Name a text channel.",
    50013: "Give the bot Send Messages (in Threads, for a thread) and Attach Files.",
}


class Finding(NamedTuple):
    verdict: str
    text: str


async def print_findings(settings: Settings, channel: int | None) -> int:
    """Print each finding as it is made, and return how many need mending."""
    faults = 0
    async for verdict, text in _findings(settings, channel):
        print(f"{verdict:4}  {' '.join(text.split())}", flush=True)
        if verdict == MEND:
            faults += 1
    return faults


async def _findings(settings: Settings, channel: int | None) -> AsyncIterator[Finding]:
    yield await _database(settings.database)
    games = None
    try:
        games = games_named(settings.games)
    except Refusal as refusal:
        yield Finding(MEND, f"GAMES: {refusal.message}")
    if games and settings.games:
        yield Finding(OK, f"GAMES offers {series(games.playable, 'and')}.")
    if fault := settings.token_fault:
        yield Finding(MEND, fault)
    else:
        try:
            async with discord.Client(intents=discord.Intents(guilds=True)) as client:
                await client.login(settings.token)
                yield Finding(OK, f"Discord accepts the token, as {client.user}.")
                async for finding in _discord(client, games, channel):
                    yield finding
        except discord.LoginFailure:
            yield Finding(MEND, f"Discord rejected DISCORD_TOKEN. {GET_A_TOKEN}")
        except FAILURES as error:
            yield Finding(MEND, f"Cannot reach Discord: {error}. Check this machine's network.")
    if not (settings.privacy_url and settings.host_contact):
        yield Finding(NOTE, "If others will use the bot, set PRIVACY_URL and HOST_CONTACT.")


async def _database(url: str) -> Finding:
    try:
        database = Database(url)
    except StoreError as error:
        return Finding(MEND, f"DATABASE_URL: {error}.")
    try:
        async with database:
            found = await examine(database)
    except StoreError as error:
        return Finding(MEND, f"Cannot use the database {database}: {error}. Check DATABASE_URL.")
    if not found:
        return Finding(NOTE, f"The database {database} is new. `ragebot run` sets it up.")
    if found != known_revisions()[-1]:
        return Finding(NOTE, f"The database {database} is older. `ragebot run` upgrades it.")
    return Finding(OK, f"The database {database} can be read and written.")


async def _discord(
    client: discord.Client, games: Rulebook | None, channel: int | None
) -> AsyncIterator[Finding]:
    if client.application and client.application.interactions_endpoint_url:
        yield Finding(
            MEND,
            "Discord sends the commands to a web address, and not to the bot. Clear Interactions "
            "Endpoint URL on the application's page in the developer portal.",
        )
    if client.application and client.application.bot_require_code_grant:
        yield Finding(
            MEND,
            "The invite link will fail. Turn off Requires OAuth2 Code Grant on the application's "
            "Bot page in the developer portal.",
        )
    if games:
        yield await _commands(client, games)
    if channel:
        yield await _channel(client, channel)
    else:
        yield Finding(NOTE, "To try posting too, name a channel: ragebot doctor CHANNEL_ID")


async def _commands(client: discord.Client, games: Rulebook) -> Finding:
    bot = Ragebot(GameService(Database("sqlite:///never-opened.db"), games=games))
    await bot.load_cogs()
    if stale := out_of_step(await live_commands(client), ours := bot.command_payloads()):
        return Finding(
            MEND,
            f"Discord's commands differ from this release's: {', '.join(stale)}. "
            "Start or restart the bot, as after any change to GAMES, and stop any other program "
            "that uses its token.",
        )
    return Finding(OK, f"Discord has all {len(ours)} commands.")


async def _channel(client: discord.Client, channel: int) -> Finding:
    test = Reply([["A test by `ragebot doctor`."]], plain=False)
    test.files = {"test.txt": io.BytesIO(b"A test.")}
    step = "send"
    try:
        message = await client.get_partial_messageable(channel).send(**next(messages(test)))
        step = "edit"
        await message.edit(**as_edit(next(messages(test))))
        step = "delete"
        await message.delete()
    except discord.HTTPException as error:
        advice = _FOR_ERROR.get(error.code, "Try again, and check the bot's permissions there.")
        return Finding(
            MEND,
            f"Cannot {step} a message in channel {channel} ({error.text}). "
            + advice.format(invite=invite_link(client)),
        )
    return Finding(OK, f"Sent, edited and deleted a message in channel {channel}.")
