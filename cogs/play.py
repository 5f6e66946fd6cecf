"""The commands that a character acts with."""

from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.rules import commands as actions
from bot.rules import sheetless
from bot.rules.action import Action
from bot.rules.catalog import PLAYABLE
from bot.table import suggest
from bot.table.playing import Play
from bot.table.request import Manner
from bot.ui.results import Answer, answer
from cogs.base import Cog, Command, TopLevel
from cogs.options import Given, Suggest, command, group, looked_up, options_of, play_options, take

PLAIN_COMMANDS: tuple[type[Action], ...] = (
    *(actions.Rage, actions.Frenzy, actions.Control),
    *(actions.Berserk, actions.BurnRage, actions.PlayCard),
    *(actions.Shift, actions.Wound, actions.Heal, actions.Gnosis, actions.Willpower),
    *(actions.Attack, actions.Dodge, actions.Terror, actions.Pool, actions.Roll),
)


class PlayCog(Cog):
    def slash_commands(self) -> Iterable[TopLevel]:
        yield from map(self._command, PLAIN_COMMANDS)
        hand = map(self._command, (actions.Learn, actions.Forget))
        yield group("hand", "The combat cards that a character knows", *hand)

    def _command(self, kind: type[Action]) -> Command:
        async def run(interaction: discord.Interaction, given: Given) -> None:
            action, manner = take(kind, given), take(Manner, given)
            if kind in sheetless.RULES and not interaction.guild_id:
                await self._roll_in_private(interaction, action, manner)
            else:
                request = Play(action=action, who=given.get("character"), manner=manner)
                await self.front.submit(interaction, request)

        options = {
            name: replace(option, suggest=self._suggestions(kind, name))
            for name, option in options_of(kind).items()
        }
        name = kind.command().removeprefix("/").split()[-1]
        return command(name, kind.__doc__, options | play_options(self.front), run)

    def _suggestions(self, kind: type[Action], option: str) -> Suggest | None:
        if option == "target":
            return looked_up(self.front, lambda desk, typed, _: suggest.targets(desk, typed))
        handlers = (system.handlers.get(kind) for system in PLAYABLE.values())
        if not any(handler and handler.options.get(option) for handler in handlers):
            return None
        return looked_up(
            self.front,
            lambda desk, _, given: suggest.option_values(
                desk, given.get("character"), kind, option
            ),
        )

    async def _roll_in_private(
        self, interaction: discord.Interaction, action: Action, manner: Manner
    ) -> None:
        async def work() -> Answer:
            return answer(*self.front.table.roll_nowhere(interaction.user.id, action, manner))

        await self.front.run(interaction, work)
