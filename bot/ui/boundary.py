"""Every interaction passes through this one error boundary, and gets an answer."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.rules.base.errors import Refusal
from bot.rules.base.text import tidy
from bot.store.errors import Busy, Unavailable
from bot.table.approval.reviewing import Labelled
from bot.table.commands.play import Spent
from bot.table.commands.request import TableQuestion
from bot.table.permissions import Caller
from bot.table.rewriting.undo import TakeBack
from bot.table.service import GameService, Repeated
from bot.table.transfer.review import Review
from bot.ui import ids
from bot.ui.channels import places_of
from bot.ui.components import MOST_BUTTONS, MOST_OPTIONS, Button, Menu, MenuOption
from bot.ui.delivery import FAILURES, Expired, Responder, Sent, Unsure, cause_of, post
from bot.ui.discord_private import role_ids
from bot.ui.live import LiveMessages
from bot.ui.rate_limit import RateLimit
from bot.ui.render import actions
from bot.ui.render.forms import MOST_BOXES
from bot.ui.render.markup import escape, member
from bot.ui.render.mentions import tappable
from bot.ui.render.reply import Reply, notice
from bot.ui.render.results import Response
from bot.ui.render.review import labelled_reply, review_replies

log = logging.getLogger(__name__)

REMEMBERED_INTERACTIONS = 2_000
MOST_ANSWERS = 75

Work = Callable[[], Awaitable[Response]]


def caller_of(interaction: discord.Interaction) -> Caller:
    user = interaction.user
    if not (interaction.guild_id and interaction.channel_id and isinstance(user, discord.Member)):
        raise Refusal(
            "Characters live in servers, so use that command in one. "
            "Here you can roll dice, and use /help."
        )
    return Caller(
        server=interaction.guild_id,
        user=user.id,
        places=places_of(interaction),
        interaction=interaction.id,
        name=tidy(user.display_name),
        roles=role_ids(user),
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
    )


class Boundary:
    def __init__(self, service: GameService, live: LiveMessages) -> None:
        self._service = service
        self._live = live
        self.limit = RateLimit()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_flight: set[asyncio.Task[object]] = set()
        self._closing = False

    async def serve(
        self, interaction: discord.Interaction, work: Work, *, private: bool, in_place: bool = False
    ) -> None:
        """`private` and `in_place` say how to defer, if the reply turns out to be slow."""
        if interaction.id in self._seen:  # After a restart, the database catches a repeat.
            return
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        task = asyncio.current_task()
        assert task
        responder = Responder(interaction, private=private, in_place=in_place)
        self._in_flight.add(task)
        try:
            await self._deliver(responder, await self._respond(interaction, work))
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

    async def _respond(self, interaction: discord.Interaction, work: Work) -> Response:
        try:
            if self._closing:
                raise Refusal("The bot is restarting, and nothing was changed. Try again shortly.")
            self.limit.spend(interaction.user.id)
            return await work()
        except Repeated:
            raise
        except Refusal as refusal:
            return _refusal(refusal, interaction.id)
        except Busy as error:
            log.warning("The bot is too busy: %s", error)
            message = "The bot is busy, and nothing changed. Try again in a moment."
        except Unavailable as error:
            log.error("The database %s is unavailable: %s", self._service.database, error)
            saved = "Nothing changed."
            if error.unsure:
                saved = "That may not have been saved: check /log."
            message = f"The bot's database is unavailable. {saved} If it lasts, tell the host."
        except Exception:
            reference = secrets.token_hex(4)
            command = interaction.command.qualified_name if interaction.command else "a button"
            log.exception("Error %s in %s, in server %s", reference, command, interaction.guild_id)
            message = (
                f"Something went wrong in the bot. Check /log before you try again, and give its "
                f"host this reference: {reference}."
            )
        return Response(notice(message))

    async def _deliver(self, responder: Responder, response: Response) -> None:
        interaction = responder.interaction
        record, sent = self._live.before_reply(interaction.guild_id or 0, response), None
        edit_pressed = responder.defer_for_edit() if response.spent else None
        try:
            if not (response.form and await responder.open(response.form)):
                record(sent := await responder.send(response.reply), response.reply)
        except (Expired, Unsure, *FAILURES) as error:
            log.warning("A reply in server %s failed: %s", interaction.guild_id, cause_of(error))
            if response.stored is None:
                if response.reply.files and not isinstance(error, Expired):
                    failed = "Discord did not take that file. Try again, or ask the bot's host."
                    await _follow_up(responder, notice(failed))
                return
            unseen = isinstance(error, Expired) and not response.stands
            if unseen and await self._take_back(interaction, response.stored):
                late = "your command reached Discord too late, so nothing changed. Try it again."
                self._live.after_reply(responder, response, None)
                await _post(interaction, _public_message(interaction, late))
                return
            lost = "may have been lost" if isinstance(error, Unsure) else "was lost"
            stands = f"your reply {lost}, but action #{response.stored} stands. See /log."
            reply = response.reply
            repost = not (reply.private or isinstance(error, Unsure))
            if not (reply.replaces and repost):  # An edit in place is simply redrawn in a moment.
                await _post(interaction, reply if repost else _public_message(interaction, stands))
            for follow_up in response.follow_ups:
                if not follow_up.private:
                    await _post(interaction, follow_up)
        else:
            for follow_up in response.follow_ups:
                record(await _follow_up(responder, follow_up), follow_up)
        self._live.after_reply(responder, response, sent)
        if edit_pressed:
            self._live.spent_button_pressed(interaction, edit_pressed, response.spent)
        for channel, copy, if_it_fails in response.posts:
            if not await _post(interaction, copy, channel):
                await _follow_up(responder, notice(if_it_fails))

    async def _take_back(self, interaction: discord.Interaction, action: int) -> bool:
        caller = replace(caller_of(interaction), interaction=0)
        try:
            await self._service.submit(caller, TakeBack(action=action))
        except (Refusal, Unavailable):
            return False
        return True


def _public_message(interaction: discord.Interaction, message: str) -> Reply:
    return notice(f"{member(interaction.user.id)}, {message}", private=False)


def _refusal(refusal: Refusal, question: int) -> Response:
    reply = notice(*tappable(escape(refusal.message)).split("\n"))
    if not isinstance(refusal, TableQuestion):
        return Response(reply, spent=refusal.offered_in if isinstance(refusal, Spent) else 0)
    follow_ups: list[Reply] = []
    if isinstance(refusal, Review):
        reply, follow_ups = review_replies(refusal)
    elif isinstance(refusal, Labelled):
        reply = labelled_reply(refusal)
    if refusal.most:
        options = [MenuOption(each.label, at) for at, each in enumerate(refusal.answers)]
        prompt = f"Choose up to {refusal.most}"
        reply.menus = [Menu(prompt, ids.Answer(question=question), options, refusal.most)]
    elif len(refusal.answers) > MOST_BUTTONS and not isinstance(refusal, Review):
        reply.panels[0] += actions.listed(refusal.taking)
        reply.menus = _answer_menus(refusal, question)
    else:
        reply.panels[0] += actions.listed(refusal.taking)
        for at, each in enumerate(refusal.answers[:MOST_ANSWERS]):
            id: ids.Id = ids.Answer(question=question, chosen=(at,))
            if blanks := ",".join(each.blanks[:MOST_BOXES]):
                id = ids.OpenBlanks(question=question, chosen=at, blanks=blanks)
            reply.buttons.append(Button(each.label, id, primary=len(refusal.answers) == 1))

    async def answered() -> Reply:
        return replace(reply, buttons=[], menus=[])

    return Response(reply, follow_ups=follow_ups, redraw=answered if refusal.answers else None)


def _answer_menus(refusal: TableQuestion, question: int) -> list[Menu]:
    """So many buttons would fill a phone's screen. A review keeps them, since one opens a form."""
    options = [MenuOption(each.label, at) for at, each in enumerate(refusal.answers[:MOST_ANSWERS])]
    return [
        Menu(
            f"Or one from {options[first].label} on" if first else "Choose one",
            ids.PickAnswer(question=question, first=first),
            options[first : first + MOST_OPTIONS],
        )
        for first in range(0, len(options), MOST_OPTIONS)
    ]


async def _follow_up(responder: Responder, reply: Reply) -> Sent | None:
    try:
        return await responder.send(reply)
    except (Expired, Unsure, *FAILURES):
        if not reply.private:
            await _post(responder.interaction, reply)
        return None


async def _post(interaction: discord.Interaction, reply: Reply, channel: int | None = None) -> bool:
    channel = channel or interaction.channel_id or 0
    try:
        await post(interaction.client, channel, reply)
    except FAILURES as error:
        log.warning("Cannot post in channel %s: %s", channel, cause_of(error))
        return False
    return True
