"""/gm cards"""

import discord
from discord import app_commands

from bot.rules.cards.card import Card
from bot.rules.cards.spreadsheet import write_cards
from bot.rules.refusal import validated
from bot.table import views
from bot.table.cards import AddCards, RemoveCard, exportable, import_request
from bot.ui import sheets
from cogs.base import Cog, download
from cogs.options import Option, group, looked_up, options_of, take
from cogs.sheets import PAGE


def card_commands(cog: Cog) -> app_commands.Group:
    own = looked_up(cog.front, lambda desk, *_: {c.name: c.name for c in desk.own_cards().values()})
    return group(
        "cards",
        "This server's own combat cards",
        cog.change(
            "add",
            Card.__doc__,
            options_of(Card),
            lambda given: AddCards(cards=(validated(Card, given),)),
        ),
        cog.change(
            "remove",
            "Remove one of this server's own cards",
            {"name": Option(str, "The card's name", required=True, suggest=own)},
            lambda given: take(RemoveCard, given),
        ),
        cog.view(
            "list",
            "Every card in this server. Anyone may look",
            PAGE,
            lambda desk, given: views.card_list(desk, given.get("page", 1)),
            sheets.card_list,
        ),
        cog.upload(
            "import",
            "Add cards from a spreadsheet, all or nothing",
            {"file": Option(discord.Attachment, "A CSV, as /gm cards export gives", required=True)},
            lambda data, _: import_request(data),
        ),
        cog.view(
            "export",
            "Download this server's own cards as CSV, or the built-in ones if it has none",
            {"built_in": Option(bool, "Include the built-in cards")},
            lambda desk, given: write_cards(
                exportable(desk, built_in_too=given.get("built_in", False))
            ),
            download(
                "cards.csv",
                "Edit this in any spreadsheet, and bring it back with /gm cards import.",
            ),
        ),
    )
