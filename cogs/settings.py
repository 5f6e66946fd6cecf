import re
from functools import partial

import discord
from discord import app_commands

from bot.rules.base.errors import Refusal
from bot.rules.base.text import keyword_in, slug
from bot.rules.engine.situation import Phase
from bot.table.commands.settings import SetMoon, SetRole, SetRule, SetTable
from bot.table.house_rules import AUDIT_CHANNEL
from bot.table.queries import autocomplete
from bot.table.transfer.exports import server_data
from bot.ui.boundary import caller_of
from bot.ui.channels import name_of
from bot.ui.delivery import FAILURES, can_post
from bot.ui.render import sheets as render
from bot.ui.render.house_rules import house_rules
from bot.ui.render.reply import notice
from bot.ui.render.results import Response
from cogs.base import Cog, Interaction
from cogs.options import AnyChannel, LookedUp, choices

REAL = "real"
_CANNOT_POST = (
    "The bot cannot post in that channel. It must be a member of this server, with View Channel "
    "and Send Messages there. Mend that, or choose another channel."
)
_THREADS_NEED_THE_BOT = (
    "This server has the commands but not the bot, so the bot cannot list a category's channels. "
    "A thread joins this table once any command has been used in its channel. For a forum, pick "
    "it once in `/log channel`. Inviting the bot saves both."
)

_RULES = LookedUp(lambda uow, *_: autocomplete.rule_names(uow))
_VALUES = LookedUp(lambda uow, _, filled: autocomplete.rule_values(uow, filled.rule))
RuleName = app_commands.Transform[str, _RULES]
RuleValue = app_commands.Transform[str, _VALUES]


class SettingCommands(Cog):
    @app_commands.command(description="Set the moon's phase, or follow the real sky")
    @app_commands.describe(phase="The phase")
    @app_commands.choices(phase=choices(Phase.labels() | {REAL: "Real"}))
    async def moon(self, interaction: Interaction, phase: str) -> None:
        request = SetMoon(phase=None if phase == REAL else Phase(phase))
        await self.dispatcher.submit(interaction, request)

    @app_commands.command(
        description="Choose the role that makes a member a GM. Needs Manage Server"
    )
    @app_commands.describe(role="The role", remove="Have no GM role")
    async def role(
        self, interaction: Interaction, role: discord.Role | None = None, remove: bool = False
    ) -> None:
        if not (role or remove):
            raise Refusal("Choose the GMs' role in the role option, or set remove to have none.")
        request = SetRole(role=role.id, name=role.name) if role else SetRole(role=None)
        await self.dispatcher.submit(interaction, request)

    @app_commands.command(description="See this table's house rules, or set one")
    @app_commands.describe(
        rule="Which house rule", value="Its new value", channel="For audit_channel: where copies go"
    )
    async def rules(
        self,
        interaction: Interaction,
        rule: RuleName = "",
        value: RuleValue = "",
        channel: AnyChannel | None = None,
    ) -> None:
        if place := channel or _mentioned(interaction, value):
            if place.type in (discord.ChannelType.category, discord.ChannelType.forum):
                raise Refusal("The bot cannot post in a category or a forum. Choose a channel.")
            rule = rule or AUDIT_CHANNEL.name
            name = name_of(place, "private-channel").removeprefix("#")
            request = SetRule(rule=rule, value=value, channel=place.id, channel_name=name)
            await self._set_rule(interaction, request, place.id)
        elif value:
            here = interaction.channel_id if slug(value) == "here" else None
            await self._set_rule(interaction, SetRule(rule=rule, value=value), here)
        else:
            await self.dispatcher.show(
                interaction,
                lambda uow: (uow.settings.house, uow.house_in_force()),
                partial(house_rules, self.games),
            )

    async def _set_rule(self, interaction: Interaction, rule: SetRule, channel: int | None) -> None:
        async def work() -> Response:
            if channel and slug(keyword_in(rule.rule)) == slug(AUDIT_CHANNEL.name):
                await self._try_posting(interaction, channel)
            return await self.dispatcher.submitted(interaction, rule)

        await self.dispatcher.run(interaction, work, private=False)

    async def _try_posting(self, interaction: Interaction, channel: int) -> None:
        await self.dispatcher.service.view(
            caller_of(interaction), lambda uow: uow.rights.require_gm("change a house rule")
        )
        try:
            if not await can_post(self.bot, channel):
                raise Refusal(_CANNOT_POST)
        except FAILURES:
            raise Refusal("Discord did not answer a test of that channel. Try again.") from None

    @app_commands.command(
        description="Give a thread, channel or category its own story time and house rules"
    )
    @app_commands.describe(
        channel="A thread, channel or category; default: this one",
        remove="Make it share the server's table again",
    )
    async def table(
        self, interaction: Interaction, channel: AnyChannel | None = None, remove: bool = False
    ) -> None:
        here = interaction.channel
        request = SetTable(
            place=channel.id if channel else interaction.channel_id or 0,
            name=name_of(channel, "That channel") if channel else name_of(here, "This channel"),
            remove=remove,
        )
        if isinstance(here, discord.Thread) and not channel:
            parent = (here.parent_id, name_of(here.parent, "This thread's channel"))
            request = request.replace(name=name_of(here, "This thread"), or_its_channel=parent)

        async def work() -> Response:
            response = await self.dispatcher.submitted(interaction, request)
            category = channel and channel.type is discord.ChannelType.category
            if category and not self.bot.get_guild(interaction.guild_id or 0):
                response.follow_ups.append(notice(_THREADS_NEED_THE_BOT))
            return response

        await self.dispatcher.run(interaction, work, private=False)

    @app_commands.command(description="Download all of this server's data")
    async def export(self, interaction: Interaction) -> None:
        about = "Everything stored for this server, secrets included."
        file = render.long_download("server.json", about)
        await self.dispatcher.show_long(interaction, server_data, file)


def _mentioned(
    interaction: discord.Interaction, value: str
) -> discord.abc.GuildChannel | discord.Thread | None:
    """Find a channel that was typed as a mention or an id. It must be in this server."""
    if not (typed := re.fullmatch(r"(?:<#)?([0-9]{15,20})>?", value)):
        return None
    found = interaction.guild and interaction.guild.get_channel_or_thread(int(typed[1]))
    if not found:
        raise Refusal("That is not a channel of this server. Pick one in the channel option.")
    return found
