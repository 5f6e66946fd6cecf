"""Each line of a ledger has a date, a change in experience, its reason and the balance."""

from discord.utils import format_dt

from bot.rules.base.text import clip, signed
from bot.table.queries.ledger import Ledger, LedgerLine
from bot.table.service import Reader
from bot.ui import ids
from bot.ui.components import page_buttons
from bot.ui.render.markup import bold, dotted, escape
from bot.ui.render.reply import Reply


def ledger(found: Ledger, reader: Reader) -> Reply:
    page = found.page
    lines = [f"{bold(found.name)} has {found.balance:,} XP to spend.", *map(_row, page.items)]
    footer = f"Page {page.number}, newest first"
    if not page.more:
        lines.append(f"Opening balance: {found.opening_balance:,} XP")
    buttons = page_buttons(ids.LedgerPage(page=page.number, who=found.who), more=page.more)
    return Reply([lines], reader.plain, footer=footer, buttons=buttons)


def _row(line: LedgerLine) -> str:
    about = dotted(line.what, line.reason and f"“{clip(line.reason, 120)}”")
    return dotted(
        format_dt(line.at, "d"),
        f"**{signed(line.change)}**",
        escape(about),
        f"balance {line.balance:,}",
        f"#{line.number}",
    )
