"""Each function here is a subcommand of `ragebot`, and its docstring is its help text.

They import only what they need, so that `ragebot health` starts quickly.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from bot.host.settings import GET_A_TOKEN, Settings
from bot.host.signals import stop_requested

if TYPE_CHECKING:
    from bot.store.database import Database

T = TypeVar("T")

STALE_AFTER_S = 60  # A running bot touches its health file several times in this long.


class Failure(Exception):
    """The command has failed. Its message is printed as one line, and the exit code is 1."""


def run(settings: Settings, or_demo: bool) -> None:
    """Connect to Discord and serve."""
    from bot.rules.base.errors import Refusal
    from bot.rules.catalog import games_named

    try:
        games = games_named(settings.games)
    except Refusal as refusal:
        raise Failure(f"GAMES: {refusal.message}") from None
    if not settings.token and or_demo:
        print(f"No DISCORD_TOKEN is set, so this is the demo. For a real server: {GET_A_TOKEN}")
        return demo(settings, port=None)
    if fault := settings.token_fault:
        raise Failure(fault)
    import aiohttp
    import discord

    from bot.host import running
    from bot.ui.command_sync import SyncRejected

    try:
        return _with_database(settings.database, lambda db: running.run(settings, db, games))
    except discord.LoginFailure:
        raise Failure(f"Discord rejected DISCORD_TOKEN. {GET_A_TOKEN}") from None
    except SyncRejected as error:
        raise Failure(
            f"Discord rejected the bot's commands: {' '.join(str(error).split())}. If it names a "
            "command, report that as a bug. If not, check the application in the developer portal."
        ) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise Failure(f"cannot connect to Discord: {' '.join(str(error).split())}") from None


def demo(settings: Settings, port: int | None) -> None:
    """Try the bot in a browser, with no token."""
    if not find_spec("simcord"):
        raise Failure("the demo needs its extra. In the project's folder: pip install '.[demo]'")
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # Importing SimCord makes it warn.
    logging.getLogger("bot").setLevel(logging.WARNING)
    from bot.demo import serving

    asyncio.run(serving.demo(port, stop_requested))


def backup(settings: Settings, to: Path | None) -> None:
    """Copy the database into one file, even while the bot runs."""
    from bot.store.backup import back_up

    print(_with_database(settings.database, lambda database: back_up(database, to)))


def copy_db(settings: Settings, source: str | None, target: str) -> None:
    """Copy everything into another database, and verify it. Stop the bot first."""
    from bot.store.copy import copy_database
    from bot.store.database import Database
    from bot.store.errors import StoreError

    async def work(old: Database) -> None:
        new = None
        try:
            async with Database(target) as new:
                counts = await copy_database(old, new)
        except StoreError as error:
            raise Failure(f"cannot copy {old} to {new or 'that'}: {error}.") from None
        print(f"Copied and verified {sum(counts.values()):,} rows. Set DATABASE_URL to {new}")

    _with_database(source or settings.database, work)


def erase(settings: Settings, user: int) -> None:
    """Erase one member from every server, at their request."""
    from bot.table.service import GameService

    if not (servers := _erase(settings, user, lambda db: GameService(db).erase_everywhere(user))):
        raise Failure("nothing is stored about a member with that id.")
    print(f"Servers erased from: {servers}")


def erase_server(settings: Settings, server: int) -> None:
    """Erase all of one server's data, at its owner's request."""
    from bot.table.transfer import retention

    if not _erase(settings, server, lambda database: retention.erase(database, server)):
        raise Failure("nothing is stored for a server with that id.")
    print("Erased.")


def doctor(settings: Settings, channel: int | None) -> None:
    """Check the token, the database, the commands and a channel, and say what to mend."""
    from bot.host.doctor import print_findings

    if faults := asyncio.run(print_findings(settings, channel)):
        raise Failure(f"{faults} to mend.")


def health(settings: Settings) -> None:
    """Exit 0 if a bot is running here, connected to Discord and its database."""
    file = settings.health_file
    if not file.exists() or time.time() - file.stat().st_mtime >= STALE_AFTER_S:
        raise Failure(f"no sign of a connected bot in the last {STALE_AFTER_S} s.")
    print("healthy")


def _erase(settings: Settings, id: int, work: Callable[["Database"], Awaitable[T]]) -> T:
    from bot.store.migrate import migrate

    async def migrate_first(database: "Database") -> T:
        await migrate(database)
        return await work(database)

    if not 0 < id < 2**63:
        raise Failure("that is not a Discord id.")
    return _with_database(settings.database, migrate_first)


def _with_database(url: str, work: Callable[["Database"], Awaitable[T]]) -> T:
    from bot.store.database import Database
    from bot.store.errors import StoreError

    async def open_and_work() -> T:
        async with Database(url) as database:
            try:
                return await work(database)
            except StoreError as error:
                raise Failure(f"cannot use the database {database}: {error}.") from None

    try:
        return asyncio.run(open_and_work())
    except StoreError as error:
        raise Failure(f"DATABASE_URL: {error}.") from None
