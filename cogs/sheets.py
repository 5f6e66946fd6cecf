"""/sheet"""

from collections.abc import Iterable
from typing import Any

import discord

from bot.rules.catalog import PLAYABLE
from bot.rules.happenings import Edit
from bot.rules.system import System
from bot.table import suggest, views
from bot.table.exchange import export_file, import_request
from bot.table.playing import Play
from bot.table.sheets import DeleteSheet, NewSheet, UseSheet, actor
from bot.ui import sheets
from cogs.base import Cog, Command, TopLevel, download
from cogs.options import Given, Option, character_option, group, looked_up, take

PAGE = {"page": Option(int, "Which page")}
NPC = {"npc": Option(bool, "GM: an NPC, whose numbers players cannot see")}


class SheetCog(Cog):
    def slash_commands(self) -> Iterable[TopLevel]:
        front = self.front
        own = character_option(front)
        fields = looked_up(
            front, lambda desk, _, given: suggest.fields(desk, given.get("character"))
        )
        edit = {
            "field": Option(str, "What to change", required=True, suggest=fields),
            "value": Option(
                str, "3 sets it; +1 and -1 move it; =-2 sets a negative", required=True
            ),
        }
        file = {
            "file": Option(discord.Attachment, "A file from /sheet export", required=True),
            "name": Option(str, "A new name, if the file's is taken"),
        }
        yield group(
            "sheet",
            "Character sheets",
            group("new", "Make a character", *map(self._new, PLAYABLE.values())),
            self.view(
                "show",
                "See a sheet, and any buttons that are waiting on it",
                character_option(front, anyones=True),
                lambda desk, given: views.sheet(desk, given.get("character")),
                sheets.sheet,
            ),
            self.view(
                "list",
                "The characters in this server",
                PAGE,
                lambda desk, given: views.sheet_list(desk, given.get("page", 1)),
                sheets.sheet_list,
            ),
            self.change(
                "use",
                "Choose your active character",
                character_option(front, "Who to play"),
                lambda given: UseSheet(who=given.get("character")),
            ),
            self.change(
                "set",
                "Change one field of a sheet",
                edit | own,
                lambda given: Play(action=take(Edit, given), who=given.get("character")),
            ),
            self.change(
                "delete",
                "Delete a character, after asking",
                own,
                lambda given: DeleteSheet(who=given.get("character")),
            ),
            self.view(
                "export",
                "Download a sheet as JSON",
                own,
                lambda desk, given: export_file(desk.present(actor(desk, given.get("character")))),
                download("sheet.json", "/sheet import takes this file, in any server."),
            ),
            self.upload(
                "import",
                "Make a character from an exported file",
                file | NPC,
                lambda data, given: import_request(data, given.get("name"), given.get("npc")),
            ),
        )

    def _new(self, system: System[Any]) -> Command:
        fields = system.sheet.model_fields
        options = {
            name: Option.of(fields[name], required=name in system.asks)
            for name in (*system.asks, *system.may_ask)
        }

        def request(given: Given) -> NewSheet:
            sheet = system.sheet.new({name: given[name] for name in options if name in given})
            return take(NewSheet, given, sheet=sheet)

        name = {"name": Option(str, "The character's name", required=True)}
        return self.change(
            system.id, f"A character for {system.title}", name | options | NPC, request
        )
