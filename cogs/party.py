"""These are the /gm commands that reach the whole party: /gm call and /gm award."""

from discord import app_commands

from bot.rules.base.errors import validated
from bot.rules.base.fields import typed_fields
from bot.rules.common.awards import Award
from bot.table.commands.party import CallForRoll, GiveAward
from bot.table.queries import autocomplete
from cogs.base import Cog, Interaction
from cogs.options import ABOUT_PLAY_OPTION, AnyCharacter, LookedUp, Text, play_options

_POOLS = LookedUp(lambda uow, typed, _: autocomplete.party_pool(uow, typed))
PoolText = app_commands.Transform[str, _POOLS]


class PartyCommands(Cog):
    @app_commands.command(description="Everyone in the scene rolls, in one message")
    @app_commands.describe(
        pool="What they roll: perception + alertness, stealth - 10, or 1d20 <= reflexes",
        difficulty="The difficulty, if not the usual",
        blind="Only you see the results",
        note=ABOUT_PLAY_OPTION["note"],
        faces=ABOUT_PLAY_OPTION["faces"],
    )
    async def call(
        self,
        interaction: Interaction,
        pool: PoolText,
        difficulty: int | None = None,
        blind: bool = False,
        note: Text = "",
        faces: Text = "",
    ) -> None:
        options = play_options(note, faces, secret=blind)
        request = CallForRoll(pool=pool, difficulty=difficulty, options=options)
        await self.dispatcher.submit(interaction, request)

    @app_commands.command(description="Give experience or Renown")
    @app_commands.describe(
        character="Default: all who have played here this session",
        reason="Shown with the result, and to each player in /xp log",
        permanent="Apocalypse: the Renown is permanent. It is temporary if left out",
        everyone="Also those in the scene who have made no roll this session",
        **{name: field.description or "" for name, field in typed_fields(Award).items()},
    )
    async def award(
        self,
        interaction: Interaction,
        character: AnyCharacter = "",
        xp: int = 0,
        glory: int = 0,
        honor: int = 0,
        wisdom: int = 0,
        reason: Text = "",
        everyone: bool = False,
        permanent: bool = False,
    ) -> None:
        renown = {"glory": glory, "honor": honor, "wisdom": wisdom}
        temporary = any(renown.values()) and not permanent
        award = validated(Award, {"xp": xp, **renown, "temporary": temporary})
        request = GiveAward(
            award=award, who=character or None, whole_scene=everyone, options=play_options(reason)
        )
        await self.dispatcher.submit(interaction, request)
