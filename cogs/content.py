"""/gm cards and /gm powers have the same commands, as would any other list."""

from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.rules.base.errors import validated
from bot.rules.engine.content import Content
from bot.table.commands.content import AddItems, RemoveItem, read_spreadsheet, require_right_to_add
from bot.table.queries import autocomplete
from bot.table.queries import content as queries
from bot.ui.dispatcher import Dispatcher
from bot.ui.render import sheets as render
from cogs.base import Interaction
from cogs.generating import Given, SlashOption, generate, options_of
from cogs.options import LookedUp


def content_group(content: Content[Any], dispatcher: Dispatcher) -> app_commands.Group:
    name, noun = content.name, content.noun
    group = app_commands.Group(name=name, description=content.about)

    async def add(interaction: Interaction, given: Given) -> None:
        await dispatcher.submit(interaction, AddItems(content=name, items=(given,)))

    async def remove(interaction: Interaction, given: Given) -> None:
        await dispatcher.submit(interaction, validated(RemoveItem, given | {"content": name}))

    about = f"Add a {noun} of your own to this server, or replace one that has the same name"
    if content.has_add:
        group.add_command(generate("add", about, options_of(content.model), add))
    own = LookedUp(lambda uow, *_: autocomplete.own_items(uow, content))
    which = {"name": SlashOption(own, f"The {noun}'s name", required=True)}
    group.add_command(generate("remove", f"Remove one of this server's own {name}", which, remove))

    @group.command(name="list", description=f"Every {noun} in this server. Anyone may look")
    @app_commands.describe(page="Which page")
    async def list_items(interaction: Interaction, page: int = 1) -> None:
        look = partial(queries.item_list, content=content, page=page)
        await dispatcher.show(interaction, look, partial(render.item_list, name))

    @group.command(name="import", description=f"Add {name} from a spreadsheet, all or nothing")
    @app_commands.describe(file=f"A CSV, as /gm {name} export gives")
    async def import_items(interaction: Interaction, file: discord.Attachment) -> None:
        check, read = partial(require_right_to_add, content), partial(read_spreadsheet, content)
        await dispatcher.upload(interaction, file, check, read)

    @group.command(
        description=f"Download this server's own {name} as CSV, or the built-in ones if it has none"
    )
    @app_commands.describe(built_in=f"Include the built-in {name}")
    async def export(interaction: Interaction, built_in: bool = False) -> None:
        look = partial(queries.spreadsheet, content=content, built_in_too=built_in)
        how = f"Edit this in any spreadsheet, and bring it back with /gm {name} import."
        await dispatcher.show(interaction, look, render.download(f"{name}.csv", how))

    return group
