"""Sheets, cards and the moon are shown on request, and showing them changes nothing."""

import io
import math
from collections.abc import Callable, Iterable

from bot.rules.base.text import those_true
from bot.table.queries.content import ListedItem
from bot.table.queries.moon import MoonView
from bot.table.queries.pages import Page
from bot.table.queries.sheets import SheetView
from bot.table.service import Reader
from bot.ui import ids
from bot.ui.components import Button, page_buttons, prompt_buttons
from bot.ui.downloads import spooled
from bot.ui.render.markup import bold, escape, member
from bot.ui.render.reply import Reply
from bot.ui.render.status import section_lines, summary_lines

_LETTERS_IN_A_LINE, _LINES_IN_TWO_SCREENS = 36, 54  # These are for a phone of 390 by 720 pixels.
_MOONS = {"new": "🌑", "crescent": "🌒", "half": "🌓", "gibbous": "🌔", "full": "🌕"}


def _heading(view: SheetView) -> str:
    tags = those_true({"NPC": view.character.npc, "active": view.active})
    return " · ".join([bold(view.character.name), escape(view.character.game), *tags])


def _lines_on_a_phone(lines: Iterable[str]) -> int:
    return sum(math.ceil(len(line) / _LETTERS_IN_A_LINE) for line in lines)


def sheet(view: SheetView, reader: Reader, *, in_full: bool = False) -> Reply:
    character = view.character
    lines = [_heading(view), *summary_lines(character, plain=reader.plain)]
    if character.side:
        lines.append(f"In a combat ({escape(character.side)})")
    buttons = []
    for prompt in character.prompts if character.controlled else ():
        if prompt.owed:
            lines.append(bold(f"Owes: {prompt.debt}"))
        buttons += prompt_buttons(character, prompt, named=False)
    rest = [line for each in view.sections for line in section_lines(each)]
    brief = [line for each in view.sections for line in section_lines(each, brief=True)]
    # A screen reader has no screens to fill.
    is_long = not reader.plain and _lines_on_a_phone([*lines, *rest]) > _LINES_IN_TWO_SCREENS
    if is_long and brief != rest and not in_full:
        rest = brief
        buttons.append(Button("Whole sheet", ids.WholeSheet(who=character.id)))
    panels = [list(filter(None, lines)), rest]
    return Reply(panels, reader.plain, buttons=buttons, portrait=character.portrait)


def sheet_list(page: Page[SheetView], reader: Reader) -> Reply:
    lines = [f"{_heading(view)} · {member(view.character.owner)}" for view in page.items]
    buttons = page_buttons(ids.SheetsPage(page=page.number), more=page.more)
    lines = lines or ["No characters yet. Use /sheet new."]
    return Reply([lines], plain=True, footer=f"Page {page.number}", buttons=buttons)


def item_list(content: str, page: Page[ListedItem], reader: Reader) -> Reply:
    lines = []
    for item in page.items:
        phrases = [*item.summary, "this server's"] if item.own else item.summary
        lines.append(f"{bold(item.name)}: {escape(' · '.join(phrases))}")
    buttons = page_buttons(ids.ContentPage(page=page.number, content=content), more=page.more)
    return Reply([lines], reader.plain, footer=f"Page {page.number}", buttons=buttons)


def download(name: str, message: str) -> Callable[[bytes, Reader], Reply]:
    return lambda data, _: Reply([[message]], plain=True, files={name: io.BytesIO(data)})


def long_download(name: str, message: str) -> Callable[[Iterable[str], Reader], Reply]:
    return lambda pieces, _: Reply([[message]], plain=True, files={name: spooled(pieces)})


def moon(view: MoonView, reader: Reader) -> Reply:
    name = f"{view.phase.label} moon"
    heading = bold(name) if reader.plain else f"### {_MOONS[view.phase]} {name}"
    lines = [heading, view.source, *([escape(view.meaning)] if view.meaning else [])]
    return Reply([lines], reader.plain, private=False)
