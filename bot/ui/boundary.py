"""The one error boundary: every interaction passes through here and gets an answer."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.rules.refusal import Refusal
from bot.rules.words import tidy
from bot.store.errors import Unavailable
from bot.table.caller import Caller
from bot.table.limits import RateLimit
from bot.table.request import Question
from bot.table.service import Repeated, Table
from bot.table.undo import TakeBack
from bot.ui import story
from bot.ui.delivery import FAILURES, Expired, Responder, post
from bot.ui.keys import Verb, key
from bot.ui.markup import member, text
from bot.ui.reply import Reply
from bot.ui.results import Answer

log = logging.getLogger(__name__)

REMEMBERED_INTERACTIONS = 2_000
MOST_OPTIONS = 75


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    if not (interaction.guild_id and interaction.channel_id and isinstance(user, discord.Member)):
        raise Refusal(
            "Characters live in servers, so use that command in one. "
            "Here you can use /roll, /pool, /moon, /help, and /odds with a size."
        )
    places: tuple[int | None, ...]
    if isinstance(channel, discord.Thread):
        places = (channel.parent_id, channel.parent.category_id if channel.parent else None)
    else:
        places = (getattr(channel, "category_id", None),)
    return Caller(
        server=interaction.guild_id,
        user=user.id,
        places=(interaction.channel_id, *filter(None, places)),
        interaction=interaction.id,
        name=tidy(user.display_name),
        roles=frozenset(user._roles),  # `roles` would drop any that the cache has not got yet
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
    )


class Boundary:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.limit = RateLimit()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_flight: set[asyncio.Task[object]] = set()
        self._closing = False

    async def serve(
        self, interaction: discord.Interaction, work: Callable[[], Awaitable[Answer]], private: bool
    ) -> None:
        """`private` is a guess at the reply, for the deferral that a slow one needs."""
        if interaction.id in self._seen:  # the database catches a repeat across a restart
            return
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        task, responder = asyncio.current_task(), Responder(interaction, private=private)
        assert task
        self._in_flight.add(task)
        try:
            await self._deliver(interaction, responder, await self._answer(interaction, work))
        except Repeated:
            await responder.abandon()
        finally:
            self._in_flight.discard(task)

    @property
    def busy(self) -> bool:
        return bool(self._in_flight)

    async def drain(self, seconds: float) -> None:
        """Turn new work away, and wait for what is under way."""
        self._closing = True
        if self.busy:
            await asyncio.wait(self._in_flight, timeout=seconds)

    async def _answer(
        self, interaction: discord.Interaction, work: Callable[[], Awaitable[Answer]]
    ) -> Answer:
        try:
            if self._closing:
                raise Refusal("The bot is restarting, and nothing was changed. Try again shortly.")
            self.limit.spend(interaction.user.id)
            return await work()
        except Repeated:
            raise
        except Refusal as refusal:
            return Answer(_refusal(refusal, interaction.id))
        except Unavailable as error:
            log.error("The database %s is unavailable: %s", self._table.database, error)
            saved = (
                "That may not have been saved: check /log." if error.unsure else "Nothing changed."
            )
            return _notice(
                f"The bot's database is unavailable. {saved} If it lasts, tell the host."
            )
        except Exception:
            reference = secrets.token_hex(4)
            command = interaction.command.qualified_name if interaction.command else "a button"
            log.exception("Error %s in %s, in server %s", reference, command, interaction.guild_id)
            return _notice(
                f"Something went wrong in the bot. Check /log before you try again, and give its "
                f"host this reference: {reference}."
            )

    async def _deliver(
        self, interaction: discord.Interaction, responder: Responder, answer: Answer
    ) -> None:
        try:
            await responder.send(answer.reply)
        except (Expired, *FAILURES) as error:
            log.warning("A reply in server %s failed: %s", interaction.guild_id, _cause(error))
            if answer.stored is None:
                return
            if isinstance(error, Expired) and await self._take_back(interaction, answer.stored):
                late = "your command reached Discord too late, so nothing changed. Try it again."
                await _post(interaction, _call_out(interaction, late))
                return
            stands = f"your reply was lost, but action #{answer.stored} stands. See /log."
            reply = answer.reply
            await _post(interaction, _call_out(interaction, stands) if reply.private else reply)
            if answer.aside:
                await _post(interaction, answer.aside)
        else:
            if answer.aside:
                await _follow_up(interaction, responder, answer.aside)
        if answer.audit:
            channel, copy = answer.audit
            if not await _post(interaction, copy, channel):
                failed = "The bot could not post the copy in the audit channel. Tell a GM."
                await _follow_up(interaction, responder, Reply([[failed]], plain=True))

    async def _take_back(self, interaction: discord.Interaction, action: int) -> bool:
        caller = replace(caller_of(interaction), interaction=0)
        try:
            await self._table.submit(caller, TakeBack(action=action))
        except (Refusal, Unavailable):
            return False
        return True


def _cause(error: Exception) -> str:
    # aiohttp's messages can hold the request's URL, and so the interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


def _notice(message: str) -> Answer:
    return Answer(Reply([[message]], plain=True))


def _call_out(interaction: discord.Interaction, message: str) -> Reply:
    return Reply([[f"{member(interaction.user.id)}, {message}"]], plain=True, private=False)


def _refusal(refusal: Refusal, question: int) -> Reply:
    reply = Reply([text(refusal.message).split("\n")], plain=True)
    if isinstance(refusal, Question):
        reply.panels[0] += story.taken(refusal.taking, secrets=True)
        reply.keys = [
            key(option.label, Verb.ANSWER, question, index, primary=len(refusal.options) == 1)
            for index, option in enumerate(refusal.options[:MOST_OPTIONS])
        ]
    return reply


async def _follow_up(interaction: discord.Interaction, responder: Responder, reply: Reply) -> None:
    try:
        await responder.send(reply)
    except (Expired, *FAILURES):
        if not reply.private:
            await _post(interaction, reply)


async def _post(interaction: discord.Interaction, reply: Reply, channel: int | None = None) -> bool:
    channel = channel or interaction.channel_id or 0
    try:
        await post(interaction.client, channel, reply)
    except FAILURES as error:
        log.warning("Cannot post in channel %s: %s", channel, _cause(error))
        return False
    return True
