"""This cog makes the commands that the game systems declare, and /odds."""

from functools import partial
from typing import Any

from discord import app_commands

from bot.rules.engine.system import System
from bot.table.commands.play import TypedCommand
from bot.table.queries import autocomplete, odds
from bot.ui.render import charts
from bot.ui.render.results import Response, response_to
from cogs.base import Cog, Interaction, also_in_direct_messages
from cogs.generating import (
    CHARACTER,
    PLAY_OPTIONS,
    Given,
    SlashCommand,
    SlashOption,
    generate,
    take,
    take_play_options,
)
from cogs.merging import Version, describe, merged_options
from cogs.options import Look, LookedUp, character_in
from cogs.ordering import most_used_first


class SystemsCog(Cog):
    async def cog_load(self) -> None:
        groups: dict[str, app_commands.Group] = {}
        for path, versions in sorted(self.games.commands().items()):
            group_name, _, name = path.rpartition(" ")
            command = self._command(path, name)
            if not group_name:
                self.bot.tree.add_command(command)
                continue
            if group_name not in groups:
                about = versions[0].action.about_group
                groups[group_name] = app_commands.Group(name=group_name, description=about)
                self.bot.tree.add_command(groups[group_name])
            groups[group_name].add_command(command)
        self.bot.tree.add_command(self._odds())

    def _game(self, system: System[Any]) -> str:
        return system.short_title if system.id in self.games.playable else ""

    def _command(self, path: str, name: str) -> SlashCommand:
        sheetless = path in self.games.sheetless.command_named

        async def run(interaction: Interaction, given: Given) -> None:
            typed = take(given, own)
            options, who = take_play_options(given), given.get("character")
            request = TypedCommand(command=path, typed=typed, who=who, options=options)
            if sheetless and not interaction.guild_id:
                await self._roll_outside_servers(interaction, request)
            else:
                await self.dispatcher.submit(interaction, request)

        def look_for(option: str) -> Look:
            return lambda uow, typed, filled: autocomplete.command_option(
                uow, character_in(filled), path, option, typed
            )

        declared = [
            (self._game(system), command)
            for system in self.games.systems.values()
            if (command := system.command_named.get(path))
        ]
        versions = [Version(game, c.action, c.suggest, c.reworded) for game, c in declared]
        own = merged_options(versions, look_for)
        # A command's own option, such as a power's note, wins over a common one of that name.
        options = own | CHARACTER | {n: o for n, o in PLAY_OPTIONS.items() if n not in own}
        # A command that extras have, or that needs no sheet, is everyone's.
        among_games = len(self.games.playable) > 1 and all(game for game, _ in declared)
        about = describe([(g, c.action.about) for g, c in declared], among_games=among_games)
        made = generate(name, about, most_used_first(path, options), run)
        return also_in_direct_messages(made) if sheetless else made

    async def _roll_outside_servers(self, interaction: Interaction, request: TypedCommand) -> None:
        async def work() -> Response:
            service = self.dispatcher.service
            return response_to(*service.roll_outside_servers(interaction.user.id, request))

        await self.dispatcher.run(interaction, work)

    def _odds(self) -> SlashCommand:
        async def run(interaction: Interaction, given: Given) -> None:
            who, of = given.pop("character", None), given.pop("of", None)
            outside = self.dispatcher.service.referee_outside_servers
            await self.dispatcher.show(
                interaction,
                partial(odds.odds, who=who, of=of, typed=given),
                charts.odds,
                anywhere=lambda: odds.without_a_sheet(self.games, outside(), of, given),
            )

        def look_for(option: str) -> Look:
            return lambda uow, typed, filled: autocomplete.odds_option(
                uow, character_in(filled), option, typed
            )

        versions = [
            Version(self._game(system), forecast.query, forecast.suggest, {})
            for system in self.games.systems.values()
            for forecast in system.forecasts
        ]
        topics = LookedUp(
            lambda uow, _, filled: odds.topics(uow.games, uow.mine_if_any(character_in(filled)))
        )
        options = {
            "of": SlashOption(topics, "Which roll; the first in the list if left out"),
            **merged_options(versions, look_for),
            **CHARACTER,
        }
        about = "Exact chances of a roll, before you make it"
        made = generate("odds", about, most_used_first("odds", options), run)
        return also_in_direct_messages(made) if self.games.sheetless.forecasts else made
