"""/xp spends a character's experience, and shows its ledger."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.rules.base.errors import validated
from bot.rules.base.fields import typed_fields
from bot.rules.common.advancement import SpendXp
from bot.table.commands.acting import Play
from bot.table.queries import ledger
from bot.ui.render import ledger as render
from cogs.base import Cog, Interaction
from cogs.options import ABOUT_CHARACTER, LookedUp, OwnCharacter, Text, character_in, play_options

_FOR_SALE = LookedUp(lambda uow, typed, filled: ledger.for_sale(uow, character_in(filled), typed))
ForSale = app_commands.Transform[str, _FOR_SALE]


class XpCog(
    Cog,
    commands.GroupCog,
    group_name="xp",
    group_description="Spend experience, and see where it went",
):
    @app_commands.command(description="See a price, and then raise a trait or learn a power")
    @app_commands.describe(
        character=ABOUT_CHARACTER,
        reason="Shown in /xp log",
        **{name: field.description or "" for name, field in typed_fields(SpendXp).items()},
    )
    async def spend(
        self,
        interaction: Interaction,
        trait: ForSale,
        rating: int | None = None,
        character: OwnCharacter = "",
        price: int | None = None,
        specialty: Text = "",
        reason: Text = "",
    ) -> None:
        typed = {"trait": trait, "rating": rating, "price": price, "specialty": specialty}
        action, options = validated(SpendXp, typed), play_options(reason)
        request = Play(action=action, who=character or None, options=options)
        await self.dispatcher.submit(interaction, request)

    @app_commands.command(description="Experience earned and spent, with dates, reasons and totals")
    @app_commands.describe(character=ABOUT_CHARACTER, page="Later pages have older lines")
    async def log(
        self, interaction: Interaction, character: OwnCharacter = "", page: int = 1
    ) -> None:
        look = partial(ledger.ledger, who=character or None, page=page)
        await self.dispatcher.show(interaction, look, render.ledger)
