"""/gm, and the settings under it."""

import re
from collections.abc import Iterable, Iterator

import discord
from discord import app_commands

from bot.rules.moon import Phase
from bot.rules.refusal import Refusal
from bot.table import suggest
from bot.table.exports import server_data
from bot.table.house import HOUSE_RULES
from bot.table.settings import SetMoon, SetRole, SetRule, SetTable
from bot.ui import sheets
from cogs.base import Cog, Command, TopLevel, download
from cogs.cards import card_commands
from cogs.options import Given, Option, command, fixed, group, looked_up, take
from cogs.overruling import message_menus, overruling_commands

REAL = "real"
# Channels as Discord resolved them, since the bot's cache may not hold a thread.
AnyChannel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class GmCog(Cog):
    # No default_member_permissions: a member who is a GM by role alone would not see /gm.
    def slash_commands(self) -> Iterable[TopLevel]:
        members = [*overruling_commands(self), *self._settings(), card_commands(self)]
        yield group("gm", "The game master's commands", *members)
        yield from message_menus(self.front)

    def _settings(self) -> Iterator[Command]:
        phases = Phase.labels() | {REAL: "Real"}
        yield self.change(
            "moon",
            "Set the moon's phase, or follow the real sky",
            {"phase": Option(str, "The phase", required=True, choices=phases)},
            lambda given: SetMoon(phase=None if given["phase"] == REAL else given["phase"]),
        )
        yield self.change(
            "role",
            "Choose the role that makes a member a GM. Needs Manage Server",
            {
                "role": Option(discord.Role, "The role"),
                "remove": Option(bool, "Have no GM role"),
            },
            _role,
        )
        rules = fixed({name: f"{name}: {rule.about}" for name, rule in HOUSE_RULES.items()})
        values = looked_up(self.front, lambda _, __, given: suggest.rule_values(given.get("rule")))
        yield command(
            "rules",
            "See this table's house rules, or set one",
            {
                "rule": Option(str, "Which house rule", suggest=rules),
                "value": Option(str, "Its new value", suggest=values),
                "channel": Option(AnyChannel, "For audit_channel: where copies go"),
            },
            self._rules,
        )
        yield command(
            "table",
            "Give a channel or category its own moon, story time, house rules and characters",
            {
                "channel": Option(AnyChannel, "A channel or category; default: this channel"),
                "remove": Option(bool, "Make it share the server's table again"),
            },
            self._table,
        )
        yield self.export(
            "Download all of this server's data",
            server_data,
            download("server.json", "Everything stored for this server, secrets included."),
        )

    async def _rules(self, interaction: discord.Interaction, given: Given) -> None:
        channel = given.pop("channel", None) or _mentioned(interaction, given.get("value", ""))
        if channel:
            if channel.type in (discord.ChannelType.category, discord.ChannelType.forum):
                raise Refusal("The bot cannot post in a category or a forum. Choose a channel.")
            given |= {"channel": channel.id, "channel_name": channel.name}
            given.setdefault("rule", "audit_channel")
        if "value" in given or channel:
            await self.front.submit(interaction, take(SetRule, given))
        else:
            await self.front.show(interaction, lambda desk: desk.settings.house, sheets.house_rules)

    async def _table(self, interaction: discord.Interaction, given: Given) -> None:
        here = interaction.channel
        place = given.get("channel") or (
            here.parent or here if isinstance(here, discord.Thread) else here
        )
        name = f"#{getattr(place, 'name', 'this channel')}"
        await self.front.submit(
            interaction, take(SetTable, given, place=getattr(place, "id", 0), name=name)
        )


def _mentioned(
    interaction: discord.Interaction, value: str
) -> discord.abc.GuildChannel | discord.Thread | None:
    """A channel typed as a mention or an id. It must be one of this server's."""
    if not (typed := re.fullmatch(r"(?:<#)?([0-9]{15,20})>?", value)):
        return None
    if not (
        interaction.guild and (found := interaction.guild.get_channel_or_thread(int(typed[1])))
    ):
        raise Refusal("That is not a channel of this server. Pick one in the channel option.")
    return found


def _role(given: Given) -> SetRole:
    if role := given.get("role"):
        return SetRole(role=role.id, name=role.name)
    if not given.get("remove"):
        raise Refusal("Choose the GMs' role in the role option, or set remove to have none.")
    return SetRole(role=None)
