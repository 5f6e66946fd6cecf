"""The guide leads the demo's tour. Only its latest message has buttons."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.client import Ragebot
from bot.demo import tour
from bot.rules.base.errors import Refusal
from bot.table.commands.request import TableQuestion
from bot.table.permissions import Caller
from bot.table.rewriting.overruling import Overruling
from bot.table.service import GameService
from bot.ui import ids
from bot.ui.components import Button, Menu, MenuOption
from bot.ui.render.markup import escape
from bot.ui.render.reply import messages, notice
from bot.ui.render.results import Response, response_to


class TourButton(ids.Id, letter="tour"):
    stop: str = ""  # The menu has none, since what was picked names it.


class GuidedBot(Ragebot):
    _gm: Caller
    _latest: discord.Message | None = None

    def __init__(self, service: GameService, **sharding: Any) -> None:
        super().__init__(service, **sharding)
        self.emoji_pictures: dict[int, bytes] = {}
        self._visited: dict[str, int | None] = {}

        @app_commands.command(name="tour", description="Bring the demo's tour down here.")
        async def resume(interaction: discord.Interaction) -> None:
            if not tour.offers(self._visited):
                await interaction.response.send_message(tour.ENDING, ephemeral=True)
                return
            await interaction.response.send_message("The tour goes on below.", ephemeral=True)
            await self._say("Welcome back.")

        self.tree.add_command(resume)

    async def create_application_emoji(self, *, name: str, image: bytes) -> discord.Emoji:
        """SimCord throws an emoji's picture away, so it is kept here for the page."""
        emoji = await super().create_application_emoji(name=name, image=image)
        self.emoji_pictures[emoji.id] = image
        return emoji

    async def begin_tour(self, gm: Caller) -> None:
        self._gm = gm
        await self._say(tour.OPENING)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        id = ids.read(args[0].data.get("custom_id", "")) if event == "interaction" else None
        if isinstance(id, TourButton):
            stop = id.stop or [*tour.STOPS][int(args[0].data["values"][0])]
            super().dispatch("tour_press", args[0], stop)
        else:
            super().dispatch(event, *args, **kwargs)

    async def on_tour_press(self, interaction: discord.Interaction, name: str) -> None:
        does, then, _ = tour.STOPS[name]
        self._visited[name] = None

        async def work(plan: tour.Plan) -> Response:
            nonlocal then
            try:
                response = await self._play_as_gm(interaction, plan)
            except Refusal as refusal:
                then = f"Play has moved on, so this skips **{name}**."
                return Response(notice(escape(refusal.message)))
            self._visited[name] = response.stored
            return response

        if isinstance(does, tour.Query):
            command: Any = self.tree.get_command(does.command)
            await command.callback(interaction, **does.typed)
        else:
            await self.dispatcher.run(interaction, lambda: work(does), private=False)
        await self._say(then)

    async def _play_as_gm(self, interaction: discord.Interaction, plan: tour.Plan) -> Response:
        """Only a GM may play everyone and undo, so the tour is the GM whoever presses."""
        service, gm = self.dispatcher.service, replace(self._gm, interaction=interaction.id)
        request, _ = await service.view(gm, lambda uow: plan(uow, self._visited))
        try:
            played = await service.submit(gm, request)
        except TableQuestion as preview:
            if not (isinstance(request, Overruling) and preview.answers):
                raise
            played = await service.submit(gm, preview.answers[0].request)
        # A follow-up may be for the GM alone, and would push the result off a phone's screen.
        return replace(response_to(*played), follow_ups=[])

    async def _say(self, text: str) -> None:
        offers = tour.offers(self._visited)
        onward = tour.STOPS[offers[0]].before if offers else tour.ENDING
        # The page's script knows the guide by its first word.
        guide = notice(f"**Tour:** {text} {onward}".strip(), private=False)
        guide.buttons = [Button(name, TourButton(stop=name), primary=True) for name in offers[:1]]
        if others := [MenuOption(name, [*tour.STOPS].index(name)) for name in offers[1:]]:
            guide.menus = [Menu("Other games and more", TourButton(), others)]
        if self._latest:
            await self._latest.edit(view=None)
        channel = self.get_partial_messageable(self._gm.channel)
        self._latest = await channel.send(**next(messages(guide)))
