from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.base.errors import checked_name, validated
from bot.rules.base.text import series
from bot.rules.common.editing import Edit
from bot.rules.engine.system import System
from bot.table.commands.acting import Play
from bot.table.commands.characters import DeleteSheet, NewSheet, UseSheet, player
from bot.table.queries import autocomplete, creation
from bot.table.queries import sheets as queries
from bot.table.transfer.sheet_files import PASTE_IT, read_sheet_file
from bot.table.transfer.stat_blocks import kinds
from bot.table.unit_of_work import UnitOfWork
from bot.ui.exporting import FORMATS, export_sheet
from bot.ui.render import sheets as render
from bot.ui.render.creation import check_reply
from bot.ui.render.forms import TextForm, paste_form, sheet_form
from cogs.approval import SubmitCommands
from cogs.base import Interaction
from cogs.generating import Given, SlashCommand, SlashOption, generate, option_for, take
from cogs.options import (
    ABOUT_CHARACTER,
    AnyCharacter,
    LookedUp,
    OwnCharacter,
    Text,
    Tidied,
    character_in,
    choices,
)

ABOUT_NPC = "GM: an NPC, whose numbers players cannot see"

_FIELDS = LookedUp(lambda uow, _, filled: autocomplete.fields(uow, character_in(filled)))
FieldName = app_commands.Transform[str, _FIELDS]


class SheetCog(
    SubmitCommands, commands.GroupCog, group_name="sheet", group_description="Character sheets"
):
    new = app_commands.Group(name="new", description="Make a character")

    async def cog_load(self) -> None:
        assert self.app_command
        for system in self.games.playable.values():
            self.new.add_command(self._new(system))
        self.app_command.add_command(self._import())
        if not any(game.creation for game in self.games.playable.values()):
            self.app_command.remove_command("check")

    def _new(self, system: System[Any]) -> SlashCommand:
        async def run(interaction: Interaction, given: Given) -> None:
            head = take(given, ("name", "npc"))
            sheet = system.sheet.new(given)
            fields = head | {"sheet": sheet, "remarks": sheet.remarks_on(given)}
            await self.dispatcher.submit(interaction, validated(NewSheet, fields))

        options = {"name": SlashOption(str, "The character's name", required=True)}
        for name in (*system.asks, *system.may_ask):
            field = system.sheet.model_fields[name]
            options[name] = option_for(field, required=name in system.asks)
        options["npc"] = SlashOption(bool, ABOUT_NPC)
        return generate(system.id, f"A character for {system.title}", options, run)

    @app_commands.command(description="See a sheet, and any buttons that are waiting on it")
    @app_commands.describe(character=ABOUT_CHARACTER)
    async def show(self, interaction: Interaction, character: AnyCharacter = "") -> None:
        look = partial(queries.sheet, who=character or None)
        await self.dispatcher.show(interaction, look, render.sheet, live=True)

    @app_commands.command(name="list", description="The characters in this server")
    @app_commands.describe(page="Which page")
    async def list_sheets(self, interaction: Interaction, page: int = 1) -> None:
        look = partial(queries.sheet_list, page=page)
        await self.dispatcher.show(interaction, look, render.sheet_list)

    @app_commands.command(description="Choose your active character")
    @app_commands.describe(character="Who to play", here="Only in this channel or thread")
    async def use(
        self, interaction: Interaction, character: OwnCharacter = "", here: bool = False
    ) -> None:
        await self.dispatcher.submit(interaction, UseSheet(who=character or None, here=here))

    @app_commands.command(name="set", description="Change one field of a sheet")
    @app_commands.describe(
        field="What to change, or a new trait of your own",
        value="3 sets it; +1 and -1 move it; 4 (Lithe) adds a specialty; =-2 sets a negative",
        character=ABOUT_CHARACTER,
    )
    async def set_field(
        self, interaction: Interaction, field: FieldName, value: Text, character: OwnCharacter = ""
    ) -> None:
        edit = Edit(field=field, value=value)
        await self.dispatcher.submit(interaction, Play(action=edit, who=character or None))

    @app_commands.command(description="Delete a character, after asking")
    @app_commands.describe(character=ABOUT_CHARACTER)
    async def delete(self, interaction: Interaction, character: OwnCharacter = "") -> None:
        await self.dispatcher.submit(interaction, DeleteSheet(who=character or None))

    @app_commands.command(description="Download a sheet, to import elsewhere or to print")
    @app_commands.describe(character=ABOUT_CHARACTER, format="Default: JSON")
    @app_commands.choices(format=choices(FORMATS))
    async def export(
        self, interaction: Interaction, character: OwnCharacter = "", format: str = "json"
    ) -> None:
        await export_sheet(self.dispatcher, interaction, character or None, format)

    @app_commands.command(description="Edit a whole sheet as text")
    @app_commands.describe(character=ABOUT_CHARACTER)
    async def edit(self, interaction: Interaction, character: OwnCharacter = "") -> None:
        def form(uow: UnitOfWork) -> TextForm:
            if character or uow.active:
                player(uow, character or None)
            return sheet_form(uow, character or None)

        await self.dispatcher.open_form(interaction, form)

    @app_commands.command(description="Count a sheet's points against its game's creation rules")
    @app_commands.describe(character=ABOUT_CHARACTER)
    async def check(self, interaction: Interaction, character: OwnCharacter = "") -> None:
        look = partial(creation.check, who=character or None)
        await self.dispatcher.show(interaction, look, check_reply)

    def _import(self) -> SlashCommand:
        """Generate /sheet import, since its choices are the games'."""

        async def run(interaction: Interaction, given: Given) -> None:
            await self._import_sheet(interaction, **given)

        games = self.games.playable
        files = (game.foreign_file for game in games.values() if game.foreign_file)
        about_file = series(["From /sheet export", *files, "a stat block as text"])
        options = {
            "file": SlashOption(discord.Attachment, about_file),
            "name": SlashOption(Tidied(), "A new name, if the file's is taken"),
            "npc": SlashOption(bool, ABOUT_NPC),
            "system": SlashOption(
                str,
                "A stat block's game, if that is not clear from it",
                choices={id: game.title for id, game in games.items()},
            ),
        }
        if known := kinds(self.games):
            about_kind = "What sort of character it is, if that is not clear from it"
            options["kind"] = SlashOption(str, about_kind, choices=known)
        about = "Make a character from a file. With no file, paste a stat block"
        return generate("import", about, options, run)

    async def _import_sheet(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        name: str = "",
        npc: bool | None = None,
        system: str = "",
        kind: str = "",
    ) -> None:
        def check(uow: UnitOfWork) -> None:
            uow.rights.require_sheet_rights()
            if npc:
                uow.rights.require_gm("make an NPC")

        def form(uow: UnitOfWork) -> TextForm:
            check(uow)
            called = name and checked_name(name)
            return paste_form(uow.games, called, system, npc=bool(npc), kind=kind)

        if file:
            read = partial(
                read_sheet_file,
                name=name or None,
                npc=npc,
                system=system or None,
                kind=kind or None,
            )
            await self.dispatcher.upload(interaction, file, check, read, PASTE_IT)
        else:
            await self.dispatcher.open_form(interaction, form)
