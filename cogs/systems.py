"""This cog makes the commands that the game systems declare, and /odds."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from discord import app_commands

from bot.rules.catalog import RULEBOOK
from bot.rules.engine.system import Command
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
    merged_options,
    take,
    take_play_options,
)
from cogs.options import Look, LookedUp, character_in


class SystemsCog(Cog):
    async def cog_load(self) -> None:
        groups: dict[str, app_commands.Group] = {}
        for path, versions in sorted(RULEBOOK.commands().items()):
            group_name, _, name = path.rpartition(" ")
            command = self._command(path, name, versions)
            if not group_name:
                self.bot.tree.add_command(command)
                continue
            if group_name not in groups:
                about = versions[0].action.about_group
                groups[group_name] = app_commands.Group(name=group_name, description=about)
                self.bot.tree.add_command(groups[group_name])
            groups[group_name].add_command(command)
        self.bot.tree.add_command(also_in_direct_messages(self._odds()))

    def _command(self, path: str, name: str, versions: Sequence[Command[Any, Any]]) -> SlashCommand:
        sheetless = path in RULEBOOK.sheetless.command_named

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

        actions = [version.action for version in versions]
        suggested = {option for version in versions for option in version.suggest}
        own = merged_options(actions, suggested, look_for)
        # A command's own option, such as a power's note, wins over a common one of that name.
        options = own | CHARACTER | {n: o for n, o in PLAY_OPTIONS.items() if n not in own}
        about = Counter(action.about for action in actions if action.about).most_common(1)[0][0]
        command = generate(name, about, options, run)
        return also_in_direct_messages(command) if sheetless else command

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
                anywhere=lambda: odds.without_a_sheet(outside(), of, given),
            )

        def look_for(option: str) -> Look:
            return lambda uow, typed, filled: autocomplete.odds_option(
                uow, character_in(filled), option, typed
            )

        forecasts = RULEBOOK.forecasts()
        suggested = {option for forecast in forecasts for option in forecast.suggest}
        topics = LookedUp(lambda uow, _, filled: odds.topics(uow.mine_if_any(character_in(filled))))
        options = {
            "of": SlashOption(topics, "Which roll; your Rage, frenzy or berserk roll if left out"),
            **merged_options([forecast.query for forecast in forecasts], suggested, look_for),
            **CHARACTER,
        }
        about = "Exact chances of your next roll, or of a pool, a card or a DEFENCE trade"
        return generate("odds", about, options, run)
