"""These commands belong to no game system: /moon, /log, /help and /plaintext."""

from functools import partial

from discord import app_commands

from bot.table.commands.characters import playable_characters
from bot.table.commands.settings import SetPlainText
from bot.table.queries import library, log
from bot.table.queries import moon as moon_queries
from bot.table.queries.recap import recap
from bot.ui.render import history, sheets
from bot.ui.render import recap as recaps
from bot.ui.render.help import HelpWanted, help_reply
from bot.ui.render.topics import topics
from cogs.base import Cog, Interaction, also_in_direct_messages
from cogs.options import ABOUT_CHARACTER, AnyChannel, AnyCharacter, LookedUp, OwnCharacter, choices

LOG_VIEWS = {
    "recap": "Recap the session",
    "tonight": "Download tonight",
    "last_night": "Download last night",
    "dice": "Count each face",
}

_TOPICS = LookedUp(
    lambda uow, typed, _: {
        name: name
        for name in (*topics(uow.mine_if_any(None), uow.games), *library.names_with(uow, typed))
    }
)
Topic = app_commands.Transform[str, _TOPICS]


class MoonCog(Cog):
    @app_commands.command(description="The moon's phase, and what it gives your character")
    @app_commands.describe(character=ABOUT_CHARACTER)
    @also_in_direct_messages
    async def moon(self, interaction: Interaction, character: OwnCharacter = "") -> None:
        await self.dispatcher.show(
            interaction,
            partial(moon_queries.moon, who=character or None),
            sheets.moon,
            anywhere=partial(moon_queries.real_sky, self.dispatcher.service.clock()),
        )


class ToolsCog(Cog):
    @app_commands.command(
        name="log", description="What has been played, a recap, a download, or a count of the dice"
    )
    @app_commands.describe(
        character="Only this character's actions",
        channel="GM: another channel's log",
        action="One action, in full",
        view="Something other than the list",
        page="Which page",
    )
    @app_commands.choices(view=choices(LOG_VIEWS))
    async def read_log(
        self,
        interaction: Interaction,
        view: str = "",
        character: AnyCharacter = "",
        action: int | None = None,
        page: int = 1,
        channel: AnyChannel | None = None,
    ) -> None:
        show, show_long = self.dispatcher.show, self.dispatcher.show_long
        who, where = character or None, channel.id if channel else None
        if action is not None:
            await show(interaction, partial(log.in_full, numbers=[action]), history.in_full)
        elif view == "dice":
            await show_long(interaction, partial(log.face_counts, number=page), history.tally)
        elif view == "recap":
            await show_long(interaction, partial(recap, who=who, channel=where), recaps.recap)
        elif view:
            night = partial(log.night, who=who, channel=where, last=view == "last_night")
            await show_long(interaction, night, history.night)
        else:
            rows = partial(log.page, who=who, channel=where, number=page)
            await show(interaction, rows, history.page)

    @app_commands.command(description="What to type next, or a rule in brief")
    @app_commands.describe(topic="A rule, a part of the bot, or the name of a power")
    @also_in_direct_messages
    async def help(self, interaction: Interaction, topic: Topic = "") -> None:
        await self.dispatcher.show(
            interaction,
            lambda uow: HelpWanted(
                topic,
                uow.mine_if_any(None),
                uow.house_in_force(),
                bool(playable_characters(uow)),
                library.entries_called(self.games, uow, topic),
            ),
            partial(help_reply, self.bot.host, self.games),
            anywhere=lambda: HelpWanted(
                topic, None, {}, entries=library.entries_called(self.games, None, topic)
            ),
        )

    @app_commands.command(description="Have your replies in plain text, for a screen reader")
    @app_commands.describe(enabled="Default: switch it")
    async def plaintext(self, interaction: Interaction, enabled: bool | None = None) -> None:
        await self.dispatcher.submit(interaction, SetPlainText(enabled=enabled))
