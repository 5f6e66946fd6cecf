"""A creation check says what is over or unspent, with a button to go on editing."""

from dataclasses import replace

from bot.rules.sheets.creation import Verdict
from bot.table.queries.creation import Checked
from bot.table.service import Reader
from bot.ui import ids
from bot.ui.components import Button
from bot.ui.render.markup import bold, escape
from bot.ui.render.reply import Reply

_SPEND_THE_POINTS = (
    "To make the character by the book, press **Spend the points**. "
    "/sheet check counts them at any time."
)


def _findings(checked: Checked) -> list[str]:
    return [f"{bold(checked.name)} · creation check", *map(escape, checked.report.lines())]


def _edit_button(checked: Checked, label: str) -> list[Button]:
    button = Button(label, ids.OpenEdit(who=checked.id), primary=True)
    return [button] if checked.report.has_faults else []


def check_reply(checked: Checked, reader: Reader) -> Reply:
    tally = [bold(Verdict.TALLY.value), *map(escape, checked.report.texts(Verdict.TALLY))]
    buttons = _edit_button(checked, "Edit the sheet")
    footer = "This is advice. The GM has the last word."
    return Reply([_findings(checked), tally], reader.plain, footer=footer, buttons=buttons)


def with_next_step(reply: Reply, checked: Checked, *, is_new: bool) -> Reply:
    """Add the next step to the private copy of a new sheet. An edit's copy leads with the check."""
    panels = [*reply.panels, [_SPEND_THE_POINTS]] if is_new else [_findings(checked), *reply.panels]
    buttons = _edit_button(checked, "Spend the points" if is_new else "Go on editing")
    return replace(reply, panels=panels, buttons=buttons)
