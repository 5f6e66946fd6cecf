"""An answer under Defend edits the volley's message, and the private one goes on to the next."""

from dataclasses import replace
from functools import partial

from discord import Interaction

from bot.rules.base.errors import Refusal
from bot.rules.engine.prompts import MAX_PROMPTS
from bot.store.errors import Unavailable
from bot.table.commands.play import Press, PressAlike, Spent
from bot.table.queries.defence import defence
from bot.table.service import Played
from bot.ui.boundary import caller_of
from bot.ui.dispatcher import Dispatcher
from bot.ui.render.defence import defence_reply
from bot.ui.render.reply import Reply, notice
from bot.ui.render.results import Response, calls_after_defence, response_to

_LATE = "That was answered already, has been overruled, or now has another price."


async def answer(
    dispatcher: Dispatcher, interaction: Interaction, request: Press | PressAlike
) -> None:
    service, message = dispatcher.service, interaction.message
    private = bool(message and message.flags.ephemeral)

    async def draw(note: str = "") -> Reply:
        look = partial(defence, action=request.offered_in, who=request.who)
        return defence_reply(*await service.view(caller_of(interaction), look), note)

    def in_place(reply: Reply) -> Response:
        if private and message:
            reply.replaces, reply.in_components = True, message.flags.components_v2
        return Response(reply, redraw=draw, follows_combat=True)

    async def work() -> Response:
        caller = caller_of(interaction)
        try:
            first, reader = await service.submit(caller, request)
        except Spent:
            return in_place(await draw(_LATE))
        entry = first.receipt.action.entry
        if entry.secret or not entry.continues:  # It has a message of its own.
            return response_to(first, reader)
        played: list[Played] = [first]
        # Each blow is an action of its own, so that a GM can overrule just one.
        for _ in range(MAX_PROMPTS if isinstance(request, PressAlike) else 0):
            try:
                played.append((await service.submit(replace(caller, interaction=0), request)).value)
            except (Refusal, Unavailable):
                break
        try:
            reply = await draw()
        except (Refusal, Unavailable):
            reply = notice("That answer stands. Press Defend again for any others.")
        return replace(
            in_place(reply),
            stored=entry.number,
            stands=len(played) > 1,
            follow_ups=calls_after_defence(played, request.who),
            stale=[*{entry.continues, *(n for each in played for n in each.aftermath.stale)}],
            stale_boards={channel for each in played for channel in each.aftermath.stale_boards},
        )

    await dispatcher.boundary.serve(interaction, work, private=True, in_place=private)
