"""These commands let a GM change results, states, time and characters."""

import discord
from discord import app_commands

from bot.rules.base.errors import Refusal, validated
from bot.rules.base.spans import Span
from bot.rules.base.text import tidy
from bot.rules.common.pools import Pool
from bot.rules.common.states import SetState
from bot.table.commands.acting import Play
from bot.table.commands.characters import Give, Rename
from bot.table.commands.time import PASSAGES, PassTime
from bot.table.queries import autocomplete
from bot.table.rewriting.override import Override
from bot.table.rewriting.undo import Undo
from cogs.base import Cog, Interaction
from cogs.generating import Given, SlashCommand, SlashOption, generate
from cogs.options import AnyCharacter, LookedUp, Text, character_in, choices, play_options

ABOUT_REASON = "Shown with the result"


def _action_in(filled: app_commands.Namespace) -> int | None:
    return validated(Undo, {"action": filled.action}).action


def _states(*, held: bool) -> LookedUp:
    return LookedUp(
        lambda uow, _, filled: autocomplete.states(uow, character_in(filled), held=held)
    )


_OUTCOMES = LookedUp(lambda uow, _, filled: autocomplete.outcomes(uow, _action_in(filled)))
_ROLLS = LookedUp(lambda uow, _, filled: autocomplete.rolls(uow, _action_in(filled)))
_HELD, _NOT_HELD = _states(held=True), _states(held=False)
OutcomeName = app_commands.Transform[str, _OUTCOMES]
RollName = app_commands.Transform[str, _ROLLS]
HeldState = app_commands.Transform[str, _HELD]
NewState = app_commands.Transform[str, _NOT_HELD]


class OverrulingCommands(Cog):
    @app_commands.command(description="Replace a result. Its consequences follow")
    @app_commands.describe(
        outcome="What it should be",
        faces="Or the dice that it should have had",
        difficulty="Or the difficulty to judge the same dice at",
        modifier="Or the modifier, in place of any that it had",
        action="The number under the reply; default: the latest roll here",
        roll="Which roll, if the action has several",
        reason=ABOUT_REASON,
    )
    async def override(
        self,
        interaction: Interaction,
        outcome: OutcomeName = "",
        faces: Text = "",
        difficulty: int | None = None,
        modifier: int | None = None,
        action: int | None = None,
        roll: RollName = "",
        reason: Text = "",
    ) -> None:
        fields = {"outcome": outcome, "action": action, "roll": roll}
        fields |= {"difficulty": difficulty, "modifier": modifier}
        request = validated(Override, fields | {"options": play_options(reason, faces)})
        await self.dispatcher.submit(interaction, request)

    @app_commands.command(
        description="Take an action back, and keep the play since. Undo an undo to redo"
    )
    @app_commands.describe(
        action="The number under the reply; default: the latest here", reason=ABOUT_REASON
    )
    async def undo(
        self, interaction: Interaction, action: int | None = None, reason: Text = ""
    ) -> None:
        request = validated(Undo, {"action": action, "options": play_options(reason)})
        await self.dispatcher.submit(interaction, request)

    def state_command(self) -> SlashCommand:
        """Generate /gm state, since an effect can change dice only in a game that rolls pools."""

        async def run(interaction: Interaction, given: Given) -> None:
            fields = {
                "impose": given.get("set", ""),
                "clear": given.get("clear", ""),
                "rounds": given.get("rounds"),
                "effect": given.get("effect", ""),
            }
            request = Play(
                action=validated(SetState, fields),
                who=given.get("character", ""),
                options=play_options(given.get("reason", "")),
            )
            await self.dispatcher.submit(interaction, request)

        rolls_pools = self.games.offers(Pool.command)
        effect = "-2 dice, +1 difficulty perception" if rolls_pools else "cannot act"
        options = {
            "character": SlashOption(AnyCharacter, "Who", required=True),
            "set": SlashOption(NewState, "The state to impose, or any name of your own"),
            "clear": SlashOption(HeldState, "The state to end"),
            "rounds": SlashOption(int, "How long a timed state lasts"),
            "effect": SlashOption(Text, f"What one of your own does: {effect}"),
            "reason": SlashOption(Text, ABOUT_REASON),
        }
        about = "Impose or end a frenzy, a flight, a collapse or any other state"
        return generate("state", about, options, run)

    @app_commands.command(description="Move story time on. Each step includes the shorter ones")
    @app_commands.describe(
        passed="What has passed", days="Downtime: this many nights pass, with their healing"
    )
    @app_commands.choices(passed=choices({span.word: span.word.title() for span in PASSAGES}))
    async def time(self, interaction: Interaction, passed: str, days: int = 1) -> None:
        request = validated(PassTime, {"span": Span[passed.upper()], "days": days})
        await self.dispatcher.submit(interaction, request)

    @app_commands.command(description="Rename a character")
    @app_commands.describe(character="Who", name="The new name")
    async def rename(self, interaction: Interaction, character: AnyCharacter, name: Text) -> None:
        await self.dispatcher.submit(interaction, Rename(who=character, name=name))

    @app_commands.command(description="Hand a character to another member")
    @app_commands.describe(
        character="Who", member="The new owner", npc="Whether it is an NPC from now on"
    )
    async def give(
        self,
        interaction: Interaction,
        character: AnyCharacter,
        member: discord.Member,
        npc: bool | None = None,
    ) -> None:
        if member.bot:
            raise Refusal("A bot cannot play a character. Choose a person.")
        request = Give(who=character, to=member.id, name=tidy(member.display_name), npc=npc)
        await self.dispatcher.submit(interaction, request)
