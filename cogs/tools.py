"""/moon, /odds, /log, /help, /plaintext and /privacy"""

import json
from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.rules.commands import Rage
from bot.rules.odds import Query
from bot.table import chances, log, suggest, views
from bot.table.exports import member_data
from bot.table.privacy import EraseMember
from bot.table.settings import SetPlainText
from bot.ui import charts, history, sheets
from bot.ui.help import help_reply, topics
from cogs.base import Cog, Command, TopLevel, download
from cogs.gm import AnyChannel
from cogs.options import (
    Given,
    Option,
    character_option,
    command,
    group,
    looked_up,
    options_of,
    take,
)
from cogs.sheets import PAGE

_MY_DATA = download("my-data.json", "Everything stored about you in this server.")
LOG_VIEWS = {
    "tonight": "Download tonight",
    "last_night": "Download last night",
    "dice": "Count each face",
}


class ToolsCog(Cog):
    def slash_commands(self) -> Iterable[TopLevel]:
        front = self.front
        yield self.view(
            "moon",
            "The moon's phase, and what it gives your character",
            character_option(front),
            lambda desk, given: views.moon(desk, given.get("character")),
            sheets.moon,
            anywhere=lambda _: views.MoonView(front.table.nowhere().moon, "The real sky.", ""),
        )
        yield self._odds()
        yield command(
            "log",
            "What has been played, a night's download, or a count of the dice",
            character_option(front, "Only this character's actions", anyones=True)
            | {
                "channel": Option(AnyChannel, "GM: another channel's log"),
                "action": Option(int, "One action, in full"),
                "view": Option(str, "Something other than the list", choices=LOG_VIEWS),
            }
            | PAGE,
            self._log,
        )
        names = looked_up(front, lambda desk, *_: {name: name for name in topics(desk.active)})
        yield self.view(
            "help",
            "What to type next, or a rule in brief",
            {"topic": Option(str, "A rule or a part of the bot", suggest=names)},
            lambda desk, given: (given.get("topic"), desk.active, desk.settings.house),
            lambda found, audience: help_reply(*found, audience),
            anywhere=lambda given: (given.get("topic"), None, {}),
        )
        yield self.change(
            "plaintext",
            "Have your replies in plain text, for a screen reader",
            {"enabled": Option(bool, "Default: switch it")},
            lambda given: take(SetPlainText, given),
        )
        yield group(
            "privacy",
            "What is stored about you in this server",
            self.export(
                "Download all that is stored about you here",
                member_data,
                lambda data, audience: _MY_DATA(
                    json.dumps(data, indent=1, ensure_ascii=False).encode(), audience
                ),
            ),
            self.change(
                "delete", "Erase all that is stored about you here", {}, lambda _: EraseMember()
            ),
        )

    def _odds(self) -> Command:
        front, options = self.front, options_of(Query)
        triggers = looked_up(
            front,
            lambda d, _, given: suggest.option_values(d, given.get("character"), Rage, "trigger"),
        )
        suggestions = {
            "of": looked_up(
                front, lambda d, _, given: chances.topics_for(d, given.get("character"))
            ),
            "trigger": triggers,
            "also": triggers,
            "card": looked_up(
                front, lambda d, *_: {c.name: c.name for c in views.all_cards(d).values()}
            ),
            "target": looked_up(front, lambda desk, typed, _: suggest.targets(desk, typed)),
        }
        options |= {name: replace(options[name], suggest=s) for name, s in suggestions.items()}
        return self.view(
            "odds",
            Query.__doc__,
            options | character_option(front),
            lambda desk, given: chances.charts(desk, take(Query, given), given.get("character")),
            charts.odds,
            anywhere=lambda given: ("", chances.of_pool(take(Query, given), front.table.nowhere())),
        )

    async def _log(self, interaction: discord.Interaction, given: Given) -> None:
        show, digest = self.front.show, self.front.digest
        view, page = given.get("view"), given.get("page", 1)
        who, channel = given.get("character"), given["channel"].id if "channel" in given else None
        if "action" in given:
            await show(interaction, lambda desk: log.one(desk, given["action"]), history.one)
        elif view == "dice":
            await digest(interaction, lambda desk: log.face_counts(desk, page), history.tally)
        elif view:
            last = view == "last_night"
            await digest(
                interaction, lambda d: log.night(d, who, channel, last=last), history.night
            )
        else:
            await show(interaction, lambda desk: log.page(desk, who, channel, page), history.page)
